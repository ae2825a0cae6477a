// Moves that take several clicks, such as from and to. A move's route is its cells in turn.

import { button, enable } from "../dom.js";

export class Routes {
  // `moves` are the table's buttons, and `place` puts an element over a cell.
  constructor(moves, { routes, cells }, open, place) {
    Object.assign(this, { routes: routes.map((route) => route.map(String)), moves, cells });
    Object.assign(this, { open, place, steps: [] });
    this.choose([]);
  }

  // The indices of the moves whose routes begin with `clicked`.
  matching(clicked) {
    return [...this.routes.keys()].filter((i) => clicked.every((c, n) => this.routes[i][n] === c));
  }

  // Offers the cells that may follow `clicked`, and the first cell of every other move.
  choose(clicked) {
    const matching = this.matching(clicked);
    const next = matching.map((i) => this.routes[i][clicked.length]);
    const offers = new Map(this.routes.map(([first]) => [first, [[first], "from"]]));
    clicked.forEach((cell, n) => offers.set(cell, [clicked.slice(0, n), "chosen"]));
    if (clicked.length) next.forEach((cell) => offers.set(cell, [[...clicked, cell], "to"]));
    offers.delete(undefined);
    this.moves.forEach(({ element }, i) => (element.hidden = !matching.includes(i)));
    this.steps.forEach(({ element }) => element.remove());
    this.steps = [...offers].map(([cell, [route, role]]) => this.step(cell, route, role));
  }

  step(cell, route, role) {
    const [row, column] = cell.split(",").map(Number);
    const content = this.cells[row]?.[column];
    const verb = { from: "From", to: "To", chosen: "Put back" }[role];
    const name = `${verb} row ${row + 1}, column ${column + 1}`;
    const element = button([], () => this.click(cell, route), {
      class: `step ${role}`,
      "aria-label": content ? `${name}, holds ${content}` : name,
    });
    enable(element, this.open);
    this.place(element, row, column);
    return { element, cell };
  }

  click(cell, route) {
    const [only, ...others] = this.matching(route);
    if (route.length && !others.length && this.routes[only].length === route.length)
      return this.moves[only].element.click();
    this.choose(route);
    this.steps.find((step) => step.cell === cell)?.element.focus({ preventScroll: true });
  }
}
