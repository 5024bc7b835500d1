// The results, as report/html.c embeds them, and the part of them that the address selects.

const data = JSON.parse(document.getElementById("data").textContent);
const runs = data.runs;
const rules = new Map(data.rules.map(rule => [rule.id, rule]));

// The gravest first. Each has a mark of its own, so that nothing depends on colour.
const STATUSES = new Map([
  ["Crash", {mark: "C", tone: "bad", label: "crashed"}],
  ["Timeout", {mark: "T", tone: "bad", label: "timed out"}],
  ["Fail", {mark: "✕", tone: "bad", label: "failed"}],
  ["Flake", {mark: "~", tone: "bad", label: "flaked"}],
  ["Missing", {mark: "?", tone: "bad", label: "missing"}],
  ["UnexpectedImprovement", {mark: "↑", tone: "better", label: "improved"}],
  ["Warn", {mark: "!", tone: "warn", label: "warned"}],
  ["KnownFlake", {mark: "≈", tone: "known", label: "flaked as expected"}],
  ["ExpectedFail", {mark: "○", tone: "known", label: "failed as expected"}],
  ["Pass", {mark: "✓", tone: "good", label: "passed"}],
  ["Skip", {mark: "–", tone: "skip", label: "skipped"}],
]);
const GRAVITY = [...STATUSES.keys()];

data.bad_statuses = GRAVITY.slice(0, 6);
const isBad = status => data.bad_statuses.includes(status);
const graver = (a, b) => (!a || GRAVITY.indexOf(b) < GRAVITY.indexOf(a) ? b : a);

function entryOf(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

// A row is one case, with its result in each run that has it.
const rowsByName = new Map();
runs.forEach((run, index) => {
  let previous = {};
  run.counts = new Map();
  run.rows = run.cases.map(changes => {
    const result = (previous = {...previous, ...changes});
    const row = entryOf(rowsByName, result.name, () => ({name: result.name, first: result, results: []}));
    row.results[index] = result;
    run.counts.set(result.status, (run.counts.get(result.status) ?? 0) + 1);
    return row;
  });
});
const rows = [...rowsByName.values()];
if (runs.length > 1) rows.sort((a, b) => (a.name < b.name ? -1 : 1));

// Side by side, one cause is one group even where only some of the baselines know it.
function joinGroups() {
  const joined = new Map();
  runs.forEach((run, index) => {
    for (const {cases, ...found} of run.groups) {
      const isOutcome = runs.length > 1 && found.status === "ExpectedFail";
      const key = JSON.stringify([isOutcome ? found.outcome : found.status, found.outcome, found.rule, found.side, found.cause]);
      const group = entryOf(joined, key, () => ({...found, id: String(joined.size), rows: runs.map(() => new Set())}));
      group.status = graver(group.status, found.status);
      for (const at of cases) group.rows[index].add(run.rows[at]);
    }
  });
  return [...joined.values()];
}
const groups = joinGroups();

// Which grid a case belongs in, and where. Null for a case without a format, or with no second axis.
function gridPlace({name, first}) {
  const {format, count, level} = first.parameters ?? {};
  if (format === undefined || (count ?? level) === undefined) return null;
  return {
    grid: `${name.split(".")[0]}: format by ${count === undefined ? "feature level" : "sample count"}`,
    row: String(format).toUpperCase(),
    column: String(count ?? level),
  };
}
const placeKey = place => (place ? `${place.grid}, ${place.row}, ${place.column}` : "");

function searchText(row) {
  const words = result => [result.reason, ...(result.divergences ?? []).flatMap(each => [each.rule, each.cause])];
  const {about, raises, passes} = row.first;
  return (row.text ??= [row.name, about, raises, passes, row.results.flatMap(words)].join(" ").toLowerCase());
}

function hasStatus({results}, wanted) {
  if (wanted === "differs") return runs.some((_, index) => results[index]?.outcome !== results[0]?.outcome);
  return results.some(({status}) => (wanted === "unexpected" ? isBad(status) : status === wanted));
}

// Each key of the address that narrows the cases: a test of a row, and its name for the reader.
const FILTERS = {
  q: text => {
    const words = text.toLowerCase().split(/\s+/);
    return {test: row => words.every(word => searchText(row).includes(word)), label: `“${text}”`};
  },
  status: status => ({test: row => hasStatus(row, status), label: STATUSES.get(status)?.label ?? status}),
  group: id => ({test: row => groups[id]?.rows?.some(set => set.has(row)), label: groups[id]?.cause ?? id}),
  cell: key => ({test: row => placeKey(gridPlace(row)) === key, label: key}),
  raises: id => ({test: row => row.first.raises?.includes(id), label: `raises ${id}`}),
  passes: id => ({test: row => row.first.passes?.includes(id), label: `passes ${id}`}),
};

const currentState = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

// The present address with no case open, and some keys changed. An empty value takes its key away.
function address(changes) {
  return "#" + new URLSearchParams(Object.entries({...currentState(), case: "", ...changes}).filter(([, value]) => value));
}

function activeFilters(state) {
  return Object.keys(FILTERS).filter(key => state[key]).map(key => ({key, ...FILTERS[key](state[key])}));
}
