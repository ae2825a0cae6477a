// The picture of one trace: which nodes are open, and which the camera should show.

import { clamp, html, iconButton, svg } from "../dom.js";
import { Camera, LARGEST, LEGIBLE } from "./camera.js";
import { Glyph } from "./glyph.js";
import { layOut } from "./layout.js";

const OPEN_WHOLE = 250; // nodes; a larger tree is open only along the current path
const MAX_SHOWN = 1500;
const LABEL = "Search tree. Left and right step through it; with Shift, the arrows choose a node.";

export class TreeView {
  // `opening` says when a small tree opens whole: "always", "if legible" or "never".
  constructor(model, opening, onPick) {
    Object.assign(this, { model, opening, selected: -1 });
    this.glyphs = new Map();
    this.folds = new Map(); // whether a node is open, where the reader has chosen
    this.edges = svg("g");
    this.nodes = svg("g");
    const stage = svg("g", { class: "stage" }, this.edges, this.nodes);
    const canvas = svg("svg", { "aria-hidden": true }, stage);
    this.camera = new Camera(canvas, stage, (target) =>
      onPick(Number(target.closest("[data-node]")?.dataset.node ?? -1)),
    );
    const tools = html(
      "div",
      { class: "zoom" },
      iconButton("plus", "Zoom in", "+", () => this.camera.zoom(1.3)),
      iconButton("minus", "Zoom out", "−", () => this.camera.zoom(1 / 1.3)),
      iconButton("fit", "Fit the tree", "F", () => this.fit()),
      iconButton("unfold", "Unfold or fold one more level", "U", () => this.unfoldLevel()),
    );
    const attributes = { class: "viewport", tabindex: 0, role: "application", "aria-label": LABEL };
    this.element = html("div", attributes, canvas, tools);
  }

  glyph(node) {
    if (!this.glyphs.has(node)) this.glyphs.set(node, new Glyph(this.model, node));
    return this.glyphs.get(node);
  }

  isOpen(node) {
    if (node !== this.current && this.path.includes(node)) return true;
    return this.folds.get(node) ?? (this.allOpen || node === this.current);
  }

  shownChildren(node) {
    return this.isOpen(node) ? this.model.children[node] : [];
  }

  toggle(node) {
    const wasOpen = this.isOpen(node);
    if (!wasOpen && this.places.size > MAX_SHOWN) return;
    const before = this.places.get(node);
    this.folds.set(node, !wasOpen);
    this.draw();
    const moved = this.places.get(node).x - before.x;
    this.camera.look({ x: this.camera.x - moved * this.camera.scale });
    this.follow([node, ...this.shownChildren(node)]);
  }

  // Opens the highest level that has a closed node. When no more fits, it starts over.
  unfoldLevel() {
    const { children, ply } = this.model;
    const closed = [...this.places.keys()].filter(
      (node) => children[node].length && !this.isOpen(node),
    );
    const top = Math.min(...closed.map((node) => ply[node]));
    const level = closed.filter((node) => ply[node] === top);
    const added = level.flatMap((node) => children[node]).length;
    if (added && this.places.size + added <= MAX_SHOWN) {
      level.forEach((node) => this.folds.set(node, true));
    } else {
      this.folds.clear();
      this.opening = "never";
    }
    this.draw();
    this.fit();
  }

  show(step) {
    this.step = step;
    this.current = this.model.steps.node[step];
    this.path = this.model.path(this.current);
    if (!this.element.clientWidth) return;
    this.draw();
    const context = this.model.lit[step] ?? this.path.at(-2) ?? this.current;
    this.follow([this.current, ...this.shownChildren(this.current), context]);
  }

  select(node) {
    this.selected = node;
    if (!this.places) return;
    for (const above of this.model.path(node).slice(0, -1)) {
      if (!this.isOpen(above)) this.folds.set(above, true);
    }
    this.draw();
    if (node >= 0) this.follow([node]);
  }

  arrange(allOpen) {
    this.allOpen = allOpen;
    const childrenOf = (node) => this.shownChildren(node);
    this.places = layOut(this.model, this.path[0], childrenOf, (node) => this.glyph(node));
    this.bounds = this.box(this.places.keys());
  }

  draw() {
    this.arrange(this.opening !== "never" && this.model.size[this.path[0]] <= OPEN_WHOLE);
    const mayFold = this.allOpen && this.opening === "if legible" && !this.folds.size;
    if (mayFold && this.camera.scaleToFitWidth(this.bounds) < LEGIBLE) this.arrange(false);
    this.drawEdges();
    this.drawNodes();
  }

  drawNodes() {
    const shown = new Set();
    for (const [node, place] of this.places) {
      const glyph = this.glyph(node);
      const highlights = {
        current: node === this.current,
        lit: node === this.model.lit[this.step],
        selected: node === this.selected,
      };
      glyph.show(this.step, place, { folded: !this.shownChildren(node).length, highlights });
      shown.add(glyph.element);
    }
    for (const element of [...this.nodes.children]) if (!shown.has(element)) element.remove();
    this.nodes.append(...[...shown].filter((element) => !element.parentNode));
  }

  drawEdges() {
    const { model, step } = this;
    const chosen = step === model.length - 1 ? model.chosen : -1;
    const [under, over, labels] = [[], [], []];
    for (const [node, to] of this.places) {
      const parent = model.nodes.parent[node];
      if (parent < 0) continue;
      const { x, y } = this.places.get(parent);
      const from = { x, y: y + this.glyph(parent).height };
      const onPath = this.path.includes(node) || node === chosen;
      (onPath ? over : under).push(this.glyph(node).showEdge(step, from, to, onPath));
      if (model.isCut(node, step)) over.push(this.glyph(node).cutMark(from, to));
      if (this.glyph(node).probability) labels.push(this.glyph(node).edgeLabel(from, to));
    }
    this.edges.replaceChildren(...under, ...over, ...labels);
  }

  box(nodes) {
    const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
    for (const node of nodes) {
      const { x, y } = this.places.get(node);
      const { extent, height } = this.glyph(node);
      box.left = Math.min(box.left, x + extent.left - 12);
      box.right = Math.max(box.right, x + extent.right + 12);
      box.top = Math.min(box.top, y - 16);
      box.bottom = Math.max(box.bottom, y + height + 22);
    }
    return box;
  }

  fit() {
    this.camera.fit(this.bounds);
  }

  // Brings `nodes` into view, or the first of them if they do not all fit.
  follow(nodes) {
    if (!this.camera.manual) this.element.style.height = `${this.naturalHeight()}px`;
    this.camera.follow(this.box(nodes), this.places.get(nodes[0]), this.bounds, this.allOpen);
  }

  // A tree whose outline changes from step to step gets a fixed height, so the page stays still.
  naturalHeight() {
    if (!this.allOpen || this.model.roots.length > 1) return 430;
    const scale = clamp(this.camera.scaleToFitWidth(this.bounds), LEGIBLE, LARGEST);
    return clamp((this.bounds.bottom - this.bounds.top) * scale, 150, 470);
  }
}
