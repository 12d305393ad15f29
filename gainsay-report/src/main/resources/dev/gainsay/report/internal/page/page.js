"use strict";
// Whatever came from the project reaches the page through append and setAttribute, and so only as text.

const RANKS = ["dead", "unreached", "incomplete", "complete", "proved"];
const SIGNS = ["†", "✗", "○", "●", "■"];
const BEST_FIRST = [4, 3, 2, 1, 0];
const read = id => JSON.parse(document.getElementById(id).textContent);
const index = read("index");
const main = document.querySelector("main");

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child !== false) node.append(child);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const link = (target, text) => html("a", {href: "#" + target}, text);
const quiet = (...text) => html("p", {class: "quiet"}, text);
const list = items => html("ul", {}, items.map(item => html("li", {}, item)));
const section = (title, items) => items.length > 0 && [html("h2", {}, `${title} (${items.length})`), list(items)];
const badge = (rank, text = "") => html("span", {class: "badge " + RANKS[rank]}, `${SIGNS[rank]} ${text}${RANKS[rank]}`);
const number = (value, tag = "td") => html(tag, {class: "number"}, value);
const percent = share => Math.floor(share * 10) / 10 + "%";
const sum = values => values.reduce((a, b) => a + b, 0);

function span(kind, property, share) {
  const part = html("span", {class: kind});
  part.style[property] = share + "%";
  return part;
}

function gradeBar(blocks) {
  return html("div", {class: "bar", "aria-hidden": true},
    BEST_FIRST.filter(rank => blocks[rank]).map(rank => span(RANKS[rank], "width", 100 * blocks[rank] / sum(blocks))));
}

function placeLink(place) {
  const file = index.files.findIndex(each => ("/" + each.name).endsWith("/" + place.file));
  const text = place.file + (place.lines.length ? ":" + place.lines.join(", ") : "");
  return html("span", {}, file < 0 ? text : link(`file/${file}/${place.lines[0] || ""}`, text), " " + place.member);
}

const side = (title, outcome) => html("div", {}, html("span", {class: "quiet"}, title), html("pre", {}, outcome));

function findings() {
  const run = index.run;
  const [before, after] = run.old ? ["Old: " + run.old, "New: " + run.next] : ["Expected", "Outcome"];
  const verdict = method => html("span", {class: "badge " + method.verdict}, method.verdict);
  const isFinding = method => method.examples.length > 0 || method.verdict === "slower";
  const found = run.methods.filter(isFinding);
  const others = run.methods.filter(method => !isFinding(method));
  const verb = !run.old ? "fail" : found.some(method => method.verdict === "slower") ? "differ or are slower" : "differ";
  const examined = run.methods.some(method => method.inputs || method.verdict === "proved");
  return [
    html("h1", {}, found.length ? `${found.length} of ${run.methods.length} methods ${verb}`
      : examined ? "Nothing was found" : "Nothing was examined"),
    quiet(run.old ? `${run.old} → ${run.next}` : run.next, ", seed " + run.seed, run.interrupted && ", interrupted"),
    found.map(method => html("article", {},
      html("h2", {}, verdict(method), " " + method.name),
      method.remarks.map(remark => quiet(remark)),
      method.examples.map(example => html("div", {},
        example.causes.map(cause => quiet(placeLink(cause))),
        html("pre", {}, example.code),
        html("div", {class: "sides"}, side(before, example.old), side(after, example.next)))))),
    others.length > 0 && html("table", {},
      html("tr", {}, html("th", {}, "Method"), html("th", {}, "Verdict"), number("Inputs", "th"), html("th", {}, "Remarks")),
      others.map(method => html("tr", {},
        html("td", {}, html("code", {}, method.name)), html("td", {}, verdict(method)),
        number(method.inputs.toLocaleString("en")), html("td", {class: "quiet"}, method.remarks.join("; "))))),
    section("Changed lines that no input reached", run.unreached.map(placeLink)),
  ];
}

function mutant(each, ...place) {
  return html("div", {class: "mutant"},
    html("p", {}, html("span", {class: "badge " + each.verdict}, each.verdict), " ", place, each.change),
    each.examples.map(example => [html("pre", {}, example.code),
      html("div", {class: "sides"}, side("Real code", example.old), side("Mutant", example.next))]),
    each.test ? quiet("by " + each.test) : each.reason !== "" && quiet(each.reason));
}

