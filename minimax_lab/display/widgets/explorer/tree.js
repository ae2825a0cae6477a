// The picture of one trace: which nodes are open, where they go, and the camera.

const FONTS = { value: "bold 14px sans-serif", small: "11px sans-serif", text: "12px monospace" };
const OPEN_WHOLE = 250; // nodes; a larger tree is open only along the current path
const MAX_SHOWN = 1500;
const LEGIBLE = 0.72; // the smallest scale that the camera chooses by itself

// Each parent is centred over its children, and subtrees are as close as their outlines allow.
function tidy(node, childrenOf, reachOf, offsets) {
  let levels = [];
  const children = childrenOf(node);
  for (const child of children) {
    const own = tidy(child, childrenOf, reachOf, offsets);
    const gaps = own.slice(0, levels.length).map(([left], i) => levels[i][1] - left + (i ? 14 : 6));
    const shift = gaps.length ? Math.max(...gaps) : 0;
    offsets.set(child, shift);
    const merged = own.map(([left, right], i) => [levels[i]?.[0] ?? left + shift, right + shift]);
    levels = [...merged, ...levels.slice(own.length)];
  }
  const middle = children.length ? offsets.get(children.at(-1)) / 2 : 0;
  for (const child of children) offsets.set(child, offsets.get(child) - middle);
  return [reachOf(node), ...levels.map(([left, right]) => [left - middle, right - middle])];
}

// A node's elements. It takes the room of the widest labels that it will ever show, so that nothing
// shifts as the search goes on.
function glyph(model, node) {
  const [face, up, leaf] = [model.face(node), model.nodes.maximizing[node], model.nodes.leaf[node]];
  const widest = (column, font, change = (text) => text) =>
    Math.max(
      0,
      ...model.stepsAt[node].map((step) => textWidth(change(model.ofStep(column, step)), font)),
    );
  const valueWidth = Math.max(
    widest("label", FONTS.value),
    textWidth(model.ofNode("given", node), FONTS.value),
  );
  const noteWidth = widest("note", FONTS.small, (text) => text.replace(" ", "\n"));
  const value = svg("text", { class: "value" });
  const notes = [svg("text", { class: "note" }), svg("text", { class: "note" })];
  const parts = [];
  let [y, left, right] = [0, 0, 0];
  const row = (width, height) => {
    [left, right] = [Math.max(left, width / 2), Math.max(right, width / 2)];
    return (y += height) - height / 2;
  };
  const line = (text, kind, font) =>
    parts.push(svg("text", { class: kind, y: row(textWidth(text, font), 15) }, text));
  const side = { class: `solid ${up ? "max" : "min"}` };
  if (model.ofNode("move", node)) line(model.ofNode("move", node), "note", FONTS.small);
  if (typeof face !== "string") {
    const [columns, rows] = boardShape(face);
    const wordy = face.flat().some((text) => text?.length > 1 || /\d/.test(text));
    const size = wordy ? 17 : clamp(45 / Math.max(columns, rows), 8, 15);
    const top = row(columns * size + 2, rows * size + 3) - (rows * size) / 2;
    parts.push(
      fill(
        drawBoard(face, model.style, size),
        { transform: `translate(${(-columns * size) / 2} ${top})` },
        [],
      ),
    );
    const middle = row(valueWidth + (leaf ? 0 : 14), 17);
    fill(
      value,
      { x: leaf ? 0 : 7 - valueWidth / 2, y: middle, class: leaf ? "value" : "value start" },
      [],
    );
    if (!leaf) parts.push(triangle(valueWidth ? -valueWidth / 2 - 1 : 0, middle, 9, up, side));
    notes.pop();
    if (noteWidth) notes[0].setAttribute("y", row(widest("note", FONTS.small), 12));
  } else {
    const inside = !leaf && face.length === 1;
    const caption = () =>
      face && !inside && face.split("\n").forEach((text) => line(text, "caption", FONTS.text));
    if (!leaf) caption();
    const width = leaf ? Math.max(26, valueWidth + 10) : 36;
    const middle = row(width, leaf ? 26 : 31);
    value.setAttribute("y", middle);
    if (leaf) {
      parts.push(
        svg("rect", { class: "leaf", x: -width / 2, y: middle - 13, width, height: 26, rx: 4 }),
      );
      caption();
    } else {
      parts.push(triangle(0, middle, 31, up, side));
      if (inside) parts.push(svg("text", { class: "inside", y: middle + (up ? 5 : -4) }, face));
      fill(value, { x: 21, class: "value start" }, []);
      notes.forEach((note, i) =>
        fill(note, { x: -21, y: middle - 6 + 13 * i, class: "note end" }, []),
      );
      [left, right] = [Math.max(left, 21 + noteWidth), Math.max(right, 21 + valueWidth)];
    }
  }
  const halo = svg("rect", {
    class: "halo",
    x: -left - 4,
    y: -4,
    width: left + right + 8,
    height: y + 8,
    rx: 7,
  });
  const badge = svg("text", { class: "note badge", y: y + 11 });
  const title = svg("title");
  const element = svg("g", { "data-node": node }, title, halo, parts, value, notes, badge);
  return {
    element,
    title,
    value,
    notes,
    badge,
    reach: [-left, right],
    height: y,
    edge: svg("path"),
    cut: svg("path", { class: "cut-mark" }),
  };
}

