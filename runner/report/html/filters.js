// The page's address, and the cases that it selects.

const currentState = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

// An empty value leaves its key out. The keys are sorted, so that one state has one address.
const addressOf = state => "#" + new URLSearchParams(Object.entries(state).filter(([, value]) => value).sort());

// The present address with no case open, and some keys changed.
const address = changes => addressOf({...currentState(), case: "", ...changes});

// "pixels@2" asks about the second run alone, and "pixels" about any run.
const inRun = (value, run) => (isComparison ? `${value}@${run.index + 1}` : value);
const statusKey = run => (isComparison ? `status${run.index + 1}` : "status");

function perRun(make) {
  return text => {
    const [, value, position] = text.match(/^(.*?)(?:@(\d+))?$/s);
    const asked = position ? runs.filter(run => run.index + 1 === Number(position)) : runs;
    const {test, label} = make(value);
    return {
      test: row => asked.some(run => row.results[run.index] && test(row.results[run.index], row, run)),
      label: position && asked.length ? `${asked[0].letter}: ${label}` : label,
    };
  };
}

// What a status menu offers besides the statuses.
const STATUS_SETS = new Map([
  ["unexpected", {label: "Fails the run", test: result => result?.fails_run}],
  ["failure", {label: "Crash, Timeout or Fail", test: result => FAILURES.includes(result?.status)}],
  ["absent", {label: "Not in the run", test: result => !result}],
]);
const statusFilter = status =>
  STATUS_SETS.get(status) ?? {label: STATUSES.get(status)?.label ?? status, test: result => result?.status === status};

function anyStatusFilter(status) {
  if (status === "differs")
    return {label: "differs between runs", test: ({results}) => runs.some(run => results[run.index]?.outcome !== results[0]?.outcome)};
  const {test, label} = statusFilter(status);
  return {label, test: ({results}) => runs.some(run => test(results[run.index]))};
}

const oneStatusFilter = run => status => {
  const {test, label} = statusFilter(status);
  return {label: `${run.letter}: ${label}`, test: ({results}) => test(results[run.index])};
};

const searchWords = text => (text ?? "").toLowerCase().split(/\s+/).filter(Boolean);
const ruleText = ({id, summary, source}) => [id, summary, source].join(" ").toLowerCase();

function caseText(row) {
  const ofDivergence = ({rule, cause, call, expected, actual}) => [rule, cause, call, expected, actual];
  const ofResult = ({status, reason, output, backtrace, calls, notes, listed, impacts, divergences}) =>
    [status, reason, output, backtrace, calls, Object.entries(notes ?? {}), listed?.reason,
     [...impacts].map(impact => [impact, IMPACTS.get(impact)]), divergences?.map(ofDivergence)];
  const {name, about, file} = row.first;
  return (row.text ??= [name, about, file, row.results.map(ofResult)].flat(Infinity).join(" ").toLowerCase());
}

function searchFilter(text) {
  const tests = searchWords(text).map(word => {
    const matching = new Set([...rules.values()].filter(rule => ruleText(rule).includes(word)).map(rule => rule.id));
    return row => caseText(row).includes(word) || [...rulesOf(row)].some(id => matching.has(id));
  });
  return {test: row => tests.every(test => test(row)), label: `“${text}”`};
}

// The columns of the coverage table. Each gives the rules for which a result counts.
const RULE_USES = {
  raises: result => result.raises ?? [],
  passes: result => (result.outcome === "Pass" && result.passes) || [],
  breaks: brokenRules,
};
const useFilter = use => perRun(id => ({test: result => RULE_USES[use](result).includes(id), label: `${use} ${id}`}));

// Each key of the address that selects cases gives a test of a row, and a label for the reader.
const FILTERS = {
  q: searchFilter,
  status: anyStatusFilter,
  ...Object.fromEntries(runs.map(run => [`status${run.index + 1}`, oneStatusFilter(run)])),
  impact: perRun(impact => ({test: result => result.impacts.has(impact), label: IMPACTS.get(impact) ?? impact})),
  rule: id => ({test: row => rulesOf(row).has(id), label: `rule ${id}`}),
};

// These come from following a count or a cell, and apply only to the list of cases.
const LIST_FILTERS = {
  group: perRun(id => ({
    test: (result, row, run) => groups.get(id)?.rows[run.index].has(row),
    label: groups.get(id)?.cause ?? "a cause that this report does not have",
  })),
  cell: key => ({test: row => gridPlaces(row).some(place => place.key === key), label: key}),
  ...Object.fromEntries(Object.keys(RULE_USES).map(use => [use, useFilter(use)])),
};

function activeFilters(state) {
  const available = state.view === "cases" ? {...FILTERS, ...LIST_FILTERS} : FILTERS;
  return Object.keys(available).filter(key => state[key]).map(key => ({key, ...available[key](state[key])}));
}

const selectRows = filters => filters.reduce((left, {test}) => left.filter(test), rows);
