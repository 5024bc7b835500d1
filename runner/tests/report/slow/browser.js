// Scenarios for browser.bats. They know only what is on the page, and throw if it is wrong.

const all = selector => [...document.querySelectorAll(selector)];
const texts = selector => all(selector).map(node => node.textContent);

function expect(what, actual, wanted) {
  if (JSON.stringify(actual) !== JSON.stringify(wanted)) throw new Error(`${what}: ${JSON.stringify(actual)}`);
}

function find(selector, words) {
  const target = all(selector).find(node => node.textContent.includes(words));
  if (!target) throw new Error(`no ${selector} with "${words}"`);
  return target;
}

const follow = (selector, words) => find(selector, words).click();

// Waits for the move through the history that the action starts.
function travel(action) {
  return new Promise(done => {
    addEventListener("popstate", done, {once: true});
    action();
  });
}

const back = () => travel(() => history.back());
const press = (key, target = document.body) => target.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));

function showAllRows() {
  for (const more of all(".more")) while (!more.hidden) more.click();
}

const listedCases = () => texts(".cases .name");

function enter(selector, value, event) {
  all(selector)[0].value = value;
  all(selector)[0].dispatchEvent(new Event(event));
}

async function secondTexel(image) {
  if (!image.complete) await new Promise(done => (image.onload = image.onerror = done));
  const canvas = document.createElement("canvas").getContext("2d");
  canvas.drawImage(image, 0, 0);
  return [...canvas.getImageData(1, 0, 1, 1).data];
}

async function readOneRun() {
  const markup = "</" + "script><img id=intruder src=x>";
  expect("verdict", texts("h1"), ["✕3 unexpected results"]);
  expect("adapter", texts("#runs dd")[0].includes(markup), true);
  expect("causes", texts(".cause"), [markup, "a level changed", "a sample is misplaced"]);

  follow("#tabs a", "Grids");
  expect("grid", texts(".grid tbody tr"), [`${markup.toUpperCase()}✕`, "R8_UINT✕", "R8_UNORM✓", "c✕"]);
  follow(".grid a", "✓");
  expect("cell", listedCases(), ["mips.a.r8_unorm"]);
  follow(".chip", "R8_UNORM");
  expect("cases", listedCases().length, 4);
  enter("#search", "R8_U", "input");
  expect("search", listedCases(), ["mips.a.r8_uint", "mips.a.r8_unorm"]);
  enter("#status", "unexpected", "change");
  expect("status", listedCases(), ["mips.a.r8_uint"]);

  follow(".cases .name", "r8_uint");
  expect("pictures", await Promise.all(all("#detail img").map(secondTexel)),
         [[40, 50, 60, 255], [0, 0, 0, 255], [255, 0, 0, 255]]);
  expect("calls", texts(".calls code"), ["GenerateMips(view: v)"]);
  expect("rerun", texts(".command code"), ["d3dconform run --driver 'it'\\''s here' mips.a.r8_uint"]);
  expect("about", texts("#detail > p"), [markup]);
  await travel(() => press("Escape"));
  expect("focus", document.activeElement.textContent, "mips.a.r8_uint");

  enter("#search", "", "input");
  follow(".cases .name", "msaa.c");
  expect("plot", [all("#detail circle").length, all("#detail .measured").length], [2, 1]);
  expect("axes", texts("#detail .axis").slice(-2), ["x →", "y ↓"]);
  follow("#tabs a", "Coverage");
  expect("coverage", texts(".coverage .count a"), ["3", "3"]);
  expect("intruders", all("#intruder").length, 0);
}

async function compareRuns() {
  expect("verdicts", texts("h1"), ["✓Nothing unexpected", "✕3 unexpected results"]);
  expect("cause", texts(".causes .count").slice(0, 2), ["0", "1"]);
  follow("#tabs a", "Cases");
  enter("#search", "mips.a", "input");
  enter("#status", "differs", "change");
  expect("differences", texts(".cases .status"), ["✓Pass", "✕Fail"]);
  follow(".cases .name", "r8_uint");
  expect("results", texts("#detail .result"), ["✓PassA1.2.3 (old)", "✕FailB1.2.3 (new)"]);
}

// Follows each link that the selector finds, and compares the cases that it opens with the number that it shows.
async function followCounts(selector) {
  showAllRows();
  const opened = new Set();
  const total = all(selector).length;
  for (let index = 0; index < total; index++) {
    const link = all(selector)[index];
    const shown = Number((link.ariaLabel ?? link.textContent).match(/[\d,]+/)[0].replaceAll(",", ""));
    const from = location.hash;
    link.click();
    showAllRows();
    expect(`${shown} cases from ${from} to ${location.hash}`, listedCases().length, shown);
    listedCases().forEach(name => opened.add(name));
    await back();
  }
  return {total, opened};
}

// `names` is every case of the runs, from their results.csv.
async function followEveryCount(names) {
  const narrowings = [[], ["#search", "1", "input"], ["#status", "unexpected", "change"], ["#impact", "pixels", "change"]];
  if (all("#status2").length) narrowings.push(["#status2", "Pass", "change"]);
  for (const narrowing of narrowings) {
    if (narrowing.length) enter(...narrowing);
    const followed = [await followCounts("#runs .total")];
    for (const [tab, selector] of [["Causes", "#view .total"], ["Coverage", "#view .total"], ["Grids", ".grid a"]]) {
      follow("#tabs a", tab);
      followed.push(await followCounts(selector));
    }
    expect(`places without a count, with ${narrowing}`, followed.filter(({total}) => !total).length, 0);
    if (narrowing.length) follow(".chip", "");
    else expect("cases in no grid", names.filter(name => !followed.at(-1).opened.has(name)), []);
  }
}