class TreeView {
  constructor(model, whole, onPick) {
    Object.assign(this, {
      model,
      whole,
      onPick,
      glyphs: new Map(),
      folds: new Map(),
      selected: -1,
    });
    this.camera = { x: 0, y: 0, k: 1 };
    this.edges = svg("g");
    this.nodes = svg("g");
    this.stage = svg("g", { class: "stage" }, this.edges, this.nodes);
    this.canvas = svg("svg", { "aria-hidden": true }, this.stage);
    const tools = html(
      "div",
      { class: "zoom" },
      iconButton("plus", "Zoom in", "+", () => this.zoom(1.3)),
      iconButton("minus", "Zoom out", "−", () => this.zoom(1 / 1.3)),
      iconButton("fit", "Fit the tree", "F", () => this.fit()),
      iconButton("unfold", "Unfold or fold one more level", "U", () => this.unfoldLevel()),
    );
    const label =
      "Search tree. Left and right step through it; with Shift, the arrows choose a node.";
    this.element = html(
      "div",
      { class: "viewport", tabindex: 0, role: "application", "aria-label": label },
      this.canvas,
      tools,
    );
    this.watchPointer();
  }

  glyph(node) {
    if (!this.glyphs.has(node)) this.glyphs.set(node, glyph(this.model, node));
    return this.glyphs.get(node);
  }

  isOpen(node) {
    return (
      this.path.slice(0, -1).includes(node) ||
      (this.folds.get(node) ?? (this.allOpen || node === this.current))
    );
  }

  toggle(node) {
    const wasOpen = this.isOpen(node);
    if (!wasOpen && this.places.size > MAX_SHOWN) return;
    const before = this.places.get(node);
    this.folds.set(node, !wasOpen);
    this.draw();
    const after = this.places.get(node);
    this.look({ ...this.camera, x: this.camera.x + (before.x - after.x) * this.camera.k }, false);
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
    if (
      level.length &&
      this.places.size + level.flatMap((node) => children[node]).length <= MAX_SHOWN
    ) {
      level.forEach((node) => this.folds.set(node, true));
    } else {
      this.folds.clear();
      this.whole = false;
    }
    this.draw();
    this.fit();
  }

  shownChildren(node) {
    return this.isOpen(node) ? this.model.children[node] : [];
  }

  show(step) {
    this.step = step;
    this.current = this.model.steps.node[step];
    this.path = this.model.path(this.current);
    if (!this.element.clientWidth) return;
    this.draw();
    const lit = this.model.steps.lit[step];
    this.follow([
      this.current,
      ...this.shownChildren(this.current),
      lit >= 0 ? lit : (this.path.at(-2) ?? this.current),
    ]);
  }

  select(node) {
    this.selected = node;
    if (!this.places) return;
    for (const above of this.model.path(node).slice(0, -1))
      if (!this.isOpen(above)) this.folds.set(above, true);
    this.draw();
    if (node >= 0) this.follow([node]);
  }

