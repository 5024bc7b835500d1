// Keeps the page in step with its address, which holds all of its state, so that any view can be linked to.

const VIEWS = new Map([
  ["causes", {title: "Causes", show: causesView}],
  ["grids", {title: "Grids", show: gridsView}],
  ["cases", {title: "Cases", show: casesView}],
  ["coverage", {title: "Coverage", show: coverageView}],
]);

const element = id => document.getElementById(id);
const search = element("search");
const statusMenu = element("status");
const detail = element("detail");

let shownView;
let shownCase;

function showFilters(filters, count) {
  const chip = ({key, label}) => html("a", {href: address({[key]: ""}), class: "chip", title: "Remove"}, label, " ✕");
  fill(element("filters"), filters.length ? [`${number(count)} of ${counted(rows.length, "case")}`, filters.map(chip)] : []);
}

function showView(state) {
  const current = VIEWS.has(state.view) ? state.view : "causes";
  const filters = activeFilters(state);
  const selected = filters.reduce((left, {test}) => left.filter(test), rows);
  // What a click in one view narrowed down would be a puzzle in the next.
  const unnarrowed = {group: "", cell: "", raises: "", passes: ""};
  const hadFocus = document.activeElement;
  fill(element("tabs"), [...VIEWS].map(([view, {title}]) =>
    html("a", {href: address({...unnarrowed, view}), "aria-current": view === current && "page"}, title)));
  fill(element("runs"), runs.map(runCard));
  showFilters(filters, selected.length);
  fill(element("view"), [selected.length ? VIEWS.get(current).show(selected) : html("p", {class: "empty"}, "No case matches.")]);
  search.value = state.q ?? "";
  statusMenu.value = state.status ?? "";
  if (!hadFocus.isConnected) document.querySelector("[aria-current]").focus({preventScroll: true});
}

const linkTo = name => [...document.querySelectorAll("[data-case]")].find(each => each.dataset.case === name);

function showCase(name) {
  detail.hidden = !name;
  document.body.classList.toggle("with-detail", Boolean(name));
  fill(detail, name ? caseDetail(name) : []);
  detail.scrollTop = 0;
  if (name !== shownCase) (name ? detail : linkTo(shownCase))?.focus();
  shownCase = name;
}

function render() {
  const {case: name, ...state} = currentState();
  // Opening a case leaves the list as it is, with its place and the rows that were asked for.
  if (JSON.stringify(state) !== shownView) showView(state);
  shownView = JSON.stringify(state);
  showCase(name);
}

function change(changes) {
  history.replaceState(null, "", address(changes));
  render();
}

function fillStatusMenu() {
  const used = GRAVITY.filter(status => runs.some(run => run.counts.has(status)));
  const choices = [["", "Any status"], ["unexpected", "Unexpected"], ...used.map(status => [status, status])];
  if (runs.length > 1) choices.splice(1, 0, ["differs", "Differs between runs"]);
  fill(statusMenu, choices.map(([value, words]) => html("option", {value}, words)));
}

function onKey(event) {
  if (event.key === "Escape" && shownCase) {
    change({});
  } else if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
  }
}

document.title = runs.length > 1 ? "d3dconform: comparison" : `d3dconform: ${verdict(runs[0]).words}`;
fillStatusMenu();
search.addEventListener("input", () => change({q: search.value}));
statusMenu.addEventListener("change", () => change({status: statusMenu.value}));
addEventListener("keydown", onKey);
addEventListener("hashchange", render);
render();
