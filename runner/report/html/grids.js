// The grids, whose cells each show the gravest status among their cases.

function collectGrids(selected) {
  const grids = new Map();
  for (const row of selected) {
    for (const {grid, heading, line, column, key} of gridPlaces(row)) {
      const {lines} = entryOf(grids, grid, () => ({title: grid, heading, lines: new Map()}));
      entryOf(entryOf(lines, line, () => new Map()), column, () => ({key, rows: []})).rows.push(row);
    }
  }
  return [...grids.values()];
}

// A warning needs more attention than a known failure elsewhere, but a cell must not hide a failure behind it.
function cellStatus(statuses) {
  const gravest = statuses.reduce(graver);
  return gravest === "Warn" && statuses.includes("ExpectedFail") ? "ExpectedFail" : gravest;
}

function gridCell(line, column, cell) {
  if (!cell) return html("td");
  const statuses = runs.map(run => cell.rows.flatMap(row => row.results[run.index]?.status ?? []));
  const inWords = found => GRAVITY.filter(status => found.includes(status))
    .map(status => `${number(found.filter(each => each === status).length)} ${STATUSES.get(status).label}`).join(", ");
  const label = [
    `${counted(cell.rows.length, "case")}: ${line}, ${column}`,
    ...runs.map(run => `${isComparison ? `${run.letter}: ` : ""}${inWords(statuses[run.index]) || "no cases"}`),
  ].join("\n");
  const marks = statuses.map(found => (found.length ? mark(cellStatus(found)) : html("span", {class: "mark"})));
  return html("td", {},
    html("a", {href: address({view: "cases", cell: cell.key}), title: label, "aria-label": label, tabindex: -1}, marks));
}

const ARROWS = new Map([["ArrowUp", [-1, 0]], ["ArrowDown", [1, 0]], ["ArrowLeft", [0, -1]], ["ArrowRight", [0, 1]]]);

// Goes to the next cell in the arrow's direction that has cases.
function moveInGrid(event) {
  const from = event.target.closest("td");
  if (!from || !ARROWS.has(event.key) || event.altKey) return;
  event.preventDefault();
  const [down, right] = ARROWS.get(event.key);
  const lines = event.currentTarget.rows;
  for (let y = from.parentNode.sectionRowIndex + down, x = from.cellIndex + right; lines[y]?.cells[x]; y += down, x += right) {
    const next = lines[y].cells[x].querySelector("a");
    if (next) return next.focus();
  }
}

// A grid is one stop for the Tab key: the cell that last had the focus.
function makeTabStop({currentTarget, target}) {
  currentTarget.querySelector("a[tabindex='0']").tabIndex = -1;
  target.tabIndex = 0;
}

function gridSection({title, heading, lines}) {
  const columns = [...new Set([...lines.values()].flatMap(line => [...line.keys()]))].sort(naturally);
  const line = name => html("tr", {},
    html("th", {scope: "row"}, name.split(/(?<=_)/).map(part => [part, html("wbr")])),
    columns.map(column => gridCell(name, column, lines.get(name).get(column))));
  const body = html("tbody", {keydown: moveInGrid, focusin: makeTabStop});
  const more = showLazily(body, [...lines.keys()].sort(naturally), line);
  body.querySelector("a").tabIndex = 0;
  const columnHeading = column => [column, isComparison && html("div", {class: "letters"}, runs.map(run => html("span", {}, run.letter)))];
  return html("section", {},
    html("h2", {title}, title),
    html("div", {class: "grid-box"}, table("grid", [heading, ...columns.map(columnHeading)], body)), more);
}

function gridsView(selected) {
  if (!selected.length) return noCase();
  const used = GRAVITY.filter(status => runs.some(run => run.counts.has(status)));
  return [
    html("p", {class: "tally"},
      used.map(status => html("span", {}, mark(status), STATUSES.get(status).label)),
      faint("A cell shows the gravest of its cases. Arrow keys move between cells.")),
    html("div", {class: "grids"}, collectGrids(selected).sort((a, b) => b.lines.size - a.lines.size).map(gridSection)),
  ];
}
