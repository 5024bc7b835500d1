// The list of cases.

// A warning is never given as the cause of a failure.
function causeOf({outcome, impact, reason, divergences}) {
  const deciding = (divergences ?? []).filter(each => Boolean(each.only_warns) === (outcome === "Warn"));
  return reason ?? (deciding.find(each => each.impact === impact) ?? deciding[0])?.cause;
}

function caseRow({name, results}) {
  const why = run => {
    const result = results[run.index];
    return result && causeOf(result) && html("div", {class: "faint why"},
      whose(run), result.impact && [html("span", {class: "tag"}, result.impact), " "], causeOf(result));
  };
  return html("tr", {},
    runs.map(run => html("td", {class: "status"}, badge(results[run.index]))),
    html("td", {}, caseLink(name), runs.map(why)));
}

function casesView(selected) {
  if (!selected.length) return noCase();
  // The gravest first. Sorting is stable, so names stay in order within a status and impact.
  const ranked = selected.map(row => ({
    row,
    status: GRAVITY.indexOf(row.results.map(result => result.status).reduce(graver)),
    impact: Math.min(...row.results.flatMap(result => impactRank(result.impact))),
  }));
  ranked.sort((a, b) => a.status - b.status || a.impact - b.impact);
  const body = html("tbody");
  const more = showLazily(body, ranked, ({row}) => caseRow(row));
  // Adds rows until that of the case is there, if the list has it.
  body.reveal = name => more.showItem(ranked.findIndex(({row}) => row.name === name));
  return [table("cases", [...runs.map(run => (isComparison ? runLetter(run) : "Status")), "Case"], body), more];
}