  layOut() {
    const root = this.path[0];
    const offsets = new Map([[root, 0]]);
    const levels = tidy(
      root,
      (node) => this.shownChildren(node),
      (node) => this.glyph(node).reach,
      offsets,
    );
    const { ply, nodes } = this.model;
    this.places = new Map();
    const [heights, runs] = [levels.map(() => 0), levels.map(() => 0)];
    for (const node of [...offsets.keys()].sort((a, b) => a - b)) {
      this.places.set(node, {
        x: (this.places.get(nodes.parent[node])?.x ?? 0) + offsets.get(node),
      });
      heights[ply[node]] = Math.max(heights[ply[node]], this.glyph(node).height);
      runs[ply[node]] = Math.max(runs[ply[node]], Math.abs(offsets.get(node)));
    }
    const tops = [0];
    for (let i = 1; i < levels.length; i++)
      tops.push(tops[i - 1] + heights[i - 1] + Math.min(80, 32 + runs[i] / 14));
    for (const [node, place] of this.places) place.y = tops[ply[node]];
    this.bounds = this.box([...this.places.keys()]);
  }

  draw() {
    const { model, step } = this;
    const small = model.size[this.path[0]] <= OPEN_WHOLE;
    this.allOpen = small && this.whole !== false;
    this.layOut();
    if (
      this.allOpen &&
      !this.whole &&
      !this.folds.size &&
      this.scaleToFit(this.bounds, false) < LEGIBLE
    ) {
      this.allOpen = false;
      this.layOut();
    }
    const last = step === model.length - 1;
    const [behind, ahead] = [[], []];
    for (const [node, { x, y }] of this.places) {
      const { element, title, value, notes, badge, edge, cut } = this.glyph(node);
      const fate = model.fate(node, step);
      const marks = {
        current: node === this.current,
        lit: node === model.steps.lit[step],
        selected: node === this.selected,
      };
      const names = Object.keys(marks).filter((name) => marks[name]);
      element.setAttribute("class", ["node", fate.replace(" ", "-"), ...names].join(" "));
      element.setAttribute("transform", `translate(${x} ${y})`);
      setText(title, model.describe(node, step));
      setText(value, model.value(node, step));
      const words = model.ofStep("note", model.latest(node, step)).split(" ");
      notes.forEach((note, i) =>
        setText(note, notes.length > 1 ? (words[i] ?? "") : words.join(" ")),
      );
      const folded =
        (model.children[node].length && !this.isOpen(node)) || model.nodes.unrecorded[node];
      setText(badge, folded && fate === "searched" ? `+${grouped(model.below[node])}` : "");
      const parent = model.nodes.parent[node];
      if (parent < 0) continue;
      const from = {
        x: this.places.get(parent).x,
        y: this.places.get(parent).y + this.glyph(parent).height,
      };
      const onPath = this.path.includes(node) || (last && node === model.chosen);
      fill(
        edge,
        {
          d: `M${from.x} ${from.y}L${x} ${y}`,
          class: `edge ${fate.replace(" ", "-")}${onPath ? " on-path" : ""}`,
        },
        [],
      );
      (onPath ? ahead : behind).push(edge);
      if (fate === "pruned" && !model.ofNode("skipped", parent)) {
        const transform = `translate(${from.x + 0.62 * (x - from.x)} ${from.y + 0.62 * (y - from.y)}) scale(${x < from.x ? -1 : 1} 1)`;
        ahead.push(fill(cut, { d: "M-6 2.5l9 -8M-3 5.5l9 -8", transform }, []));
      }
    }
    this.edges.replaceChildren(...behind, ...ahead);
    const shown = [...this.places.keys()].map((node) => this.glyph(node).element);
    const keep = new Set(shown);
    for (const element of [...this.nodes.children]) if (!keep.has(element)) element.remove();
    this.nodes.append(...shown.filter((element) => !element.parentNode));
  }

  box(nodes) {
    const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
    for (const node of nodes) {
      const [{ x, y }, { reach, height }] = [this.places.get(node), this.glyph(node)];
      box.left = Math.min(box.left, x + reach[0] - 12);
      box.right = Math.max(box.right, x + reach[1] + 12);
      box.top = Math.min(box.top, y - 16);
      box.bottom = Math.max(box.bottom, y + height + 22);
    }
    return box;
  }

