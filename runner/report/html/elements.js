// Builds elements. Text only ever goes into text nodes and attribute values, so it cannot become markup.

const ROWS_AT_ONCE = 200;

const spellControls = text =>
  text.replace(/[\x00-\x09\x0b-\x1f\x7f-\x9f]/g, found => "\\x" + found.charCodeAt(0).toString(16).padStart(2, "0"));

// Children may be nested lists, and those that are null, undefined or false are left out.
function fill(parent, children) {
  const kept = children.flat(Infinity).filter(child => child !== null && child !== undefined && child !== false);
  parent.replaceChildren(...kept.map(child => (child instanceof Node ? child : spellControls(String(child)))));
  return parent;
}

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  return fill(node, children);
}

const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const number = count => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const code = text => html("code", {}, text);
const faint = (...children) => html("span", {class: "faint"}, children);
const noCase = () => html("p", {class: "empty"}, "No case matches.");

// Null for no cases. The link keeps the present filters, which the count must have had too.
const countLink = (count, changes) => (count ? html("a", {href: address({view: "cases", ...changes}), class: "total"}, number(count)) : null);
const ruleLink = id => html("a", {href: addressOf({view: "coverage", rule: id}), class: "rule-link"}, code(id));
const caseLink = name => html("a", {href: address({case: name}), class: "name", "data-case": name}, name);

// In a comparison, a letter stands for each run. The toolbar always shows which is which.
const runLetter = run => html("span", {class: "letter", title: run.title}, run.letter);
const runName = run => html("span", {class: "run-name"}, runLetter(run), html("span", {title: run.title}, run.title));
const whose = run => isComparison && [runLetter(run), " "];

function mark(status) {
  const {mark: sign, tone} = STATUSES.get(status);
  return html("span", {class: `mark ${tone}`, "aria-hidden": true}, sign);
}

function badge(result) {
  if (!result) return html("span", {class: "badge faint"}, html("span", {class: "mark", "aria-hidden": true}, "·"), html("span", {}, "absent"));
  const {status, outcome} = result;
  const words = status === "UnexpectedImprovement" ? `Improved (${outcome})` : status;
  return html("span", {class: "badge"}, mark(status), html("span", {}, words));
}

// Pairs of a label and a value. Those without a value are left out.
function facts(...pairs) {
  const shown = pairs.filter(([, value]) => value);
  return html("dl", {}, shown.map(([label, value]) => [html("dt", {}, label), html("dd", {}, value)]));
}

function table(className, headings, body) {
  const head = html("thead", {}, html("tr", {}, headings.map(heading => html("th", {scope: "col"}, heading))));
  return html("table", {class: className}, head, body);
}

// Appends the items to `parent` some at a time. Gives the button that asks for more, whose showItem(index)
// appends all up to that item.
function showLazily(parent, items, make) {
  let shown = 0;
  const more = html("button", {class: "more", click: () => showMore().find(node => node.querySelector("a"))?.querySelector("a").focus()});
  function showMore() {
    const added = items.slice(shown, shown + ROWS_AT_ONCE).flatMap((item, index) => make(item, shown + index));
    shown += ROWS_AT_ONCE;
    parent.append(...added);
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${number(items.length - shown)} left)`;
    return added;
  }
  more.showItem = index => {
    while (shown <= index) showMore();
  };
  showMore();
  return more;
}

function command(text) {
  const shown = code(text);
  // The clipboard is closed to some pages. The text is then at least selected.
  function copy({target}) {
    getSelection().selectAllChildren(shown);
    navigator.clipboard?.writeText(text).then(() => (target.textContent = "Copied"), () => {});
  }
  return html("div", {class: "command"}, shown, html("button", {click: copy}, "Copy"));
}

const shellQuoted = word => (/^[\w.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
