// The Monte Carlo explorer: controls, the growing tree, and the story of each step.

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
  svg,
  widgetRoot,
} from "../dom.js";
import { fullScreenButton } from "../fullscreen.js";
import { isNotebookKey } from "../keys.js";
import { gridSize, paintBoard } from "../shapes.js";
import { GrowthModel } from "./model.js";
import { storyOf } from "./story.js";
import { GrowthView } from "./view.js";

const STEP_MS = 900;
const PHASES = ["Select", "Expand", "Simulate", "Back up"];
const JUMPS = [
  [1, "↓", "↑"],
  [10, "Page Down", "Page Up"],
  [100, "Shift+Page Down", "Shift+Page Up"],
];
const KEYS_HELP =
  "← → step · ↑ ↓ one simulation · Page Up, Page Down ten, or with Shift a hundred · Space play · click a node to unfold it · drag to pan";

// `onStep` hears each place that the explorer goes to.
export class GrowthExplorer {
  constructor(onStep = () => {}) {
    this.onStep = onStep;
    const page = (event) => (event.shiftKey ? 100 : 10);
    const actions = (this.actions = {
      Home: () => this.jump(0),
      ArrowLeft: () => this.jump(this.at - 1),
      " ": () => this.play(!this.timer),
      ArrowRight: () => this.jump(this.at + 1),
      End: () => this.jump(Infinity),
      ArrowUp: () => this.skip(-1),
      ArrowDown: () => this.skip(1),
      PageUp: (event) => this.skip(-page(event)),
      PageDown: (event) => this.skip(page(event)),
      "+": () => this.tree.camera.zoom(1.3),
      "=": () => this.tree.camera.zoom(1.3),
      "-": () => this.tree.camera.zoom(1 / 1.3),
      f: () => this.tree.fit(),
    });
    this.backward = [
      iconButton("first", "First step", "Home", actions.Home),
      iconButton("back", "Step back", "←", actions.ArrowLeft),
    ];
    this.playButton = iconButton("play", "Play", "Space", actions[" "]);
    this.playButton.classList.add("primary");
    this.forward = [
      iconButton("forward", "Step forward", "→", actions.ArrowRight),
      iconButton("last", "Last step", "End", actions.End),
      ...JUMPS.map(([count, on, back]) =>
        button(`+${count}`, () => this.skip(count), {
          title: `Simulations: ${count} on (${on}; ${back} goes back)`,
        }),
      ),
    ];
    this.slider = html("input", {
      type: "range",
      min: 0,
      "aria-label": "Simulations",
      oninput: () => this.jump(this.model.ends[this.slider.value]),
    });
    this.count = html("span", { class: "count" });
    this.phases = PHASES.map((name) => html("span", {}, name));
    this.stage = html("div", { class: "grove" });
    this.position = html("figure", { class: "position" });
    this.sentence = html("p", { class: "sentence", role: "status" });
    this.table = html("div", { class: "terms" });
    const controls = [this.backward, this.playButton, this.forward, this.slider, this.count];
    this.element = widgetRoot(
      "explorer growth",
      "Monte Carlo explorer",
      html("div", { class: "row controls" }, ...controls, fullScreenButton()),
      html(
        "div",
        { class: "row phases" },
        this.phases,
        html("div", { class: "quiet spring" }, "Under a node: visits, and mean result for Max"),
      ),
      this.stage,
      html("div", { class: "story" }, html("div", {}, this.sentence, this.table), this.position),
      html("div", { class: "quiet keys" }, KEYS_HELP),
    );
    this.element.addEventListener("keydown", (event) => this.onKey(event));
    this.resizes = new ResizeObserver(() => requestAnimationFrame(() => this.tree?.show()));
    this.resizes.observe(this.stage);
  }

  load(scene, at) {
    this.model = new GrowthModel(scene);
    this.tree = new GrowthView(this.model, (node) => {
      this.tree.toggle(node);
      this.showPosition(node, "The node that you chose");
    });
    this.stage.replaceChildren(this.tree.element);
    this.slider.max = scene.leaf.length;
    this.jump(at ?? this.model.ends[scene.opening]);
  }

  go(at) {
    const { model } = this;
    const [last, all] = [model.ends.at(-1), grouped(model.leaf.length)];
    this.at = clamp(at, 0, last);
    model.goTo(this.at);
    this.slider.value = model.simulation + 1;
    setText(this.count, `Simulation ${grouped(model.simulation + 1)} / ${all}`);
    this.count.style.minWidth = `${2 * all.length + 11}ch`;
    this.backward.forEach((each) => enable(each, this.at > 0));
    this.forward.forEach((each) => enable(each, this.at < last));
    this.phases.forEach((each, i) => each.setAttribute("aria-current", PHASES[i] === model.phase));
    const { text, table } = storyOf(model);
    setText(this.sentence, text);
    this.table.replaceChildren(table ? tableOf(table) : "");
    const end = model.parent.length + model.simulation;
    if (model.phase === "Simulate" && end < model.faces.length) {
      this.showPosition(end, "The end of the playout");
    } else this.showPosition(model.current, model.current ? "The end of the path" : "The root");
    this.tree.show();
    if (this.at === last) this.play(false);
    this.onStep(this.at);
  }

  showPosition(index, caption) {
    const face = this.model.face(index);
    const picture =
      typeof face === "string" ? html("pre", {}, face) : boardOf(face, this.model.boardShapes);
    this.position.replaceChildren(picture, html("figcaption", { class: "quiet" }, caption));
    this.position.hidden = face === "";
  }

  jump(at) {
    this.play(false);
    this.go(at);
  }

  // To the end of a simulation, `count` away. One that is under way counts as the first.
  skip(count) {
    const { ends, done, simulation } = this.model;
    const from = count > 0 ? done : simulation + 1;
    this.jump(ends[clamp(from + count, 0, ends.length - 1)]);
  }

  play(on) {
    clearInterval(this.timer);
    if (on && this.at === this.model.ends.at(-1)) this.go(0);
    this.timer = on ? setInterval(() => this.go(this.at + 1), STEP_MS) : null;
    const name = on ? "Pause" : "Play";
    fill(this.playButton, { "aria-label": name, title: `${name} (Space)` });
    this.playButton.replaceChildren(icon(name.toLowerCase()));
  }

  onKey(event) {
    const action = this.actions[event.key] ?? this.actions[event.key.toLowerCase()];
    const pressesButton = event.key === " " && event.target.matches("button");
    if (!action || pressesButton || isNotebookKey(event)) return;
    action(event);
    event.preventDefault();
    event.stopPropagation();
  }

  close() {
    this.play(false);
    this.resizes.disconnect();
  }
}

function tableOf({ cells, chosen }) {
  const rows = cells.map(([heading, ...texts]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, heading),
      texts.map((text, i) => html("td", { "aria-current": i === chosen }, text)),
    ),
  );
  return html("table", {}, html("tbody", {}, rows));
}

function boardOf(cells, shapes) {
  const { columns, rows } = gridSize(cells);
  const viewBox = `-4 -4 ${columns * shapes.size + 8} ${rows * shapes.size + 8}`;
  return svg("svg", { viewBox, "aria-hidden": true }, paintBoard(cells, shapes));
}

export function render({ model, el }) {
  const kept = model.get("_kept").at;
  const explorer = new GrowthExplorer((at) => model.keep({ at }));
  el.append(explorer.element);
  explorer.load(JSON.parse(model.get("_scene")), kept);
  return () => explorer.close();
}