// The files that a test passes, each with its number and its data.
const filesWith = test => index.files.flatMap((entry, id) => test(entry) ? [[id, read("file-" + id)]] : []);

function mutants() {
  const files = filesWith(entry => entry.mutants > 0);
  const alive = files.flatMap(([id, file]) => file.mutants.filter(each => each.alive).map(each =>
    html("article", {}, mutant(each, link(`file/${id}/${each.line}`, `${index.files[id].name}:${each.line}`), " "))));
  const all = sum(index.files.map(entry => entry.mutants));
  return [
    html("h1", {}, index.mutation?.headline ?? `${alive.length} of ${all} mutants are alive`),
    alive,
    section("Tests that were left out", Object.entries(index.mutation?.leftOut ?? {}).map(each => each.join(": "))),
  ];
}

function changes() {
  const files = filesWith(entry => entry.changed.length > 0);
  const count = sum(index.files.map(entry => entry.changed.length));
  return [
    html("h1", {}, `${count} changed ${count === 1 ? "line has" : "lines have"} code`),
    files.map(([id, file]) => [
      html("h2", {}, link("file/" + id, index.files[id].name)),
      html("div", {class: "source"}, index.files[id].changed.map(at => {
        const row = sourceRow(file, at, file.lines.find(line => line[0] === at), file.mutants.filter(each => each.line === at));
        row.firstChild.replaceChildren(link(`file/${id}/${at}`, at));
        return row;
      }))]),
  ];
}

function coverage() {
  const all = RANKS.map((_, rank) => sum(index.files.map(file => file.blocks[rank])));
  const share = least => percent(100 * sum(all.slice(least)) / Math.max(1, sum(all.slice(1))));
  const row = (name, blocks) => html("tr", {},
    html("td", {}, name), html("td", {}, gradeBar(blocks)), BEST_FIRST.map(rank => number(blocks[rank])));
  const rows = index.files.map((file, i) => row(link("file/" + i, file.name), file.blocks));
  const filter = html("input", {type: "search", placeholder: "Filter files", "aria-label": "Filter files"});
  filter.oninput = () => rows.forEach((each, i) => {
    each.hidden = !index.files[i].name.toLowerCase().includes(filter.value.toLowerCase());
  });
  return [
    html("h1", {}, `${share(2)} of blocks reached, ${share(3)} complete or proved, ${share(4)} proved`),
    quiet("Proved: reached by a proof or an exhausted domain. Complete: by a test that pins the whole result. ",
      "Either must be earned by killing mutants there. Incomplete: by any other test. ",
      "Dead: the prover knows that nothing can reach it."),
    index.unearned > 0 && html("p", {}, `Tests claim a better grade for ${index.unearned} blocks. To earn it, run `,
      html("code", {}, "gainsay mutate"), "."),
    index.stale > 0 && html("p", {}, `Left out, because their classes have changed since: ${index.stale} records.`),
    filter,
    html("table", {},
      html("tr", {}, html("th", {}, "Blocks in"), html("th", {}, "Shares"), BEST_FIRST.map(rank => number(badge(rank), "th"))),
      row(html("strong", {}, "All files"), all), rows),
  ];
}

function labels() {
  const row = ([text, share, need]) => html("tr", {},
    html("td", {}, text),
    html("td", {}, html("div", {class: "bar", "aria-hidden": true},
      span(share < need ? "short" : "", "width", share), need > 0 && span("need", "left", need))),
    number(percent(share)),
    html("td", {}, need > 0 && html("span", {class: "badge " + (share < need ? "short" : "complete")},
      (share < need ? "✗ short of " : "✓ meets ") + need + "%")));
  return [
    html("h1", {}, "Labels"),
    quiet("The share of each property's sample that had a label. The upright mark is the share that it must have."),
    index.labels.map(each => [html("h2", {}, each.test), html("table", {class: "labels"}, each.bars.map(row))]),
  ];
}

function tests() {
  const mutated = index.files.some(file => file.mutants > 0);
  const row = ([tries, millis, evidence, kills], i) => html("tr", {},
    html("td", {}, index.tests[i]), number(tries ? tries.toLocaleString("en") : ""),
    number(millis < 0 ? "" : millis.toLocaleString("en") + " ms"), html("td", {}, evidence), number(mutated ? kills : ""));
  return [
    html("h1", {}, "Tests"),
    section("Did not pass", index.failed),
    section("Add no block and no grade to the others", index.idle),
    html("h2", {}, `All that was recorded (${index.tests.length})`),
    quiet("A mutant counts for the first test that killed it."),
    html("table", {class: "tests"},
      html("tr", {}, html("th", {}, "Test"), number("Tries", "th"), number("Time", "th"), html("th", {}, "Evidence"),
        number("Mutants killed", "th")),
      index.work.map(row)),
  ];
}

