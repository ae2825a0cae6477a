// The user's own table as it stands at a step, with the entry just stored or reused lit.

import { clamp, fill, grouped, html, setText, svg } from "../dom.js";
import { gridSize, paintBoard } from "../shapes.js";

const MAX_ROWS = 200; // of a larger table, only those around the lit or newest entry are listed

export function makeTable(model) {
  const { keys, changes, reused } = model.table;
  const heading = html("strong");
  const list = html("div", { class: "entries", role: "list", tabindex: 0 });
  const attributes = { class: "own-table", role: "group", "aria-label": "Table" };
  const element = html("div", attributes, heading, list);
  const made = [];

  function picture(node) {
    const face = model.face(node);
    if (typeof face === "string") return html("span", { class: "key" }, face || pathText(node));
    const { columns, rows } = gridSize(face);
    const [width, height] = [columns, rows].map((cells) => cells * model.boardShapes.size);
    const label = face.map((row) => row.map((text) => text || "·").join(" ")).join(" / ");
    const size = { width: `${width}pt`, height: `${height}pt`, viewBox: `0 0 ${width} ${height}` };
    const board = paintBoard(face, model.boardShapes);
    return svg("svg", { ...size, role: "img", "aria-label": label }, board);
  }

  // A textbook tree's state is its path, and the node may have no name.
  function pathText(node) {
    const place = (each) => model.children[model.nodes.parent[each]].indexOf(each);
    return `(${model.path(node).slice(1).map(place).join(", ")})`;
  }

  function makeRow([node, rest]) {
    const [value, note] = [html("div", { class: "stored" }), html("div", { class: "quiet" })];
    const key = [node >= 0 && picture(node), rest && html("span", { class: "key" }, rest)];
    const text = html("div", {}, value, note);
    const item = html("div", { class: "entry", role: "listitem" }, key, text);
    return { item, value, note };
  }

  function entriesAt(step) {
    const entries = new Map();
    for (const [since, row, text] of changes) {
      if (since > step) break;
      if (text === null) entries.delete(row);
      else entries.set(row, { since, text });
    }
    return entries;
  }

  function showRow(row, { since, text }, step) {
    const { item, value, note } = (made[row] ??= makeRow(keys[row]));
    const isReused = reused[step] === row;
    const origin = since < 0 ? "from before the search" : `from step ${grouped(since)}`;
    setText(value, text);
    if (isReused) setText(note, `reused, ${origin}`);
    else setText(note, since === step ? "just stored" : origin);
    return fill(item, { "aria-current": isReused || since === step });
  }

  function show(step) {
    const entries = entriesAt(step);
    const rows = [...entries.keys()];
    const lit = reused[step] ?? rows.findLast((row) => entries.get(row).since === step);
    const focus = entries.has(lit) ? rows.indexOf(lit) : rows.length - 1;
    const first = clamp(focus - MAX_ROWS / 2, 0, rows.length - MAX_ROWS);
    const listed = rows.slice(first, first + MAX_ROWS);
    const count = rows.length === 1 ? "1 entry" : `${grouped(rows.length)} entries`;
    setText(heading, `Table: ${count}${listed.length < rows.length ? `, ${MAX_ROWS} listed` : ""}`);
    list.replaceChildren(...listed.map((row) => showRow(row, entries.get(row), step)));
    const item = list.children[focus - first];
    if (item) list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
  }

  return { element, show };
}
