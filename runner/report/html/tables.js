// The grids, the list of cases and the coverage of the rules.

const naturally = new Intl.Collator("en", {numeric: true}).compare;

// Grid -> format -> column -> the statuses in that cell, counted for each run.
function collectGrids(selected) {
  const grids = new Map();
  for (const row of selected) {
    const place = gridPlace(row);
    if (!place) continue;
    const line = entryOf(entryOf(grids, place.grid, () => new Map()), place.row, () => new Map());
    const cell = entryOf(line, place.column, () => runs.map(() => new Map()));
    row.results.forEach(({status}, index) => cell[index].set(status, (cell[index].get(status) ?? 0) + 1));
  }
  return grids;
}

function gridCell(place, cell) {
  if (!cell) return html("td");
  const inWords = counts => [...counts].map(([status, count]) => `${count} ${STATUSES.get(status).label}`).join(", ");
  const lines = cell.map((counts, index) => `${runs[index].heading.label} ${inWords(counts) || "no cases"}`.trim());
  const label = [`${place.row}, ${place.column}`, ...lines].join("\n");
  const marks = cell.map(counts => (counts.size ? mark([...counts.keys()].reduce(graver)) : html("span", {class: "mark"})));
  return html("td", {},
    html("a", {href: address({view: "cases", cell: placeKey(place)}), title: label, "aria-label": label}, marks));
}

function gridSection(grid, lines) {
  const columns = [...new Set([...lines.values()].flatMap(line => [...line.keys()]))].sort(naturally);
  const line = row => html("tr", {},
    html("th", {scope: "row"}, row), columns.map(column => gridCell({grid, row, column}, lines.get(row).get(column))));
  const body = html("tbody");
  const more = showLazily(body, [...lines.keys()].sort(naturally), line);
  return html("section", {}, html("h2", {}, grid), table("grid", ["Format", ...columns], body), more);
}

function gridsView(selected) {
  const grids = collectGrids(selected);
  if (!grids.size) return html("p", {class: "empty"}, "None of these cases has a format and a level or count.");
  const used = GRAVITY.filter(status => runs.some(run => run.counts.has(status)));
  return [
    html("p", {class: "tally"},
      used.map(status => html("span", {}, mark(status), STATUSES.get(status).label)),
      faint(`A cell shows the gravest of its cases${runs.length > 1 ? ", for each run in turn" : ""}. An empty one has none.`)),
    html("div", {class: "grids"}, [...grids].sort((a, b) => b[1].size - a[1].size).map(([grid, lines]) => gridSection(grid, lines))),
  ];
}

function caseRow({name, results}) {
  const telling = results.find(result => result && result.outcome !== "Pass");
  const why = telling?.reason ?? telling?.divergences?.[0].cause;
  return html("tr", {},
    runs.map((_, index) => html("td", {class: "status"}, badge(results[index]))),
    html("td", {}, caseLink(name), why && html("div", {class: "faint"}, why)));
}

function casesView(selected) {
  // The gravest first. Sorting is stable, so names stay in order within a status.
  const ranked = selected.map(row => ({row, rank: GRAVITY.indexOf(row.results.map(each => each.status).reduce(graver))}));
  ranked.sort((a, b) => a.rank - b.rank);
  const body = html("tbody");
  const more = showLazily(body, ranked, ({row}) => caseRow(row));
  return [table("cases", [...runs.map(run => run.heading.label || "Status"), "Case"], body), more];
}

function coverageRow(rule, uses) {
  const count = (use, isNeeded) => {
    const total = uses[use].get(rule.id);
    const shown = total ? link({view: "cases", [use]: rule.id}, number(total)) : isNeeded ? "none" : faint("–");
    return html("td", {class: "count"}, shown);
  };
  const checker = rule.driver_only ? "no" : rule.unit_tested ? "yes (unit test)" : "yes";
  return html("tr", {},
    html("td", {},
      html("details", {},
        html("summary", {}, code(rule.id), " ", faint(`${rule.severity}, ${rule.basis}`), html("div", {}, rule.summary)),
        facts(["Why", rule.explanation], ["Fix", rule.fix]))),
    html("td", {class: "faint"}, rule.source),
    html("td", {}, checker),
    count("raises", !rule.driver_only && !rule.unit_tested),
    count("passes", !rule.unit_tested));
}

function coverageView(selected) {
  const uses = {raises: new Map(), passes: new Map()};
  for (const [use, totals] of Object.entries(uses))
    for (const {first} of selected)
      for (const id of first[use] ?? []) totals.set(id, (totals.get(id) ?? 0) + 1);
  const isUsed = rule => uses.raises.has(rule.id) || uses.passes.has(rule.id);
  const shown = data.rules.filter(rule => selected.length === rows.length || isUsed(rule));
  shown.sort((a, b) => naturally(a.id, b.id));
  return [
    html("p", {class: "faint"}, `These cases exercise ${number(shown.filter(isUsed).length)} of ${counted(rules.size, "rule")}.`),
    table("coverage", ["Rule", "Source", "Layer checks it", "Raised by", "Passed by"],
      html("tbody", {}, shown.map(rule => coverageRow(rule, uses)))),
  ];
}
