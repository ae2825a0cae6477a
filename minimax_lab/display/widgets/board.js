// A board as SVG. board_figure.py draws the same shapes for figures.

const SIDE_OF = new Map([
  ["X", "max"],
  ["▲", "max"],
  ["O", "min"],
  ["▼", "min"],
]);

const boardShape = (cells) => [
  Math.max(1, ...cells.map((row) => row.length)),
  Math.max(1, cells.length),
];

const holds = (places, row, column) => places.some(([r, c]) => r === row && c === column);

function drawDisc(text, x, y, size) {
  const up = text === "X";
  const emblem =
    size >= 16
      ? triangle(x, y + (up ? -0.05 : 0.05) * size, 0.3 * size, up, { class: "emblem" })
      : !up && svg("circle", { cx: x, cy: y, r: 0.13 * size, class: "emblem" });
  const disc = svg("circle", { cx: x, cy: y, r: 0.41 * size, class: "solid" });
  return svg("g", { class: `piece ${SIDE_OF.get(text) ?? ""}` }, disc, emblem);
}

function drawMark(text, x, y, size) {
  const side = `piece ${SIDE_OF.get(text) ?? ""}`;
  const arm = 0.23 * size;
  const stroke = { class: `${side} outline`, "stroke-width": size / 9 };
  if (text === "X") {
    const d = `M${x - arm} ${y - arm}L${x + arm} ${y + arm}M${x - arm} ${y + arm}L${x + arm} ${y - arm}`;
    return svg("path", { d, ...stroke });
  }
  if (text === "O") return svg("circle", { cx: x, cy: y, r: 0.25 * size, ...stroke });
  if (text === "●") return svg("circle", { cx: x, cy: y, r: 0.36 * size, class: "piece stone" });
  if (SIDE_OF.has(text))
    return triangle(x, y, 0.4 * size, text === "▲", { class: `${side} solid` });
  const scale = Math.min(
    size < 24 ? 0.66 : 0.42,
    8 / Math.max(1, textWidth(text, "10px sans-serif")),
  );
  return svg("text", { x, y, class: "piece", "font-size": scale * size }, text);
}

function drawBoard(cells, style, size, { won = [], last = [], animate = false } = {}) {
  const [columns, rows] = boardShape(cells);
  const discs = style === "discs";
  const [under, pieces, over] = [[], [], []];
  const pad = size / 10;
  let holes = "";
  cells.forEach((texts, row) =>
    texts.forEach((text, column) => {
      if (text === null) return;
      const [x, y] = [(column + 0.5) * size, (row + 0.5) * size];
      const [isWon, isLast] = [holds(won, row, column), holds(last, row, column)];
      const marks = `${isWon ? " won" : ""}${isLast ? " last" : ""}`;
      const [r, half] = [0.4 * size, 0.46 * size];
      if (discs) {
        holes += `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
        if (marks)
          over.push(svg("circle", { cx: x, cy: y, r: 0.44 * size, class: `ring${marks}` }));
      } else if (!"▲▼●".includes(text) || text === "") {
        const rx = style === "pits" ? half : size / 9;
        under.push(
          svg("rect", {
            x: x - half,
            y: y - half,
            width: 2 * half,
            height: 2 * half,
            rx,
            class: `tile${marks}`,
          }),
        );
      }
      if (!text) return;
      const piece = (discs ? drawDisc : drawMark)(text, x, y, size);
      if (animate && isLast && discs) {
        piece.classList.add("falling");
        piece.style.setProperty("--drop", `${-(row + 1) * size}px`);
      }
      pieces.push(piece);
    }),
  );
  if (discs) {
    const [w, h, bend] = [columns * size + 2 * pad, rows * size + 2 * pad, size / 3];
    const corner = (dx, dy) => `a${bend} ${bend} 0 0 1 ${dx * bend} ${dy * bend}`;
    const [across, down] = [w - 2 * bend, h - 2 * bend];
    const outline = `M${bend - pad} ${-pad}h${across}${corner(1, 1)}v${down}${corner(-1, 1)}h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}z`;
    over.unshift(svg("path", { d: outline + holes, class: "frame" }));
  }
  return svg("g", { class: animate ? "board moved" : "board" }, under, pieces, over);
}
