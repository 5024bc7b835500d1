// The top of the page, and the cases grouped by cause.

const COULD_NOT_RUN = 2;

const SECTIONS = [
  {title: "Unexpected", withBaseline: "New against the baseline", statuses: ["Crash", "Timeout", "Fail"]},
  {title: "Flaky, and on no flake list", statuses: ["Flake"]},
  {title: "Not run", statuses: ["Missing"]},
  {title: "Better than the baseline", statuses: ["UnexpectedImprovement"]},
  {title: "Warnings, which do not fail the run", statuses: ["Warn"]},
  {title: "Known", statuses: ["ExpectedFail", "KnownFlake"]},
  {title: "Skipped", statuses: ["Skip"]},
];

const countOf = (run, statuses) => statuses.reduce((sum, status) => sum + (run.counts.get(status) ?? 0), 0);

function verdict(run) {
  const unexpected = countOf(run, data.bad_statuses);
  if (run.heading.exit_status === COULD_NOT_RUN) return {status: "Missing", words: "No case was executed"};
  return unexpected ? {status: "Fail", words: counted(unexpected, "unexpected result")}
                    : {status: "Pass", words: "Nothing unexpected"};
}

function tally(run) {
  const present = GRAVITY.filter(status => run.counts.has(status));
  const share = status => html("span", {class: STATUSES.get(status).tone, style: `flex: ${run.counts.get(status)}`});
  const item = status =>
    link({view: "cases", status}, mark(status), html("b", {}, number(run.counts.get(status))), STATUSES.get(status).label);
  return [html("div", {class: "bar", "aria-hidden": true}, present.map(share)), html("p", {class: "tally"}, present.map(item))];
}

function againstBaseline(run) {
  const {baseline, stale} = run.heading;
  if (!baseline) return null;
  const changes = [
    counted(countOf(run, SECTIONS[0].statuses), "new failure"),
    `${number(countOf(run, ["UnexpectedImprovement"]))} improved`,
    `${number(countOf(run, ["ExpectedFail"]))} known`,
    stale && counted(stale.length, "stale line"),
  ];
  const paths = baseline.map(file => file.path);
  return [changes.filter(Boolean).join(", "), " ", html("span", {class: "faint", title: paths.join("\n")},
    `in ${paths.length > 1 ? counted(paths.length, "file") : paths[0]}`)];
}

function runCard(run) {
  const {label, target, layer_mode, drivers, started, seconds, release, finished, shard, shard_count} = run.heading;
  const {status, words} = verdict(run);
  const judgingLayer = run.rows.filter(({results}) => {
    const {judges_layer, outcome} = results[runs.indexOf(run)];
    return judges_layer && outcome !== "Skip" && outcome !== "Missing";
  }).length;
  return html("section", {},
    html("p", {class: "eyebrow"}, label || `d3dconform ${release}`),
    html("h1", {}, mark(status), words),
    facts(
      ...drivers.map(({api, adapter, version, library, backend}) =>
        [api, [html("b", {}, adapter), `, driver ${version}`, backend && html("div", {}, backend),
          html("div", {class: "faint"}, code(library))]]),
      ["Target", [`${target}, with the layer in ${layer_mode} mode. `,
        judgingLayer > 0 && faint(`In ${counted(judgingLayer, "case")} the layer is judged, not the driver.`)]],
      ["Baseline", againstBaseline(run)],
      ["Run", [`${counted(run.rows.length, "case")}, ${started.replace("T", " ").replace("Z", " UTC")}, `, finished ? `${seconds.toFixed(1)} s` : "killed before its end",
        shard_count > 1 && `, shard ${shard}/${shard_count}`]]),
    tally(run));
}

function ruleRow(id) {
  return html("tr", {class: "rule"},
    html("th", {colspan: runs.length + 2, scope: "rowgroup"}, code(id), " ", rules.has(id) && faint(`The rule: ${rules.get(id).summary}`)));
}

// The first group of each rule is preceded by a heading.
function groupRows({group, matches}, previous) {
  const {id, status, outcome, rule, side, cause} = group;
  const example = matches.find(each => each.length)[0];
  const listed = example.results.find(result => result?.listed)?.listed;
  const count = found => html("td", {class: "count"},
    found.length ? link({view: "cases", group: id}, number(found.length)) : faint("0"));
  const row = html("tr", {},
    html("td", {class: "sign", title: status}, mark(status)),
    matches.map(count),
    html("td", {},
      html("span", {class: "cause"}, cause), side !== "device" && faint(` (${side ?? outcome})`),
      faint(matches.flat().length > 1 ? ", as in " : ", in "), caseLink(example.name),
      status === "ExpectedFail" && listed?.reason && html("div", {class: "reason"}, listed.reason)));
  return rule && rule !== previous?.group.rule ? [ruleRow(rule), row] : row;
}

function causesSection(section, found) {
  if (!found.length) return null;
  const hasBaseline = runs.every(run => run.heading.baseline);
  // Each run has its groups in order of rule, but several runs together do not.
  const byRule = new Map();
  for (const each of found) entryOf(byRule, each.group.rule, () => []).push(each);
  const ordered = [...byRule.values()].flat();
  const body = html("tbody");
  const more = showLazily(body, ordered, (each, index) => groupRows(each, ordered[index - 1]));
  const headings = ["", ...runs.map(run => run.heading.label || "Cases"), "Cause"];
  return html("section", {},
    html("h2", {}, (hasBaseline && section.withBaseline) || section.title, faint(counted(found.length, "cause"))),
    table(runs.length > 1 ? "causes" : "causes headless", headings, body), more);
}

function staleSection({heading: {stale, label}}) {
  if (!stale) return null;
  const list = html("ul", {class: "plain"});
  return html("section", {},
    html("h2", {}, "Stale lines", faint(`${label} They name no case that was loaded, or no rule.`)),
    list, showLazily(list, stale, line => html("li", {}, code(line))));
}

function causesView(selected) {
  const isSelected = selected.length === rows.length ? () => true : Set.prototype.has.bind(new Set(selected));
  const found = groups
    .map(group => ({group, matches: group.rows.map(set => [...set].filter(isSelected))}))
    .filter(({matches}) => matches.some(each => each.length));
  return [
    !found.length && html("p", {class: "empty"}, "Each of these cases passed."),
    SECTIONS.map(section => causesSection(section, found.filter(({group}) => section.statuses.includes(group.status)))),
    runs.map(staleSection),
  ];
}
