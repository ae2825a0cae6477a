// The explorer: one set of controls over one or two panels.

import {
  button,
  clamp,
  enable,
  fill,
  grouped,
  html,
  icon,
  iconButton,
  setText,
  widgetRoot,
} from "../dom.js";
import { fullScreenButton } from "../fullscreen.js";
import { isNotebookKey } from "../keys.js";
import { Editor } from "./editor.js";
import { TraceModel, timeline } from "./model.js";
import { makePanel } from "./panel.js";

const SPEEDS = [
  ["Slow", 2000],
  ["Normal", 900],
  ["Fast", 250],
  ["Very fast", 30],
];
const keysHelp = (editable) =>
  `← → step · Space play · C next cutoff · Shift+arrows choose a node · Enter fold${editable ? " or edit" : ""} · drag to pan · Ctrl+wheel to zoom`;

// With `send`, a TreeGame can be edited. `onStep` hears each place that the explorer goes to.
export class Explorer {
  constructor(send, onStep = () => {}) {
    Object.assign(this, { send, onStep });
    const last = () => this.timeline.length - 1;
    const jump = (to) => () => this.jump(to());
    this.actions = {
      Home: jump(() => 0),
      ArrowLeft: jump(() => this.at - 1),
      " ": () => this.play(!this.timer),
      ArrowRight: jump(() => this.at + 1),
      End: jump(last),
      c: jump(() => this.nextCutoff() ?? this.at),
      "+": () => this.tree.camera.zoom(1.3),
      "=": () => this.tree.camera.zoom(1.3),
      "-": () => this.tree.camera.zoom(1 / 1.3),
      f: () => this.tree.fit(),
      u: () => this.tree.unfoldLevel(),
    };
    const { actions } = this;
    this.backward = [
      iconButton("first", "First step", "Home", actions.Home),
      iconButton("back", "Step back", "←", actions.ArrowLeft),
    ];
    this.forward = [
      iconButton("forward", "Step forward", "→", actions.ArrowRight),
      iconButton("last", "Last step", "End", actions.End),
    ];
    this.playButton = iconButton("play", "Play", "Space", actions[" "]);
    this.playButton.classList.add("primary");
    this.cutoff = button("Next cutoff", actions.c, { title: "Next cutoff (C)" });
    this.parting = button(
      "First difference",
      jump(() => this.difference),
    );
    this.slider = html("input", {
      type: "range",
      min: 0,
      "aria-label": "Step",
      oninput: jump(() => Number(this.slider.value)),
    });
    this.count = html("span", { class: "count" });
    this.speed = html(
      "select",
      { "aria-label": "Speed", onchange: () => this.play(Boolean(this.timer)) },
      SPEEDS.map(([name, value]) => html("option", { value }, name)),
    );
    this.speed.selectedIndex = 1;
    this.passes = html("select", {
      "aria-label": "Depth",
      onchange: jump(() => this.panels[0].model.stepsAt[this.passes.value][0]),
    });
    this.verdict = html("div", { class: "verdict" });
    this.stage = html("div", { class: "panels" });
    this.spoken = html("div", { class: "unseen", role: "status" });
    this.editor = new Editor(send, () => this.tree.toggle(this.tree.selected));
    const save = button(icon("save"), () => send({ save: true }), {
      class: "square needs-kernel",
      "aria-label": "Save as a web page",
      title: "Save as a web page, which needs no Python",
    });
    const controls = html(
      "div",
      { class: "row controls" },
      this.backward,
      this.playButton,
      this.forward,
      this.cutoff,
      this.parting,
      this.passes,
      this.slider,
      this.count,
      this.speed,
      send && save,
      fullScreenButton(),
    );
    this.keysHelp = html("div", { class: "quiet keys" });
    this.element = widgetRoot(
      "explorer",
      "Search explorer",
      controls,
      this.verdict,
      this.stage,
      this.editor.element,
      this.keysHelp,
      this.spoken,
    );
    this.element.addEventListener("keydown", (event) => this.onKey(event));
    this.element.addEventListener("fullscreenchange", () => {
      for (const { tree } of this.panels) tree.camera.manual = false;
      this.go(this.at);
    });
    let size = "";
    this.resizes = new ResizeObserver(() => {
      const { clientWidth, clientHeight } = this.element;
      const now = `${clientWidth} ${this.element.matches(":fullscreen") && clientHeight}`;
      if (size === now) return;
      size = now;
      requestAnimationFrame(() => this.go(this.at));
    });
    this.resizes.observe(this.element);
  }

  load({ panels, step, difference, verdicts, editor }, at) {
    this.verdicts = verdicts;
    const hadFocus = this.stage.contains(document.activeElement);
    const models = panels.map((data) => new TraceModel(data));
    this.panels = models.map((model) =>
      makePanel(model, Boolean(editor), (tree, node) => this.pick(tree, node)),
    );
    this.tree = this.panels[0].tree;
    this.stage.replaceChildren(...this.panels.map((panel) => panel.element));
    this.stage.classList.toggle("pair", models.length > 1);
    this.timeline = timeline(models);
    this.slider.max = this.timeline.length - 1;
    this.difference =
      difference && this.timeline.findIndex((entry) => entry.every((s, i) => s >= difference[i]));
    this.parting.hidden = !difference;
    this.cutoff.hidden = !models.some((model) => model.texts.includes("cut"));
    const { roots, passName } = models[0];
    this.passes.replaceChildren(
      ...roots.map((value, i) => html("option", { value }, `${passName} ${i + 1}`)),
    );
    this.passes.hidden = roots.length < 2 || models.length > 1;
    this.editable = Boolean(editor && this.send);
    this.editor.element.hidden = !this.editable;
    this.keysHelp.textContent = keysHelp(this.editable);
    const wanted = step < 0 ? models[0].length + step : step;
    const opening = step === -1 ? Infinity : this.timeline.findIndex(([s]) => s === wanted);
    this.jump(at ?? (step === null ? this.difference : opening));
    if (this.editable) {
      this.editor.load(editor);
      this.select(this.editor.nodeIn(models[0]));
    }
    if (hadFocus) this.tree.element.focus();
  }

