// Keeps the page in step with its address, which holds all of its state, so that any view can be linked to.

const VIEWS = new Map([
  ["causes", {title: "Causes", show: causesView}],
  ["grids", {title: "Grids", show: gridsView}],
  ["cases", {title: "Cases", show: casesView}],
  ["coverage", {title: "Coverage", show: coverageView}],
]);
const MAX_PLACES = 20;

const element = id => document.getElementById(id);
const search = element("search");
const view = element("view");
const detail = element("detail");

// The views that were left, by address, so that Back finds each as the reader left it.
const places = new Map();
let shownView;
let shownCase;

function leavePlace() {
  const boxes = [...view.querySelectorAll(".grid-box")].map(box => [box, box.scrollLeft, box.scrollTop]);
  places.delete(shownView);
  places.set(shownView, {content: [...view.childNodes], boxes, top: scrollY, focus: document.activeElement});
  if (places.size > MAX_PLACES) places.delete(places.keys().next().value);
}

function returnToPlace({content, boxes, top, focus}) {
  view.replaceChildren(...content);
  fitToWindow();
  for (const [box, left, boxTop] of boxes) box.scrollTo(left, boxTop);
  scrollTo(0, top);
  focus?.focus({preventScroll: true});
}

function showControls(state, filters, count) {
  // What a click in one view narrowed down would be a puzzle in the next.
  const unnarrowed = Object.fromEntries(Object.keys(LIST_FILTERS).map(key => [key, ""]));
  fill(element("tabs"), [...VIEWS].map(([name, {title}]) =>
    html("a", {href: address({...unnarrowed, view: name === "causes" ? "" : name}), "aria-current": name === state.view && "page"}, title)));
  const chip = ({key, label}) => html("a", {href: address({[key]: ""}), class: "chip", title: "Remove"}, label, " ✕");
  fill(element("filters"), filters.length ? [`${number(count)} of ${counted(rows.length, "case")}`, filters.map(chip)] : []);
  search.value = state.q ?? "";
  for (const each of element("menus").querySelectorAll("select")) each.value = state[each.id]?.split("@")[0] ?? "";
}

function showView(state, place) {
  const filters = activeFilters(state);
  const selected = selectRows(filters);
  const hadFocus = document.activeElement;
  showControls(state, filters, selected.length);
  if (place) {
    returnToPlace(place);
  } else {
    fill(view, [VIEWS.get(state.view).show(selected, state)]);
    fitToWindow();
    // A new view starts at its top, which is just below the runs.
    scrollTo(0, Math.min(scrollY, scrollY + element("runs").getBoundingClientRect().bottom));
  }
  if (!hadFocus.isConnected && document.activeElement === document.body)
    document.querySelector("#tabs [aria-current]").focus({preventScroll: true});
}

const linksTo = name => [...view.querySelectorAll("[data-case]")].filter(each => each.dataset.case === name);

function showCase(name) {
  // One case can be the example of several causes, so the link that was followed comes first.
  const marked = view.querySelector("[data-case][aria-current]");
  marked?.removeAttribute("aria-current");
  view.querySelector(".cases tbody")?.reveal(name);
  const links = name ? linksTo(name) : [];
  const opener = links.find(each => each === document.activeElement) ?? links[0];
  opener?.setAttribute("aria-current", "true");

  detail.hidden = !name;
  document.body.classList.toggle("with-detail", Boolean(name));
  fill(detail, name ? caseDetail(name) : []);
  detail.scrollTop = 0;
  fitToWindow();
  opener?.closest("tr").scrollIntoView({block: "nearest"});
  if (name !== shownCase) (name ? detail : marked)?.focus();
  shownCase = name;
}

// Does the parts of the layout that depend on measured sizes.
function fitToWindow() {
  document.documentElement.style.setProperty("--toolbar-height", `${element("toolbar").offsetHeight}px`);
  const boxes = [...view.querySelectorAll(".grid-box")].map(box => [box, box.firstChild.offsetWidth > view.clientWidth]);
  for (const [box, isTooWide] of boxes) box.classList.toggle("scrolls", isTooWide);
  // Where the open case covers the page, the focus must not go behind it.
  element("page").inert = !detail.hidden && detail.getBoundingClientRect().left < 1;
}

function render(isReturning) {
  const {case: name, ...state} = currentState();
  const key = addressOf(state);
  // Opening a case leaves the list as it is, with its place and the rows that were asked for.
  if (key !== shownView) {
    if (shownView) leavePlace();
    showView({...state, view: VIEWS.has(state.view) ? state.view : "causes"}, isReturning && places.get(key));
  }
  shownView = key;
  showCase(name);
}

// Moves of one `kind` in a row, such as the letters of a search, share one entry in the history.
// A move that undoes them goes back, so that no press of Back is left with nothing to do.
function go(target, kind) {
  const present = addressOf(currentState());
  if (target === present) return;
  if (!kind || history.state?.kind !== kind) history.pushState({kind, from: present}, "", target);
  else if (target === history.state.from) return history.back();
  else history.replaceState(history.state, "", target);
  render(false);
}

const goToCase = name => go(address({case: name}), "case");

function onClick(event) {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  link.focus({preventScroll: true});
  if ("case" in link.dataset) goToCase(link.dataset.case);
  else go(link.getAttribute("href"));
}

function onKey(event) {
  if (event.key === "Escape" && shownCase) {
    goToCase("");
  } else if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
  }
}

function menu(key, title, choices) {
  return html("select", {id: key, "aria-label": title, change: ({target}) => go(address({[key]: target.value}))},
    choices.map(([value, words]) => html("option", {value}, words)));
}

function statusChoices(shownRuns) {
  const sets = [...STATUS_SETS].filter(([value]) => value !== "absent" || isComparison).map(([value, {label}]) => [value, label]);
  const used = GRAVITY.filter(status => shownRuns.some(run => run.counts.has(status)));
  return [["", "Any status"], ...sets, ...used.map(status => [status, status])];
}

function menus() {
  const anyRun = statusChoices(runs);
  if (isComparison) anyRun.splice(0, 1, ["", "In any run"], ["differs", "Differs between runs"]);
  const ofRun = run => html("label", {}, runLetter(run), menu(statusKey(run), `Status in ${run.title}`, statusChoices([run])));
  return [menu("impact", "Impact", [["", "Any impact"], ...IMPACTS]), menu("status", "Status", anyRun), isComparison && runs.map(ofRun)];
}

document.title = isComparison ? "d3dconform: comparison" : `d3dconform: ${verdict(runs[0]).words}`;
document.body.classList.toggle("comparison", isComparison);
history.scrollRestoration = "manual";
fill(element("runs"), runs.map(runCard));
fill(element("run-names"), isComparison ? runs.map(runName) : []);
fill(element("menus"), menus());
search.addEventListener("input", () => go(address({q: search.value}), "search"));
addEventListener("click", onClick);
addEventListener("keydown", onKey);
addEventListener("resize", fitToWindow);
addEventListener("popstate", () => render(true));
render(false);
