// A Monte Carlo tree at any step of its growth: see `growth_scene` in widget.py.
//
// A simulation takes a step for each edge of its path, one for the playout, and one to back up.

export class GrowthModel {
  constructor(scene) {
    Object.assign(this, scene);
    this.ply = [];
    this.everChildren = this.parent.map(() => []);
    this.parent.forEach((parent, node) => {
      this.ply.push(parent < 0 ? 0 : this.ply[parent] + 1);
      this.everChildren[parent]?.push(node);
    });
    for (const children of this.everChildren) children.sort((a, b) => this.rank[a] - this.rank[b]);
    this.ends = [0]; // the step at which so many simulations have been backed up
    for (const leaf of this.leaf) this.ends.push(this.ends.at(-1) + this.ply[leaf] + 2);
    [this.visits, this.total] = [this.ply.map(() => 0), this.ply.map(() => 0)];
    this.done = 0;
  }

  goTo(step) {
    while (this.ends[this.done + 1] <= step) this.backUp(this.done++, 1);
    while (this.ends[this.done] > step) this.backUp(--this.done, -1);
    const within = step - this.ends[this.done];
    this.simulation = within ? this.done : this.done - 1;
    const whole = this.pathTo(this.leaf[this.simulation] ?? 0);
    this.path = within ? whole.slice(0, within + 1) : whole;
    this.current = this.path.at(-1);
    if (step === 0) this.phase = "";
    else if (within === 0) this.phase = "Back up";
    else if (within === whole.length) this.phase = "Simulate";
    else this.phase = this.visits[this.current] ? "Select" : "Expand";
  }

  // With a `sign` of −1, it takes the simulation back.
  backUp(simulation, sign) {
    for (let node = this.leaf[simulation]; node >= 0; node = this.parent[node]) {
      this.visits[node] += sign;
      this.total[node] += sign * this.result[simulation];
    }
  }

  pathTo(node) {
    const path = [];
    for (; node >= 0; node = this.parent[node]) path.unshift(node);
    return path;
  }

  exists(node) {
    return this.visits[node] > 0 || this.path.includes(node);
  }

  children(node) {
    return this.everChildren[node].filter((child) => this.exists(child));
  }

  mean(node) {
    return this.total[node] / this.visits[node];
  }

  // The two terms of UCB1, for the player who chooses `node`.
  terms(node) {
    const parent = this.parent[node];
    const worth = this.kind[parent] === "min" ? -this.mean(node) : this.mean(node);
    const bonus = this.exploration * Math.sqrt(Math.log(this.visits[parent]) / this.visits[node]);
    return { worth, bonus, ucb: worth + bonus };
  }

  // The root's most visited child. Ties go to the better mean, and then to the older node.
  best() {
    const order = (a, b) =>
      this.visits[b] - this.visits[a] || this.terms(b).worth - this.terms(a).worth || a - b;
    return this.children(0).sort(order)[0];
  }

  // A board's cells, or a text. After the nodes' faces come those of the playouts' ends.
  face(index) {
    const face = this.faces[index];
    return Array.isArray(face) ? face.map((row) => this.rows[row]) : face;
  }
}