async function readEveryStatus() {
  expect("tally", texts("#runs .tally a"), ["C1crashed", "T1timed out", "✕255failed", "~1flaked", "?1missing", "↑1improved",
                                            "!1warned", "≈1flaked as expected", "○1failed as expected", "✓3passed", "–1skipped"]);
  expect("impacts", texts(".impacts.failure li"), ["Crashes and hangs2 causes, 2 cases", "Wrong pixels2 causes, 252 cases",
                                                   "Wrong answers1 cause, 1 case", "Invalid calls accepted2 causes, 3 cases"]);
  expect("order", texts(".causes")[0].match(/Crashes and hangs|Wrong [a-z]+|Invalid calls/g),
         ["Crashes and hangs", "Wrong pixels", "Wrong answers", "Invalid calls"]);
  expect("stale", texts(".stale li"), ["known.txt:4: gone"]);

  enter("#impact", "lenient", "change");
  expect("causes of one impact", texts(".cause").sort(), ["a second cause", "accepted"]);
  follow(".chip", "");

  follow("#tabs a", "Grids");
  expect("a case without the level axis", find(".grid tr", "CUBE_FORMAT").textContent, "CUBE_FORMAT✕");
  const first = all(".grid a")[0];
  first.focus();
  press("ArrowDown", first);
  expect("arrow", document.activeElement.closest("tr") === first.closest("tr").nextSibling, true);

  follow("#tabs a", "Coverage");
  expect("passed by", texts(".coverage tr:has(.total) .count"), ["–", "4", "–", "267", "–", "259"]);

  follow("#tabs a", "Cases");
  for (const [words, count] of [["garbled", 251], ["seventy-seven", 2], ["format tables", 267], ["GenerateMips(view:", 261]]) {
    enter("#search", words, "input");
    showAllRows();
    expect(words, listedCases().length, count);
  }
  enter("#search", "b.warned-first", "input");
  expect("cause of a failure", texts(".why"), ["answer misreported"]);
  follow(".cases .name", "b.warned-first");
  expect("advice for applications", texts("#detail dt").includes("Fix"), false);
  follow("#detail .rule-link", "mips.view-format");
  expect("rule", texts(".coverage details[open] summary code"), ["mips.view-format"]);
  follow(".chip", "");
  enter("#search", "minmip.fraction", "input");
  expect("a rule without cases", texts(".coverage summary code").includes("minmip.fraction"), true);
}

async function keepThePlace() {
  follow("#tabs a", "Grids");
  showAllRows();
  const cell = find(".grid tr", "F240").querySelector("a");
  cell.scrollIntoView({block: "center"});
  const top = scrollY;
  const isAt = node => node.contains(document.elementFromPoint(node.getBoundingClientRect().x + 2, node.getBoundingClientRect().y + 8));
  expect("grid's title in sight", isAt(cell.closest("section").querySelector("h2")), true);
  cell.click();
  expect("list's top in sight", isAt(all(".cases .name")[0]), true);
  await back();
  expect("place", [top > 1000, scrollY, document.activeElement === cell], [true, top, true]);

  follow("#tabs a", "Cases");
  enter("#status", "Fail", "change");
  enter("#search", "c", "input");
  enter("#search", "c.many", "input");
  follow(".cases .name", "c.many.001");
  follow(".cases .name", "c.many.002");
  await travel(() => press("Escape"));
  const addresses = [location.hash];
  for (let presses = 0; presses < 3; presses++) {
    await back();
    addresses.push(location.hash);
  }
  expect("Back", addresses, ["#q=c.many&status=Fail&view=cases", "#status=Fail&view=cases", "#view=cases", "#view=grids"]);

  await travel(() => (location.hash = "#view=cases&case=c.many.240"));
  expect("open case", texts(".cases [aria-current]"), ["c.many.240"]);
  expect("open case in sight", isAt(all(".cases [aria-current]")[0]), true);
}

async function compareUnfinishedRuns() {
  expect("shard and kill", texts("#runs section").map(text => /shard 1\/2|killed/.exec(text)?.[0]), ["shard 1/2", "killed"]);
  follow("#tabs a", "Cases");
  enter("#status1", "Pass", "change");
  enter("#status2", "Fail", "change");
  expect("passes in A and fails in B", listedCases(), ["a.1"]);
  expect("whose cause", texts(".why"), ["B pixels a level changed"]);
  enter("#status1", "absent", "change");
  expect("only in B", listedCases(), ["a.2"]);
}

// The link to a cause is the same in two reports that list it in different places.
async function followCauseLink() {
  follow(`.causes tr:has([data-case="a.1"]) .total`, "");
  return location.hash;
}

async function fitAPhone() {
  expect("width", innerWidth, 390);
  for (const tab of ["Causes", "Grids", "Coverage", "Cases"]) {
    follow("#tabs a", tab);
    expect(`width of ${tab}`, document.documentElement.scrollWidth <= innerWidth, true);
  }
  follow(".cases .name", "c.many.001");
  const panel = all("#detail")[0];
  panel.scrollTop = panel.scrollHeight;
  const isOnScreen = ({right, top, bottom}) => right <= innerWidth && top >= 0 && bottom <= innerHeight;
  expect("Close and Copy", [all(".close")[0], all(".command button").at(-1)].map(node => isOnScreen(node.getBoundingClientRect())), [true, true]);
  all("#search")[0].focus();
  expect("focus stays in the panel", panel.contains(document.activeElement), true);
}
