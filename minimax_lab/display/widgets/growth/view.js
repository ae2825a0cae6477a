// The picture of a growing tree. Once it is too large to read, it is open only along the path.

import { grouped, html, iconButton, svg } from "../dom.js";
import { Camera, LEGIBLE } from "../explorer/camera.js";
import { layOut } from "../explorer/layout.js";
import { paintTriangle } from "../shapes.js";
import { signed } from "./story.js";

const TRIED_WHOLE = 100; // simulations, after which the whole tree would never fit
const HEIGHT = 58;
const BELOW = 40; // room under a node for its playout

export class GrowthView {
  constructor(model, onPick) {
    this.model = model;
    this.folds = new Map(); // whether a node is open, where the reader has chosen
    this.stage = svg("g", { class: "stage" });
    const canvas = svg("svg", { "aria-hidden": true }, this.stage);
    this.camera = new Camera(canvas, this.stage, (target) => {
      const node = target.closest("[data-node]")?.dataset.node;
      if (node) onPick(Number(node));
    });
    const tools = html(
      "div",
      { class: "zoom" },
      iconButton("plus", "Zoom in", "+", () => this.camera.zoom(1.3)),
      iconButton("minus", "Zoom out", "−", () => this.camera.zoom(1 / 1.3)),
      iconButton("fit", "Fit the tree", "F", () => this.fit()),
    );
    const label = "Monte Carlo tree. Left and right step through it.";
    const attributes = { class: "viewport", tabindex: 0, role: "application", "aria-label": label };
    this.element = html("div", attributes, canvas, tools);
  }

  shownChildren(node) {
    const { path, current } = this.model;
    const isAbove = node !== current && path.includes(node);
    const isOpen = isAbove || (this.folds.get(node) ?? (this.allOpen || node === current));
    return isOpen ? this.model.children(node) : [];
  }

  toggle(node) {
    this.folds.set(node, !this.shownChildren(node).length);
    this.show(node);
  }

  halfWidth(node) {
    return Math.max(16, 3.4 * this.model.move[node].length);
  }

  arrange(allOpen) {
    this.allOpen = allOpen;
    const glyphOf = (node) => ({
      extent: { left: -this.halfWidth(node), right: this.halfWidth(node) },
      height: HEIGHT,
    });
    this.places = layOut(this.model, 0, (node) => this.shownChildren(node), glyphOf);
    this.bounds = this.box(this.places.keys());
  }

  show(focus = this.model.current) {
    const { model, camera } = this;
    if (!this.element.clientWidth) return;
    this.arrange(model.done <= TRIED_WHOLE);
    if (this.allOpen && camera.scaleToFitWidth(this.bounds) < LEGIBLE) this.arrange(false);
    const nodes = [...this.places.keys()];
    const hasPlayout = model.phase === "Simulate" || model.phase === "Back up";
    this.stage.replaceChildren(
      ...nodes.slice(1).map((node) => this.edge(node)),
      ...nodes.map((node) => this.glyph(node)),
      ...(hasPlayout ? [this.playout()] : []),
    );
    const near = this.box([focus, ...this.shownChildren(focus), Math.max(0, model.parent[focus])]);
    camera.follow(near, this.places.get(focus), this.bounds, true);
  }

  edge(node) {
    const { parent, path, visits } = this.model;
    const [from, to] = [this.places.get(parent[node]), this.places.get(node)];
    const isOnPath = path.includes(node);
    const width = (isOnPath ? 2.4 : 1) + (9 * visits[node]) / Math.max(10, visits[0]);
    return svg("path", {
      class: isOnPath ? "edge on-path" : "edge",
      d: `M${from.x} ${from.y + HEIGHT + 3}L${to.x} ${to.y - 3}`,
      style: `stroke-width: ${width}`,
    });
  }

  glyph(node) {
    const { model } = this;
    const [{ x, y }, half, visits] = [this.places.get(node), this.halfWidth(node), model.visits[node]];
    const isLit = model.phase === "Back up" ? model.path.includes(node) : node === model.current;
    const isFolded = model.children(node).length > this.shownChildren(node).length;
    return svg(
      "g",
      {
        class: `node searched ${isLit ? "current" : ""}`,
        transform: `translate(${x} ${y})`,
        "data-node": node,
      },
      svg("rect", { class: "halo", x: -half - 2, y: -2, width: 2 * half + 4, height: HEIGHT + 4, rx: 7 }),
      svg("text", { class: "note", y: 6 }, model.move[node]),
      this.shape(model.kind[node], 22),
      svg("text", { class: "visits", y: 39 }, grouped(visits)),
      svg("text", { class: "mean", y: 52 }, visits ? signed(model.mean(node)) : ""),
      isFolded && svg("text", { class: "note", y: HEIGHT + 7 }, "⋯"),
    );
  }

  shape(kind, y) {
    if (kind === "chance") return svg("circle", { class: "leaf", cy: y, r: 8 });
    if (kind === "leaf") return svg("rect", { class: "leaf", x: -7, y: y - 7, width: 14, height: 14 });
    return paintTriangle(this.model.triangles[kind], 0, y, 16, kind);
  }

  // A wavy line down to the result, as the textbooks draw it.
  playout() {
    const { current, simulation, result } = this.model;
    const { x, y } = this.places.get(current);
    return svg(
      "g",
      { class: "playout", transform: `translate(${x} ${y + HEIGHT + 2})` },
      svg("path", { d: "M0 0q6 2.5 0 5t0 5t0 5" }),
      svg("text", { class: "value", y: 24 }, signed(result[simulation], 0)),
    );
  }

  box(nodes) {
    const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
    for (const node of nodes) {
      const { x, y } = this.places.get(node);
      box.left = Math.min(box.left, x - this.halfWidth(node) - 8);
      box.right = Math.max(box.right, x + this.halfWidth(node) + 8);
      box.top = Math.min(box.top, y - 8);
      box.bottom = Math.max(box.bottom, y + HEIGHT + BELOW);
    }
    return box;
  }

  fit() {
    this.camera.fit(this.bounds);
  }
}
