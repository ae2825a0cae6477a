// The elements of one node and of the edge down to it. What they say comes from the model.

import { fill, setText, svg } from "../dom.js";
import { gridSize, nameDrop, paintBoard, paintMover, paintProbability } from "../shapes.js";

const FONTS = {
  value: "bold 14px sans-serif",
  note: "11px sans-serif",
  caption: "12px monospace",
  probability: "12px sans-serif",
};
const PIXELS_PER_POINT = 4 / 3;
const ruler = document.createElement("canvas").getContext("2d");

function widest(texts, font) {
  ruler.font = font;
  return Math.max(0, ...texts.map((text) => ruler.measureText(text).width));
}

// A glyph takes the room of the widest labels that it will ever show, so that nothing shifts as the
// search goes on.
export class Glyph {
  constructor(model, node) {
    Object.assign(this, { model, node, kind: model.ofNode("kind", node) });
    this.extent = { left: 0, right: 0 };
    this.height = 0;
    this.parts = [];
    this.value = svg("text", { class: "value" });
    this.notes = [];
    const ever = (column) => model.stepsAt[node].map((step) => model.ofStep(column, step));
    const valueWidth = widest([model.ofNode("given", node), ...ever("value")], FONTS.value);
    const face = model.face(node);
    this.addText(model.ofNode("move", node), "note");
    if (typeof face !== "string") this.addBoard(face, valueWidth, ever("note"));
    else if (this.kind === "leaf") this.addLeaf(face, valueWidth);
    else this.addMover(face, valueWidth, ever("note"));
    this.probability = model.ofNode("probability", node);
    if (this.probability) {
      this.addRow((widest([this.probability], FONTS.probability) + 4) / model.labelAt, 0);
    }

    const { left, right } = this.extent;
    const halo = svg("rect", { class: "halo", x: left - 4, y: -4, rx: 7 });
    fill(halo, { width: right - left + 8, height: this.height + 8 });
    this.badge = svg("text", { class: "note badge", y: this.height + 11 });
    this.title = svg("title");
    this.element = svg("g", { "data-node": node }, this.title, halo, this.parts);
    this.element.append(this.value, ...this.notes, this.badge);
    this.edge = svg("path");
  }

  widen(left, right) {
    this.extent.left = Math.min(this.extent.left, left);
    this.extent.right = Math.max(this.extent.right, right);
  }

  // Makes room below the rows so far, and returns the y of its middle.
  addRow(width, height) {
    this.widen(-width / 2, width / 2);
    this.height += height;
    return this.height - height / 2;
  }

  addText(text, style) {
    if (!text) return;
    for (const line of text.split("\n")) {
      const y = this.addRow(widest([line], FONTS[style]), 15);
      this.parts.push(svg("text", { class: style, y }, line));
    }
  }

  addBoard(cells, valueWidth, notes) {
    const { boardShapes, triangles } = this.model;
    const { columns, rows } = gridSize(cells);
    const size = boardShapes.size * PIXELS_PER_POINT;
    const top = this.addRow(columns * size + 2, rows * size + 3) - (rows * size) / 2;
    const transform = `translate(${(-columns * size) / 2} ${top}) scale(${PIXELS_PER_POINT})`;
    this.parts.push(fill(paintBoard(cells, boardShapes), { transform }));
    if (this.kind === "leaf") {
      fill(this.value, { y: this.addRow(valueWidth, 17) });
    } else {
      const y = this.addRow(valueWidth + 14, 17);
      const x = valueWidth ? -valueWidth / 2 - 1 : 0;
      this.parts.push(...paintMover(triangles, this.kind, x, y, 9));
      fill(this.value, { x: 7 - valueWidth / 2, y, class: "value start" });
    }
    const noteWidth = widest(notes, FONTS.note);
    if (noteWidth) this.notes = [svg("text", { class: "note", y: this.addRow(noteWidth, 12) })];
  }

  addLeaf(name, valueWidth) {
    const width = Math.max(26, valueWidth + 10);
    const y = this.addRow(width, 26);
    this.parts.push(
      svg("rect", { class: "leaf", x: -width / 2, y: y - 13, width, height: 26, rx: 4 }),
    );
    fill(this.value, { y });
    this.addText(name, "caption");
  }

  // The value stands at the right, and the note at the left with a word to a line.
  addMover(name, valueWidth, notes) {
    const fitsInside = name.length === 1;
    if (!fitsInside) this.addText(name, "caption");
    const y = this.addRow(36, 31);
    this.parts.push(...paintMover(this.model.triangles, this.kind, 0, y, 31));
    if (fitsInside) {
      this.parts.push(svg("text", { class: "inside", y: y + nameDrop(this.kind) }, name));
    }
    fill(this.value, { x: 21, y, class: "value start" });
    this.notes = [y - 6, y + 7].map((y) => svg("text", { class: "note end", x: -21, y }));
    const words = notes.flatMap((note) => note.split(" "));
    this.widen(-21 - widest(words, FONTS.note), 21 + valueWidth);
  }

  show(step, { x, y }, { folded, highlights }) {
    const { model, node, element } = this;
    const status = model.status(node, step);
    fill(element, { class: `node ${className(status)}`, transform: `translate(${x} ${y})` });
    for (const [name, on] of Object.entries(highlights)) element.classList.toggle(name, on);
    setText(this.title, model.describe(node, step));
    setText(this.value, model.value(node, step));
    setText(this.badge, folded && status === "searched" ? model.ofNode("folded", node) : "");
    const note = model.note(node, step);
    const lines = this.notes.length > 1 ? note.split(" ") : [note];
    this.notes.forEach((line, i) => setText(line, lines[i] ?? ""));
  }

  showEdge(step, from, to, onPath) {
    const status = className(this.model.status(this.node, step));
    fill(this.edge, { d: `M${from.x} ${from.y}L${to.x} ${to.y}`, class: `edge ${status}` });
    this.edge.classList.toggle("on-path", onPath);
    return this.edge;
  }

  edgeLabel(from, to) {
    return paintProbability(this.probability, [from.x, from.y], [to.x, to.y], this.model.labelAt);
  }

  cutMark(from, to) {
    const [x, y] = [from.x + 0.6 * (to.x - from.x), from.y + 0.6 * (to.y - from.y)];
    const mirror = to.x < from.x ? -1 : 1;
    return svg("path", {
      class: "cut-mark",
      d: this.model.cutMark.map(([start, end]) => `M${start}L${end}`).join(""),
      transform: `translate(${x} ${y}) scale(${mirror * PIXELS_PER_POINT} ${PIXELS_PER_POINT})`,
    });
  }
}

const className = (status) => status.replace(" ", "-");