function details(id, file, at, line, mutants) {
  const shown = [...mutants.filter(each => each.alive), ...mutants.filter(each => !each.alive)].map(each => mutant(each));
  if (!line) return [html("h2", {}, `Line ${at}`), shown];
  const [, rank, partial, set, input, remarks] = line;
  const graphs = file.methods.flatMap((method, i) => method.blocks.some(block => block[0].includes(at))
    ? [html("p", {}, link(`graph/${id}/${i}`, "Graph of " + method.name))] : []);
  return [
    html("h2", {}, `Line ${at} `, badge(rank), partial === 1 && " in part"),
    remarks.map(remark => html("p", {}, remark)),
    shown,
    input >= 0 && [html("h2", {}, "Simplest input"), html("pre", {}, file.inputs[input][0]),
      quiet("from " + index.tests[file.inputs[input][1]])],
    graphs,
    section("Tests", file.sets[set].map(test => index.tests[test])),
  ];
}

function sourceRow(file, at, line, mutants) {
  const alive = mutants.filter(each => each.alive);
  const input = each => each.examples.map(example => ": " + example.code.split("\n").at(-1));
  return html("div", {class: "line" + (line ? " " + RANKS[line[1]] : "") + (alive.length ? " alive" : "")},
    html("span", {}, at),
    html("span", line ? {role: "img", "aria-label": RANKS[line[1]] + (line[2] ? ", in part" : "")} : {},
      line ? SIGNS[line[1]] + (line[2] ? "½" : "") : ""),
    html("span", {}, file.text[at - 1] ?? ""),
    alive.map(each => html("span", {class: "badge " + each.verdict}, "⚑ ", each.change, input(each))));
}

function source(id, wanted) {
  const file = read("file-" + id);
  const known = new Map(file.lines.map(line => [line[0], line]));
  const mutated = new Map();
  for (const each of file.mutants) mutated.set(each.line, [...mutated.get(each.line) ?? [], each]);
  const aside = html("aside", {"aria-live": "polite"});
  const buttons = [];
  let chosen;
  const rows = Array.from({length: Math.max(file.text.length, file.lines.at(-1)?.[0] ?? 0, ...mutated.keys())}, (_, i) => {
    const line = known.get(i + 1);
    const mutants = mutated.get(i + 1) ?? [];
    const row = sourceRow(file, i + 1, line, mutants);
    if (line || mutants.length) {
      fill(row, {role: "button", tabindex: buttons.length ? -1 : 0}, []);
      const place = buttons.push(row) - 1;
      row.onfocus = row.onclick = () => {
        fill(chosen ?? buttons[0], {tabindex: -1, "aria-pressed": false}, []);
        chosen = fill(row, {tabindex: 0, "aria-pressed": true}, []);
        aside.replaceChildren(html("div", {}, details(id, file, i + 1, line, mutants)));
        history.replaceState(null, "", `#file/${id}/${i + 1}`);
      };
      row.onkeydown = event => {
        const gap = () => buttons.find((each, at) => at > place && each.matches(".unreached, .alive"));
        const next = {ArrowDown: buttons[place + 1], ArrowUp: buttons[place - 1], n: event.key === "n" && gap()}[event.key];
        if (next) {
          event.preventDefault();
          next.focus();
        }
      };
    }
    return row;
  });
  aside.append(quiet("Click a marked line, or Tab to one. ↑ and ↓ move, and n goes to the next that is unreached or has a mutant alive."));
  queueMicrotask(() => {
    rows[wanted - 1]?.click();
    rows[wanted - 1]?.focus();
  });
  return [
    html("h1", {}, index.files[id].name),
    html("div", {class: "legend"}, BEST_FIRST.map(rank => badge(rank)), html("span", {class: "quiet"}, "½ in part, ⚑ a mutant that is alive")),
    file.text.length === 0 && html("p", {}, "Its source was not found: give --source-path."),
    file.edited && html("p", {}, "This source may be newer than the classes that ran, and the marks on the wrong lines."),
    html("div", {class: "split"}, html("div", {class: "source"}, rows), aside),
  ];
}

