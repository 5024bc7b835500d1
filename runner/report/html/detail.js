// One case: what diverged, the evidence, the calls, and the command that reruns it.

function pictures({caption, ...images}) {
  const picture = name => html("figure", {},
    html("img", {src: `data:image/png;base64,${images[name]}`, alt: `${name} texels`}),
    html("figcaption", {}, name));
  return html("div", {class: "evidence"},
    html("div", {class: "pictures"}, ["expected", "actual", "difference"].map(picture)),
    html("p", {class: "faint"}, caption));
}

// One pixel, in the sixteenths that sample positions count from its centre.
function pixelOutline() {
  const steps = Array.from({length: 17}, (_, index) => index - 8);
  return [
    svg("path", {class: "lattice", d: steps.map(at => `M${at} -8V8M-8 ${at}H8`).join("")}),
    svg("path", {class: "frame", d: "M-8 -8H8V8H-8ZM0 -8V8M-8 0H8"}),
    [-8, 0, 8].map(at => [svg("text", {class: "axis", x: at, y: 9.2}, at), svg("text", {class: "axis", x: -9.1, y: at + 0.3}, at)]),
    svg("text", {class: "axis", x: 4, y: 9.2}, "x →"),
    svg("text", {class: "axis", x: -9.1, y: 4.3}, "y ↓"),
  ];
}

function samplePlot(expected, measured) {
  const samples = expected.map((wanted, index) => {
    const found = measured[index];
    const [x, y] = found ?? wanted ?? [];
    return [
      wanted && found && svg("line", {x1: wanted[0], y1: wanted[1], x2: x, y2: y}),
      wanted && svg("circle", {cx: wanted[0], cy: wanted[1], r: 0.5}),
      found && svg("path", {class: "measured", d: `M${x} ${y}m-.3 -.3l.6 .6m0 -.6l-.6 .6`}),
      x !== undefined && svg("text", {x: x + 0.6, y: y - 0.4}, index),
    ];
  });
  const label = "Expected and measured sample positions in one pixel";
  return svg("svg", {viewBox: "-10.2 -9.5 19.8 19.4", role: "img", "aria-label": label}, pixelOutline(), samples);
}

function positions({expected, measured}) {
  const inWords = position => (position ? `(${position.join(", ")})` : "not found");
  const line = (wanted, index) => {
    const cells = [index, inWords(wanted), inWords(measured[index])];
    return html("tr", {class: cells[1] !== cells[2] && "differs"}, cells.map(cell => html("td", {}, cell)));
  };
  return html("div", {class: "evidence positions"},
    samplePlot(expected, measured),
    table("samples", ["Sample", "○ Expected", "× Measured"], html("tbody", {}, expected.map(line))),
    html("p", {class: "faint"}, "Positions are in sixteenths of a pixel from its centre, with x to the right and y down."));
}

const EVIDENCE = new Map([["pictures", pictures], ["positions", positions]]);

// The fix of a rule that the layer checks is advice for an application, so it is left to the rule's own entry.
function ruleFacts({rule: id, basis, side}, run) {
  const {summary, source, consequence, explanation, fix, driver_only} = ruleIn(run, id) ?? {};
  return [
    facts(["Rule", [ruleLink(id), faint(` ${basis}`), html("div", {}, summary)]], ["Source", source],
          ["On Windows", side === "device" && consequence && `If an application breaks this rule, ${consequence}.`]),
    explanation && html("details", {},
      html("summary", {}, "Why it matters"), facts(["Why", explanation], ["Fix", driver_only && fix])),
  ];
}

function divergenceCard(divergence, previous, run) {
  const {side, step, only_warns, impact, cause, call, expected, actual, evidence, dump} = divergence;
  return html("section", {class: `divergence ${only_warns ? "warns" : "fails"}`},
    html("p", {class: "eyebrow"}, `The ${side} diverged at step ${step}`, only_warns && " (a warning)"),
    html("h4", {}, cause),
    facts(["Impact", IMPACTS.get(impact)], ["Call", code(call)], ["Expected", expected], ["Actual", actual],
          ["Dump", dump?.map(file => html("div", {}, code(file)))]),
    EVIDENCE.get(evidence?.kind)?.(evidence),
    previous?.rule !== divergence.rule && ruleFacts(divergence, run));
}

function callList({calls, divergences}) {
  const diverged = new Set((divergences ?? []).map(divergence => divergence.step));
  const item = (call, index) =>
    html("li", {class: diverged.has(index + 1) && "differs"}, code(call), diverged.has(index + 1) && " ← diverged");
  return calls && [html("h3", {}, "Calls"), html("ol", {class: "calls"}, calls.map(item))];
}

// The result of releasing the devices. It is no case, so it has no file and no pattern selects it.
const DEVICE_RELEASE = "_device-release";

function resultSection(result, run) {
  const {rerun} = run.heading;
  const {name, reason, outcomes, backtrace, output, listed, notes, divergences, judges_layer} = result ?? {};
  const heading = html("h3", {class: "result"}, badge(result), isComparison && runName(run));
  if (!result) return heading;
  return [
    heading,
    facts(
      ["Reason", reason],
      ["Outcomes", outcomes && Object.entries(outcomes).map(([outcome, count]) => `${count} ${outcome}`).join(", ")],
      ["Backtrace", backtrace && html("pre", {}, backtrace.join("\n"))],
      ["Output", output && html("pre", {}, output)],
      ["Baseline", listed && [`Listed as ${listed.status} in `, code(listed.file), html("div", {}, listed.reason)]],
      ["Judges", judges_layer && "The layer rather than the driver"],
      ...Object.entries(notes ?? {})),
    divergences?.map((divergence, index) => divergenceCard(divergence, divergences[index - 1], run)),
    callList(result),
    html("h3", {}, "Rerun"),
    command(name === DEVICE_RELEASE ? rerun : `${rerun} ${shellQuoted(name)}`),
  ];
}

function caseDetail(name) {
  const close = html("a", {href: address({}), class: "close", "data-case": "", title: "Close (Esc)", "aria-label": "Close"}, "✕");
  const title = html("header", {}, html("h2", {}, name), close);
  const row = rowsByName.get(name);
  if (!row) return [title, html("p", {}, "This report has no such case.")];
  const {about, file, line, raises, passes} = row.first;
  return [
    title,
    html("p", {}, about),
    runs.map((run, index) => resultSection(row.results[index], run)),
    html("h3", {}, "The case"),
    facts(["File", file && code(`${file}:${line}`)], ["Layer must raise", raises?.map(id => html("div", {}, ruleLink(id)))],
          ["Judged under", passes?.map(id => html("div", {}, ruleLink(id)))]),
  ];
}
