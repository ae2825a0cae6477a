// The controls that change a TreeGame. The kernel makes the change, and traces the search again.

import { button, enable, html } from "../dom.js";

export class Editor {
  constructor(send, onFold) {
    this.send = send;
    const setLeaf = () => {
      if (this.leaf.value === this.leaf.defaultValue) return;
      this.leaf.defaultValue = this.leaf.value;
      send({ path: this.path, leaf: this.leaf.value });
    };
    // JupyterLab keeps Enter from causing a change event.
    const onkeydown = (event) => event.key === "Enter" && setLeaf();
    this.leaf = html("input", {
      size: 5,
      "aria-label": "Leaf value",
      onchange: setLeaf,
      onkeydown,
    });
    this.leafField = html("label", {}, "Leaf ", this.leaf);
    this.left = button("Move left", () => this.swap(-1));
    this.right = button("Move right", () => this.swap(1));
    this.fold = button("Fold or unfold", onFold);
    this.nodeTools = html(
      "span",
      { class: "row" },
      this.leafField,
      this.left,
      this.right,
      this.fold,
    );
    this.prompt = html(
      "span",
      { class: "quiet" },
      "Click a leaf to change it, or a branch to move it.",
    );
    this.tie = html("input", { type: "checkbox", onchange: () => send({ tie: this.tie.checked }) });
    this.tieField = html("label", {}, this.tie, " Cut when α = β");
    this.text = html("textarea", {
      rows: 2,
      "aria-label": "The tree as nested lists",
      spellcheck: false,
      // JupyterLab cancels Enter's own effect.
      onkeydown: (event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        this.text.setRangeText("\n", this.text.selectionStart, this.text.selectionEnd, "end");
      },
    });
    const options = [
      ["MAXIMIZER", "Max moves first"],
      ["MINIMIZER", "Min moves first"],
    ];
    this.first = html(
      "select",
      { "aria-label": "Who moves first" },
      options.map(([value, name]) => html("option", { value }, name)),
    );
    const use = button("Use this tree", () => {
      this.path = null;
      send({ text: this.text.value, first: this.first.value });
    });
    const sheet = html("div", { class: "row sheet", hidden: "" }, this.text, this.first, use);
    const opener = button(
      "Type or paste a tree",
      () => {
        sheet.hidden = !sheet.hidden;
        opener.setAttribute("aria-expanded", !sheet.hidden);
        if (!sheet.hidden) this.text.select();
      },
      { "aria-expanded": false },
    );
    this.error = html("div", { class: "error", role: "alert" });
    const bar = html(
      "div",
      { class: "row" },
      this.prompt,
      this.nodeTools,
      html("span", { class: "spring" }),
      this.tieField,
      opener,
    );
    this.element = html("div", { class: "editor" }, bar, sheet, this.error);
  }

  load({ text, first, tie }) {
    this.text.value = text;
    this.first.value = first;
    this.tie.checked = tie;
    this.tieField.hidden = tie === null;
    this.error.textContent = "";
  }

  swap(by) {
    const path = this.path;
    this.path = [...path.slice(0, -1), path.at(-1) + by];
    this.send({ path, swap: path.at(-1) + by });
  }

  // The node that was selected before the tree changed, if it is still there.
  nodeIn(model) {
    return (
      this.path?.reduce((node, index) => model.children[node]?.[index], model.roots.at(-1)) ?? -1
    );
  }

  select(model, node) {
    const { parent } = model.nodes;
    this.prompt.hidden = node >= 0;
    this.nodeTools.hidden = node < 0;
    this.path = null;
    if (node < 0) return;
    const branchTo = (each) => model.children[parent[each]].indexOf(each);
    this.path = model.path(node).slice(1).map(branchTo);
    this.leafField.hidden = !model.terminal.has(node);
    this.fold.hidden = !model.children[node].length;
    this.leaf.value = this.leaf.defaultValue = model.ofNode("given", node).replace("∞", "inf");
    enable(this.left, this.path.at(-1) > 0);
    enable(this.right, this.path.at(-1) + 1 < model.children[parent[node]]?.length);
  }
}