// Blocks stand in the order of the code. A jump forwards passes on the right, and one backwards on the left.
function graph(id, at) {
  const file = read("file-" + id);
  const method = file.methods[at];
  const ROW = 20, GAP = 22, LANE = 12, LETTER = 7.9;
  let bottom = 2;
  const boxes = method.blocks.map(([lines, rank, , , facts]) => {
    const texts = [
      (rank < 0 ? "made by the compiler" : `${SIGNS[rank]} ${RANKS[rank]}`),
      ...facts.map(fact => `{ ${fact} }`),
      ...lines.filter(line => line > 0).map(line => `${line}  ${(file.text[line - 1] ?? "").trim().slice(0, 90)}`)];
    const box = {top: bottom, height: ROW * texts.length + 8, texts, kind: RANKS[rank] ?? "generated"};
    bottom += box.height + GAP;
    return box;
  });
  const width = 20 + LETTER * boxes.flatMap(box => box.texts).reduce((most, text) => Math.max(most, text.length), 0);
  const edges = method.blocks.flatMap(([, , next, handlers], from) =>
    [...next.map(to => ({from, to, kind: ""})), ...handlers.map(to => ({from, to, kind: "thrown"}))]);
  const lanes = [[], []];
  for (const edge of edges.sort((a, b) => Math.abs(a.to - a.from) - Math.abs(b.to - b.from))) {
    if (edge.to !== edge.from + 1 || edge.kind) {
      const side = lanes[+(edge.to > edge.from)];
      const clashes = other => other.to !== edge.to
        && Math.min(other.from, other.to) <= Math.max(edge.from, edge.to)
        && Math.min(edge.from, edge.to) <= Math.max(other.from, other.to);
      const free = side.findIndex(lane => !lane.some(clashes));
      edge.lane = free < 0 ? side.push([]) - 1 : free;
      side[edge.lane].push(edge);
    }
  }
  const left = LANE * (lanes[0].length + 2);
  const path = ({from, to, lane}) => {
    const start = boxes[from].top + boxes[from].height;
    if (lane === undefined) return `M${left + 40} ${start}V${boxes[to].top}`;
    const [x, out] = to > from ? [left + width, 1] : [left, -1];
    return `M${x} ${start - 10}h${out * LANE * (lane + 2)}V${boxes[to].top + 12}H${x}`;
  };
  return [
    html("h1", {}, method.name),
    html("p", {}, link(`file/${id}/${method.blocks[0][0][0]}`, index.files[id].name)),
    quiet("In braces: what holds whenever a block starts, with asserts on. A dashed arrow is an exception."),
    method.gaps.map(gap => quiet("Beyond these invariants: " + gap)),
    html("div", {class: "graph"}, svg("svg", {width: left + width + LANE * (lanes[1].length + 2), height: bottom},
      svg("marker", {id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto"},
        svg("path", {d: "M0 0L8 4L0 8z"})),
      boxes.map(box => svg("g", {class: box.kind},
        svg("rect", {x: left, y: box.top, width, height: box.height, rx: 4}),
        box.texts.map((text, i) => svg("text", {x: left + 10, y: box.top + 19 + ROW * i, class: i ? "" : "title"}, text)))),
      edges.map(edge => svg("path", {d: path(edge), class: edge.kind, "marker-end": "url(#arrow)"})))),
  ];
}

const VIEWS = new Map(Object.entries({findings, mutants, changes, coverage, labels, tests, file: source, graph}));
const TABS = [
  index.run && "findings",
  index.mutation && "mutants",
  index.since && "changes",
  (index.mutation ? index.tests.length : index.files.length || !index.run) && "coverage",
  !index.mutation && index.files.some(file => file.mutants > 0) && "mutants",
  index.labels.length && "labels",
  index.tests.length && "tests",
].filter(Boolean);

function show() {
  const [asked, id, at] = location.hash.slice(1).split("/");
  const inFile = (asked === "file" || asked === "graph") && /^\d+$/.test(id) && id < index.files.length;
  const view = inFile || TABS.includes(asked) ? asked : TABS[0];
  document.querySelector("nav").replaceChildren(...TABS.map(tab =>
    fill(link(tab, tab[0].toUpperCase() + tab.slice(1)), tab === view ? {"aria-current": "page"} : {}, [])));
  main.replaceChildren(html("div", {}, VIEWS.get(view)(Number(id), Number(at))));
  main.focus();
  scrollTo(0, 0);
}

addEventListener("hashchange", show);
show();
