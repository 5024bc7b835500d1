// Each rule, with the cases that raise it, pass it and break it.

const USE_TITLES = {raises: "Raised by", passes: "Passed by", breaks: "Broken by"};

// For each run, how many of the cases use each rule in that way.
function countUses(selected, use) {
  return runs.map(run => {
    const totals = new Map();
    for (const result of selected.flatMap(row => row.results[run.index] ?? []))
      for (const id of new Set(RULE_USES[use](result))) totals.set(id, (totals.get(id) ?? 0) + 1);
    return totals;
  });
}

function coverageRow(rule, uses, isOpen) {
  const count = ([use, totals]) => html("td", {class: "count", "data-title": USE_TITLES[use]}, runs.map(run =>
    html("div", {}, whose(run), countLink(totals[run.index].get(rule.id), {[use]: inRun(rule.id, run)}) ?? faint("–"))));
  const checker = rule.driver_only ? "Only the cases" : "The layer";
  return html("tr", {},
    html("td", {},
      html("details", {open: isOpen},
        html("summary", {}, code(rule.id), " ", faint(rule.own ? "from a case file" : `${rule.severity}, ${rule.basis}`),
          html("div", {}, rule.summary), html("div", {class: "faint"}, rule.source)),
        facts(["Why", rule.explanation], [rule.driver_only ? "Fix in a driver" : "Fix in an application", rule.fix],
              ["Checked by", checker]))),
    uses.map(count));
}

function coverageView(selected, state) {
  const uses = Object.keys(RULE_USES).map(use => [use, countUses(selected, use)]);
  const exercised = new Set(selected.flatMap(row => [...rulesOf(row)]));
  // The search also finds a rule that no case uses.
  const words = searchWords(state.q);
  const isFound = rule =>
    words.length > 0 && words.every(word => `${ruleText(rule)} ${rule.explanation ?? ""} ${rule.fix ?? ""}`.toLowerCase().includes(word));
  const isShown = rule => (state.rule ? rule.id === state.rule : selected === rows || exercised.has(rule.id) || isFound(rule));
  const shown = [...rules.values()].filter(isShown).sort((a, b) => naturally(a.id, b.id));
  if (!shown.length) return html("p", {class: "empty"}, "No rule matches.");
  return [
    html("p", {class: "faint"}, `These cases exercise ${number(exercised.size)} of ${counted(rules.size, "rule")}. `,
      "A case raises a rule if it expects the layer to report it, and breaks it if it fails or warns under it."),
    table("coverage", ["Rule", ...Object.values(USE_TITLES)],
      html("tbody", {}, shown.map(rule => coverageRow(rule, uses, rule.id === state.rule)))),
  ];
}
