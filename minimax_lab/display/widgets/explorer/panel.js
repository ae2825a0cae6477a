// One trace: its counters, its tree, the step's sentence and the pseudocode.

import { grouped, html, setText } from "../dom.js";
import { TreeView } from "./tree.js";

export function makePanel(model, editable, onPick) {
  const opening = editable ? "always" : "if legible";
  const tree = new TreeView(model, opening, (node) => onPick(tree, node));
  const result = html("span", { class: "result" });
  const counter = html("span", { class: "counter" });
  const bar = html("span");
  const sentence = html("p", { class: "sentence", role: "status" });
  const lines = model.code.map(([, text]) => html("div", {}, text));
  const element = html(
    "section",
    { class: "panel", "aria-label": model.title },
    html(
      "header",
      { class: "row" },
      html("strong", {}, model.title),
      result,
      html("span", { class: "spring" }),
      counter,
      model.minimaxLeaves && html("span", { class: "meter", "aria-hidden": true }, bar),
    ),
    tree.element,
    html(
      "div",
      { class: "story" },
      html(
        "div",
        {},
        sentence,
        model.convention && html("p", { class: "quiet" }, model.convention),
      ),
      lines.length > 0 &&
        html("div", { class: "code", role: "group", "aria-label": "Pseudocode" }, lines),
    ),
  );
  function show(step) {
    tree.show(step);
    const [kind, read] = [model.ofStep("kind", step), model.leavesRead[step]];
    setText(sentence, model.ofStep("text", step));
    sentence.dataset.kind = kind;
    setText(result, step === model.length - 1 ? model.result : "");
    const total = model.minimaxLeaves
      ? `minimax: ${grouped(model.minimaxLeaves)}`
      : "minimax: too many to count";
    setText(counter, `Leaves read: ${grouped(read)} · ${total}`);
    bar.style.width = `${Math.min(100, (100 * read) / model.minimaxLeaves)}%`;
    model.code.forEach(([kindOfLine], i) =>
      lines[i].setAttribute("aria-current", kindOfLine === kind),
    );
  }
  return { element, tree, model, show };
}
