// The top of the page: each run's verdict, identity and counts. The counts ignore the filters, and clear them.

const COULD_NOT_RUN = 2;

const countOf = (run, statuses) => statuses.reduce((sum, status) => sum + (run.counts.get(status) ?? 0), 0);
const resultsOf = run => run.rows.map(row => row.results[run.index]);
const totalLink = (state, ...children) => html("a", {href: addressOf({view: "cases", ...state}), class: "total"}, children);

function verdict(run) {
  const unexpected = resultsOf(run).filter(result => result.fails_run).length;
  if (run.heading.exit_status === COULD_NOT_RUN) return {status: "Missing", words: "No case was executed"};
  if (unexpected) return {status: "Fail", words: counted(unexpected, "unexpected result")};
  return {status: "Pass", words: countOf(run, FAILURES) ? "Nothing that fails the run" : "Nothing unexpected"};
}

function tally(run) {
  const present = GRAVITY.filter(status => run.counts.has(status));
  const share = status => html("span", {class: STATUSES.get(status).tone, style: `flex: ${run.counts.get(status)}`});
  const item = status =>
    totalLink({[statusKey(run)]: status}, mark(status), html("b", {}, number(run.counts.get(status))), STATUSES.get(status).label);
  return [html("div", {class: "bar", "aria-hidden": true}, present.map(share)), html("p", {class: "tally"}, present.map(item))];
}

// `status` is a value for the run's status menu, which selects the same results as `statuses`.
function impactTally(run, title, status, statuses) {
  const item = ([impact, words]) => {
    const causes = run.groups.filter(group => group.impact === impact && statuses.includes(group.status));
    const cases = new Set(causes.flatMap(group => group.cases));
    return causes.length > 0 && html("li", {class: impact},
      html("b", {}, words),
      html("span", {}, `${counted(causes.length, "cause")}, `,
        totalLink({[statusKey(run)]: status, impact: inRun(impact, run)}, counted(cases.size, "case"))));
  };
  // Counts that left out the failures without an impact would mislead.
  const items = hasImpacts(run) ? [...IMPACTS].map(item).filter(Boolean) : [];
  return items.length > 0 && [
    run.heading.baseline && html("p", {class: "eyebrow impacts-title"}, title),
    html("ul", {class: `impacts ${status}`, "aria-label": title}, items),
  ];
}

function againstBaseline(run) {
  const {baseline, stale} = run.heading;
  if (!baseline) return null;
  const changes = [
    counted(countOf(run, FAILURES), "new failure"),
    `${number(countOf(run, ["UnexpectedImprovement"]))} improved`,
    `${number(countOf(run, ["ExpectedFail"]))} known`,
    stale && counted(stale.length, "stale line"),
  ];
  const paths = baseline.map(file => file.path);
  return [changes.filter(Boolean).join(", "), " ", html("span", {class: "faint", title: paths.join("\n")},
    `in ${paths.length > 1 ? counted(paths.length, "file") : paths[0]}`)];
}

function driverFacts({api, adapter, version, library, backend}) {
  return [api, [html("b", {}, version), `, adapter ${adapter}`, backend && html("div", {class: "faint"}, backend),
    html("div", {class: "faint"}, code(library))]];
}

function runCard(run) {
  const {target, layer_mode, drivers, started, seconds, release, finished, shard, shard_count, fail_on} = run.heading;
  const {status, words} = verdict(run);
  const judgingLayer =
    resultsOf(run).filter(({judges_layer, outcome}) => judges_layer && outcome !== "Skip" && outcome !== "Missing").length;
  return html("section", {},
    html("p", {class: "eyebrow"}, isComparison ? runName(run) : `d3dconform ${release}`),
    html("h1", {}, mark(status), words),
    tally(run),
    impactTally(run, "New failures", "failure", FAILURES),
    impactTally(run, "Known failures", "ExpectedFail", ["ExpectedFail"]),
    facts(
      ...drivers.map(driverFacts),
      ["Target", [`${target}, with the layer in ${layer_mode} mode. `,
        judgingLayer > 0 && faint(`In ${counted(judgingLayer, "case")} the layer is judged, not the driver.`)]],
      ["Baseline", againstBaseline(run)],
      ["Fails on", fail_on?.replaceAll(",", ", ")],
      ["Run", [`${counted(run.rows.length, "case")}, ${started.replace("T", " ").replace("Z", " UTC")}, `,
        finished ? `${seconds.toFixed(1)} s` : "killed before its end", shard_count > 1 && `, shard ${shard}/${shard_count}`]]));
}