  scaleToFit({ left, right, top, bottom }, inHeight = true) {
    const { clientWidth, clientHeight } = this.canvas;
    return Math.min(
      clientWidth / (right - left),
      inHeight ? clientHeight / (bottom - top) : Infinity,
    );
  }

  // Moves the camera as little as will bring `nodes` into view.
  follow(nodes) {
    const whole = this.bounds;
    if (!this.manual) {
      const k = clamp(this.scaleToFit(whole, false), LEGIBLE, 1.2);
      const settled = this.allOpen && this.model.roots.length === 1;
      this.element.style.height = `${settled ? clamp((whole.bottom - whole.top) * k, 150, 470) : 430}px`;
    }
    const box = this.box(nodes);
    const natural = this.allOpen ? clamp(this.scaleToFit(whole), LEGIBLE, 1.2) : 1;
    const k = this.manual ? this.camera.k : Math.min(natural, Math.max(0.55, this.scaleToFit(box)));
    const axis = (at, room, low, high, wholeLow, wholeHigh, own, centred) => {
      if (!this.manual && (wholeHigh - wholeLow) * k <= room + 1) {
        return centred ? (room - (wholeLow + wholeHigh) * k) / 2 : -wholeLow * k;
      }
      if ((high - low) * k > room) return room / 2 - own * k;
      const slack = this.manual ? 0 : Math.min(room / 5, (room - (high - low) * k) / 2);
      const near = clamp(at, slack - low * k, room - slack - high * k);
      return this.manual ? near : clamp(near, room - wholeHigh * k, -wholeLow * k);
    };
    const { x, y } = this.places.get(nodes[0]);
    this.look(
      {
        k,
        x: axis(
          this.camera.x,
          this.canvas.clientWidth,
          box.left,
          box.right,
          whole.left,
          whole.right,
          x,
          true,
        ),
        y: axis(
          this.camera.y,
          this.canvas.clientHeight,
          box.top,
          box.bottom,
          whole.top,
          whole.bottom,
          y,
          this.allOpen,
        ),
      },
      this.hasLooked,
    );
    this.hasLooked = true;
  }

  look(camera, smoothly = true) {
    this.camera = camera;
    this.stage.classList.toggle("gliding", Boolean(smoothly));
    this.stage.style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${camera.k})`;
  }

  fit() {
    const { left, right, top, bottom } = this.bounds;
    const k = Math.min(1.2, this.scaleToFit(this.bounds));
    this.manual = k < LEGIBLE;
    this.look({
      k,
      x: (this.canvas.clientWidth - (left + right) * k) / 2,
      y: (this.canvas.clientHeight - (top + bottom) * k) / 2,
    });
  }

  zoom(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const k = clamp(this.camera.k * factor, 0.01, 4);
    const change = k / this.camera.k;
    this.manual = true;
    this.look(
      { k, x: x - (x - this.camera.x) * change, y: y - (y - this.camera.y) * change },
      false,
    );
  }

  watchPointer() {
    let grip = null;
    fill(
      this.canvas,
      {
        onpointerdown: (event) => {
          if (event.button) return;
          grip = {
            x: event.clientX,
            y: event.clientY,
            camera: this.camera,
            node: event.target.closest("[data-node]"),
          };
          this.canvas.setPointerCapture(event.pointerId);
        },
        onpointermove: (event) => {
          if (!grip) return;
          const [dx, dy] = [event.clientX - grip.x, event.clientY - grip.y];
          grip.dragged ||= Math.hypot(dx, dy) > 4;
          if (!grip.dragged) return;
          this.manual = true;
          this.look({ ...grip.camera, x: grip.camera.x + dx, y: grip.camera.y + dy }, false);
        },
        onpointerup: () => {
          if (grip && !grip.dragged) this.onPick(grip.node ? Number(grip.node.dataset.node) : -1);
          grip = null;
        },
        onpointercancel: () => (grip = null),
      },
      [],
    );
    // A plain wheel is left to scroll the notebook. A pinch on a trackpad arrives with ctrlKey set.
    const onWheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const { left, top } = this.canvas.getBoundingClientRect();
      this.zoom(
        Math.exp(-clamp(event.deltaY, -30, 30) / 120),
        event.clientX - left,
        event.clientY - top,
      );
    };
    this.canvas.addEventListener("wheel", onWheel, { passive: false });
  }
}
