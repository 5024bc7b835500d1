// The cases grouped by cause.

const SECTIONS = [
  {title: "Unexpected", withBaseline: "New against the baseline", statuses: FAILURES},
  {title: "Flaky, and on no flake list", statuses: ["Flake"]},
  {title: "Not run", statuses: ["Missing"]},
  {title: "Better than the baseline", statuses: ["UnexpectedImprovement"]},
  {title: "Warnings", statuses: ["Warn"]},
  {title: "Known", statuses: ["ExpectedFail", "KnownFlake"]},
  {title: "Skipped", statuses: ["Skip"]},
];

const headingRow = (className, ...children) =>
  html("tr", {class: className}, html("th", {colspan: runs.length + 2, scope: "rowgroup"}, children));

// What each run's baseline says of the cause, by its first case.
function baselineReasons(matches) {
  return runs.map(run => {
    const result = matches[run.index][0]?.results[run.index];
    return result?.status === "ExpectedFail" && result.listed?.reason && html("div", {class: "reason"}, whose(run), result.listed.reason);
  });
}

// The first group of each impact, and of each rule within it, is preceded by a heading.
function groupRows({group, matches}, previous, all) {
  const {id, status, outcome, impact, rule, side, cause} = group;
  const count = run => html("td", {class: "count"}, countLink(matches[run.index].length, {group: inRun(id, run)}) ?? faint("0"));
  const isNewImpact = previous ? impact !== previous.impact : Boolean(impact);
  return [
    isNewImpact && headingRow("impact", IMPACTS.get(impact) ?? "No impact recorded",
      faint(counted(all.filter(each => each.group.impact === impact).length, "cause"))),
    rule && (isNewImpact || rule !== previous?.rule) && headingRow("rule", ruleLink(rule), " ", faint(rules.get(rule)?.summary)),
    html("tr", {},
      html("td", {class: "sign", title: status}, mark(status)),
      runs.map(count),
      html("td", {},
        html("span", {class: "cause"}, cause), side !== "device" && faint(` (${side ?? outcome})`),
        faint(new Set(matches.flat()).size > 1 ? ", as in " : ", in "), caseLink(matches.flat()[0].name),
        baselineReasons(matches))),
  ].filter(Boolean);
}

function causesSection(section, found) {
  if (!found.length) return null;
  const hasBaseline = runs.every(run => run.heading.baseline);
  // Each run has its groups in order of rule, but several runs together do not.
  const byRule = new Map();
  for (const each of found) entryOf(byRule, each.group.rule, () => []).push(each);
  const ordered = [...byRule.values()].flat().sort((a, b) => impactRank(a.group.impact) - impactRank(b.group.impact));
  const body = html("tbody");
  const more = showLazily(body, ordered, (each, index) => groupRows(each, ordered[index - 1]?.group, ordered));
  const headings = ["", ...runs.map(run => (isComparison ? runLetter(run) : "Cases")), "Cause"];
  return html("section", {},
    html("h2", {}, (hasBaseline && section.withBaseline) || section.title, faint(counted(found.length, "cause"))),
    table(isComparison ? "causes" : "causes headless", headings, body), more);
}

function staleSection(run) {
  if (!run.heading.stale) return null;
  const list = html("ul", {class: "plain stale"});
  return html("section", {},
    html("h2", {}, whose(run), "Stale lines", faint("They name no case that was loaded, or no rule.")),
    list, showLazily(list, run.heading.stale, line => html("li", {}, code(line))));
}

function causesView(selected, state) {
  if (!selected.length) return noCase();
  const isSelected = Set.prototype.has.bind(new Set(selected));
  // A case that is selected for one impact or rule may have other causes too.
  const isWanted = ({impact, rule}) =>
    (!state.impact || !impact || impact === state.impact.split("@")[0]) && (!state.rule || !rule || rule === state.rule);
  const found = [...groups.values()].filter(isWanted)
    .map(group => ({group, matches: group.rows.map(set => [...set].filter(isSelected))}))
    .filter(({matches}) => matches.some(each => each.length));
  return [
    !found.length && html("p", {class: "empty"}, "These cases have no such cause."),
    SECTIONS.map(section => causesSection(section, found.filter(({group}) => section.statuses.includes(group.status)))),
    runs.map(staleSection),
  ];
}
