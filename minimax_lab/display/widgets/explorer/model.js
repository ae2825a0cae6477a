// One trace, as payload.py sends it, and what is true of each node at a given step.

class TraceModel {
  constructor(data) {
    Object.assign(this, data);
    const { parent, unrecorded } = this.nodes;
    this.length = this.steps.node.length;
    this.children = parent.map(() => []);
    this.stepsAt = parent.map(() => []);
    this.roots = [];
    this.ply = [];
    parent.forEach((above, node) => {
      (above < 0 ? this.roots : this.children[above]).push(node);
      this.ply.push(above < 0 ? 0 : this.ply[above] + 1);
    });
    this.steps.node.forEach((node, step) => this.stepsAt[node].push(step));
    this.below = [...unrecorded];
    this.size = parent.map(() => 1);
    for (let node = parent.length - 1; node > 0; node--) {
      if (parent[node] < 0) continue;
      this.below[parent[node]] += this.below[node] + (this.ofNode("skipped", node) ? 0 : 1);
      this.size[parent[node]] += this.size[node];
    }
  }

  ofNode(column, node) {
    return this.texts[this.nodes[column][node]];
  }

  ofStep(column, step) {
    return step === undefined ? "" : this.texts[this.steps[column][step]];
  }

  face(node) {
    return this.faces[this.nodes.face[node]];
  }

  path(node) {
    const path = [];
    for (; node >= 0; node = this.nodes.parent[node]) path.unshift(node);
    return path;
  }

  latest(node, step) {
    return this.stepsAt[node].findLast((each) => each <= step);
  }

  // "searched", "ahead" while its turn may still come, or else "pruned" or "not searched".
  fate(node, step) {
    const skipped = this.ofNode("skipped", node);
    if (!skipped) {
      const entered = this.stepsAt[node].some(
        (s) => s <= step && this.ofStep("kind", s) !== "glance",
      );
      return entered ? "searched" : "ahead";
    }
    const decider = this.path(node).findLast((above) => !this.ofNode("skipped", above));
    return ["cut", "return"].includes(this.ofStep("kind", this.latest(decider, step)))
      ? skipped
      : "ahead";
  }

  value(node, step) {
    return this.ofStep("label", this.latest(node, step)) || this.ofNode("given", node);
  }

  describe(node, step) {
    const face = this.face(node);
    const kind = this.nodes.leaf[node]
      ? "Leaf"
      : this.nodes.maximizing[node]
        ? "Max node"
        : "Min node";
    const move = this.ofNode("move", node);
    const look =
      typeof face === "string"
        ? face
        : face.map((row) => row.map((c) => c || "·").join(" ")).join(" / ");
    const fate = this.fate(node, step).replace("ahead", "not reached yet");
    const note = this.ofStep("note", this.latest(node, step));
    return [kind, move && `move ${move}`, look, this.value(node, step), note, fate]
      .filter(Boolean)
      .join(", ");
  }
}

// Each entry holds a step for every trace. Two traces wait for each other at their visits, since a
// learner's function may have no step for a value that arrives.
function timeline(models) {
  const minor = (model, step) => ["max", "min", "glance"].includes(model.ofStep("kind", step));
  const entries = [models.map(() => 0)];
  for (;;) {
    const now = entries.at(-1);
    let moving = models.map((model, i) => now[i] + 1 < model.length);
    if (!moving.includes(true)) return entries;
    const catchingUp = models.map((model, i) => moving[i] && minor(model, now[i] + 1));
    if (catchingUp.includes(true)) moving = catchingUp;
    entries.push(now.map((step, i) => step + moving[i]));
  }
}
