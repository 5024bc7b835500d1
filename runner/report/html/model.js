// The results, as report/html.c embeds them.

const data = JSON.parse(document.getElementById("data").textContent);
const runs = data.runs;
const isComparison = runs.length > 1;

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
const FAILURES = ["Crash", "Timeout", "Fail"];
const graver = (a, b) => (!a || GRAVITY.indexOf(b) < GRAVITY.indexOf(a) ? b : a);

// Each impact's title, the gravest first. Results from release 0.1.0 have none.
const IMPACTS = new Map(Object.entries(data.impacts));
const impactRank = impact => (IMPACTS.has(impact) ? [...IMPACTS.keys()].indexOf(impact) : IMPACTS.size);

const hasImpacts = run => run.groups.every(group => group.impact || !group.rule);

const naturally = new Intl.Collator("en", {numeric: true}).compare;

function entryOf(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

// A row is one case, with its result in each run that has it.
const rowsByName = new Map();
runs.forEach((run, index) => {
  const {label, drivers, own_rules} = run.heading;
  let previous = {};
  run.index = index;
  run.letter = index < 26 ? String.fromCharCode(65 + index) : String(index + 1);
  run.title = drivers.length ? `${drivers[0].version} (${label})` : label;
  run.ownRules = new Map(Object.entries(own_rules ?? {}).map(([id, texts]) =>
    [id, {id, summary: texts?.summary, source: texts?.source, driver_only: true, own: true}]));
  run.counts = new Map();
  run.rows = run.cases.map(changes => {
    const result = (previous = {...previous, ...changes, impacts: new Set()});
    const row = entryOf(rowsByName, result.name, () => ({name: result.name, first: result, results: []}));
    row.results[index] = result;
    if (result.impact) result.impacts.add(result.impact);
    run.counts.set(result.status, (run.counts.get(result.status) ?? 0) + 1);
    return row;
  });
  for (const {impact, cases} of run.groups)
    if (impact) for (const at of cases) run.rows[at].results[index].impacts.add(impact);
});
const rows = [...rowsByName.values()];
if (isComparison) rows.sort((a, b) => (a.name < b.name ? -1 : 1));

const rules = new Map([...runs.flatMap(run => [...run.ownRules]), ...data.rules.map(rule => [rule.id, rule])]);
const ruleIn = (run, id) => run.ownRules.get(id) ?? rules.get(id);

const brokenRules = result => (result?.divergences ?? []).map(divergence => divergence.rule);

// The rules that a case tests or breaks, in any run.
const rulesOf = row =>
  (row.rules ??= new Set(row.results.flatMap(result => [...(result.raises ?? []), ...(result.passes ?? []), ...brokenRules(result)])));

// 64-bit FNV-1a. A link to a cause must name the same cause in another night's report.
function digest(text) {
  let hash = 0xcbf29ce484222325n;
  for (const character of text) hash = BigInt.asUintN(64, (hash ^ BigInt(character.codePointAt(0))) * 0x100000001b3n);
  return hash.toString(36);
}

// Side by side, one cause is one group even where only some runs have a baseline for it, or record its impact.
function joinGroups() {
  const haveImpacts = runs.every(hasImpacts);
  const joined = new Map();
  for (const run of runs) {
    for (const {cases, ...found} of run.groups) {
      const status = found.status === "ExpectedFail" && isComparison ? found.outcome : found.status;
      const id = digest(JSON.stringify([status, found.outcome, found.rule, found.side, found.cause, haveImpacts && found.impact]));
      const group = entryOf(joined, id, () => ({...found, id, rows: runs.map(() => new Set())}));
      group.status = graver(group.status, found.status);
      group.impact ??= found.impact;
      for (const at of cases) group.rows[run.index].add(run.rows[at]);
    }
  }
  return joined;
}
const groups = joinGroups();

// Every case is in a grid by feature level. One with a format and a sample count is also in a grid by count.
function findGridPlaces({name, first, results}) {
  const {format, count, level} = first.parameters ?? {};
  const [family, subject] = name.split(".");
  // Release 0.1.0 stored a feature level only where it was an axis of the matrix.
  const featureLevel = results.find(result => result?.feature_level)?.feature_level ?? level ?? "other";
  const place = (title, heading, line, column) =>
    ({grid: `${family}: ${title}`, heading, line, column: String(column), key: `${family}: ${title}, ${line}, ${column}`});
  if (format === undefined) return [place("cases without a format, by feature level", "Cases", subject ?? name, featureLevel)];
  const line = String(format).toUpperCase();
  const byFeatureLevel = place("format by feature level", "Format", line, featureLevel);
  return count === undefined ? [byFeatureLevel] : [byFeatureLevel, place("format by sample count", "Format", line, count)];
}
const gridPlaces = row => (row.places ??= findGridPlaces(row));
