// Scenarios for browser.bats. They know only what is on the page, and leave their verdict in its title.

const all = selector => [...document.querySelectorAll(selector)];
const texts = selector => all(selector).map(node => node.textContent);

function expect(what, actual, wanted) {
  if (JSON.stringify(actual) !== JSON.stringify(wanted)) throw new Error(`${what}: ${JSON.stringify(actual)}`);
}

function follow(selector, words) {
  const target = all(selector).find(node => node.textContent.includes(words));
  if (!target) throw new Error(`no ${selector} with "${words}"`);
  return new Promise(done => {
    addEventListener("hashchange", done, {once: true});
    target.click();
  });
}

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
  expect("adapter", texts("#runs dd b"), [markup]);
  expect("causes", texts(".cause"), [markup, "a level changed", "a sample is misplaced"]);

  await follow("#tabs a", "Grids");
  expect("grid", texts(".grid tbody tr"), [`${markup.toUpperCase()}✕`, "R8_UINT✕", "R8_UNORM✓"]);
  await follow(".grid a", "✓");
  expect("cell", texts(".cases .name"), ["mips.a.r8_unorm"]);
  await follow(".chip", "R8_UNORM");
  expect("cases", texts(".cases .name").length, 4);
  enter("#search", "R8_U", "input");
  expect("search", texts(".cases .name"), ["mips.a.r8_uint", "mips.a.r8_unorm"]);
  enter("#status", "unexpected", "change");
  expect("status", texts(".cases .name"), ["mips.a.r8_uint"]);

  await follow(".cases .name", "r8_uint");
  expect("pictures", await Promise.all(all("#detail img").map(secondTexel)),
         [[40, 50, 60, 255], [0, 0, 0, 255], [255, 0, 0, 255]]);
  expect("calls", texts(".calls code"), ["GenerateMips(view: v)"]);
  expect("rerun", texts(".command code"), ["d3dconform run --driver 'it'\\''s here' mips.a.r8_uint"]);
  expect("about", texts("#detail > p"), [markup]);
  dispatchEvent(new KeyboardEvent("keydown", {key: "Escape"}));
  expect("focus", document.activeElement.textContent, "mips.a.r8_uint");

  enter("#search", "", "input");
  await follow(".cases .name", "msaa.c");
  expect("plot", [all("#detail circle").length, all("#detail .measured").length], [2, 1]);
  await follow("#tabs a", "Coverage");
  expect("coverage", texts(".coverage .count a"), ["3"]);
  expect("intruders", all("#intruder").length, 0);
}

async function compareRuns() {
  expect("verdicts", texts("h1"), ["✓Nothing unexpected", "✕3 unexpected results"]);
  expect("cause", texts(".causes .count").slice(0, 2), ["0", "1"]);
  await follow("#tabs a", "Cases");
  enter("#search", "mips.a", "input");
  enter("#status", "differs", "change");
  expect("differences", texts(".cases .status"), ["✓Pass", "✕Fail"]);
  await follow(".cases .name", "r8_uint");
  expect("results", texts("#detail .result"), ["✓Passold", "✕Failnew"]);
}

function play(scenario) {
  scenario().then(() => (document.title = "scenario passed"), error => (document.title = error.message));
}