  go(at) {
    const last = this.timeline.length - 1;
    this.at = this.slider.value = clamp(at, 0, last);
    this.panels.forEach((panel, i) => panel.show(this.timeline[this.at][i]));
    setText(this.count, `${grouped(this.at)} / ${grouped(last)}`);
    this.count.style.minWidth = `${2 * grouped(last).length + 2}ch`;
    this.backward.forEach((each) => enable(each, this.at > 0));
    this.forward.forEach((each) => enable(each, this.at < last));
    enable(this.cutoff, this.nextCutoff() !== undefined);
    this.passes.value = this.panels[0].tree.path[0];
    setText(this.verdict, this.comparison());
    if (this.at === last) this.play(false);
    this.onStep(this.at);
  }

  comparison() {
    if (this.difference === null) return this.verdicts[0];
    const verdict = this.verdicts[1 + Math.sign(this.at - this.difference)];
    return verdict.replace("{step}", grouped(this.difference));
  }

  jump(at) {
    this.play(false);
    this.go(at);
  }

  nextCutoff() {
    const { timeline: entries, panels } = this;
    for (let at = this.at + 1; at < entries.length; at++) {
      if (panels.some(({ model }, i) => model.ofStep("kind", entries[at][i]) === "cut")) return at;
    }
  }

  play(on) {
    clearInterval(this.timer);
    if (on && this.at === this.timeline.length - 1) this.go(0);
    this.timer = on ? setInterval(() => this.go(this.at + 1), this.speed.value) : null;
    const label = on ? "Pause" : "Play";
    if (this.playButton.getAttribute("aria-label") === label) return;
    this.playButton.replaceChildren(icon(label.toLowerCase()));
    fill(this.playButton, { "aria-label": label, title: `${label} (Space)` });
  }

  select(node) {
    if (this.editor.reshaping) return;
    for (const { tree } of this.panels) tree.select(tree === this.tree ? node : -1);
    if (this.editable) this.editor.select(this.tree.model, node);
    setText(this.spoken, node < 0 ? "" : this.tree.model.describe(node, this.tree.step));
  }

  pick(tree, node, byKey = false) {
    if (this.editor.reshaping) return;
    this.tree = tree;
    this.select(node);
    if (node < 0) return;
    if (this.editable && tree.model.terminal.has(node)) {
      this.editor.leaf.focus({ preventScroll: true });
      this.editor.leaf.select();
    } else if (byKey || !this.editable || !tree.isOpen(node)) tree.toggle(node);
  }

  neighbour(key) {
    const { model, selected, current, places } = this.tree;
    if (!places.has(selected)) return current;
    const level = [...places.keys()].filter((node) => model.ply[node] === model.ply[selected]);
    const beside = (by) => level[level.indexOf(selected) + by];
    const found = {
      ArrowUp: model.nodes.parent[selected],
      ArrowDown: model.children[selected][0],
      ArrowLeft: beside(-1),
      ArrowRight: beside(1),
    }[key];
    return found >= 0 ? found : selected;
  }

  onKey(event) {
    const { key, target } = event;
    if (isNotebookKey(event)) return;
    if (
      target.matches("textarea, select, input:not([type=range])") ||
      (key === " " && target.matches("button"))
    )
      return;
    this.tree = this.panels.find((panel) => panel.element.contains(target))?.tree ?? this.tree;
    const action = this.actions[key] ?? this.actions[key.toLowerCase()];
    if (event.shiftKey && key.startsWith("Arrow")) this.select(this.neighbour(key));
    else if (key === "Enter" && target === this.tree.element) {
      this.pick(
        this.tree,
        this.tree.places.has(this.tree.selected) ? this.tree.selected : this.tree.current,
        true,
      );
    } else if (action) action();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  close() {
    this.play(false);
    this.resizes.disconnect();
  }
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/html" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Resolves once the press that is beginning has ended, and its click has been handled.
const pressEnded = () =>
  new Promise((resolve) => {
    for (const name of ["pointerup", "pointercancel"]) {
      window.addEventListener(name, () => setTimeout(resolve, 50), { once: true, capture: true });
    }
  });

export function render({ model, el }) {
  let [edits, press] = [];
  const explorer = new Explorer(model.send, (at) => model.keep({ at, edits }));
  function load(text) {
    const [scene, kept] = [JSON.parse(text), model.get("_kept")];
    edits = scene.edits;
    explorer.load(scene, kept.edits === edits ? kept.at : undefined);
  }
  el.append(explorer.element);
  load(model.get("_scene"));
  // Pressing the next leaf sends the last one's edit. The tree must stay until the click lands.
  explorer.stage.addEventListener("pointerdown", () => (press = pressEnded()));
  model.on("change:_scene", async () => {
    const text = model.get("_scene");
    await press;
    load(text);
  });
  model.on("msg:custom", ({ page, refused, error }) => {
    if (page) download("explorer.html", page);
    else explorer.editor.refuse(refused, error);
  });
  return () => explorer.close();
}
