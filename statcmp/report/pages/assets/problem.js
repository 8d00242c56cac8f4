// Shows one panel of `report` at a time. Users' text only ever enters the page as text nodes.
"use strict";

const SIGNS = {
  "+": ["+", "wins", "beats"],
  "-": ["−", "losses", "loses to"],
  "0": ["0", "ties", "is undecided against"],
  "?": ["?", "unjudged", "is not judged against"],
};
const ORDERS = [, "first", "second", "third"];
const WIDE = 700;  // pixels, from which a figure takes the whole row
const marks = new Map(report.marks);
const crowded = marks.size > 12 || report.marks.some(([name]) => name.length > 16);
const slider = byId("level");
let chosenPair = null;  // two names, kept as the panel changes

function byId(id) {
  return document.getElementById(id);
}

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

function markOf(algorithm) {
  return make("img", {src: `../assets/mark-${marks.get(algorithm)}.svg`, alt: "", title: algorithm});
}

function nameOf(algorithm) {
  return make("span", {class: "name"}, markOf(algorithm), algorithm);
}

function figureOf(figure, panel) {
  const {stem, title, width, height} = figure;
  const links = figure.formats.map(
    format => make("a", {href: `../${stem}.${format}`, download: ""}, format.toUpperCase()));
  const unjudged = figure.kind !== "tests" ? [] : panel.unjudged
    .filter(([, pairs]) => pairs.length > 6)  // the caption names up to six
    .map(([reason, pairs]) => make("details", {},
      make("summary", {}, `All ${pairs.length} pairs that are not judged: ${reason}`),
      make("p", {class: "small"}, pairs.join("; "))));
  return make("figure", {"data-kind": figure.kind, class: width > WIDE ? "wide" : ""},
    make("h3", {}, title),
    make("div", {class: "picture"}, make("img", {src: `../${stem}.svg`, alt: title, width, height, style: `--width:${width}`})),
    make("figcaption", {}, figure.caption, make("span", {class: "downloads"}, ...links)),
    ...unjudged);
}

function rowOf(algorithm, cells) {
  return make("tr", {}, make("th", {}, nameOf(algorithm)), ...cells.map(cell => make("td", {}, cell)));
}

function headOf(headings) {
  return make("tr", {}, make("th", {}), ...headings.map(heading => make("th", {}, heading)));
}

function showPairs(panel) {
  const button = (row, column) => {
    if (!SIGNS[panel.signs[row][column]]) return "";
    const [sign, kind, verb] = SIGNS[panel.signs[row][column]];
    const pair = [panel.names[row], panel.names[column]];
    const label = `${pair[0]} ${verb} ${pair[1]}`;
    const element = make("button", {class: kind, title: label, "aria-label": label, id: `pair-${row}-${column}`}, sign);
    element.onclick = () => {
      chosenPair = pair;
      showChosenPair(panel);
      byId("pair").scrollIntoView({block: "nearest"});
    };
    return element;
  };
  byId("pairs").replaceChildren(
    headOf(panel.names.map(crowded ? markOf : nameOf)),
    ...panel.names.map((name, row) => rowOf(name, panel.names.map((_, column) => button(row, column)))));
  byId("pairs-section").hidden = byId("pair").hidden = panel.names.length < 2;
  byId("signs-file").href = panel.signsFile ? `../${panel.signsFile}` : "../tables/pairs.parquet";
  byId("signs-file").textContent = panel.signsFile ? "CSV" : "Parquet";
  showChosenPair(panel);
}

function showChosenPair(panel) {
  document.querySelector("#pairs [aria-pressed]")?.removeAttribute("aria-pressed");
  const [row, column] = (chosenPair ?? []).map(name => panel.names.indexOf(name));
  const button = byId(`pair-${row}-${column}`);
  if (!button) {
    byId("pair").replaceChildren(make("p", {}, "Choose a pair to see why it has an arrow, or none."));
    return;
  }
  button.setAttribute("aria-pressed", "true");
  const {a, b} = panel.pairs;
  const index = a.findIndex((first, at) => first + b[at] === row + column && [row, column].includes(first));
  const pair = Object.fromEntries(Object.entries(panel.pairs).map(([key, all]) => [key, all[index]]));
  const facts = factsOf(pair, panel, row).filter(([, text]) => text);
  byId("pair").replaceChildren(
    make("p", {}, make("b", {}, `${button.title}.`), " ", reasonOf(pair, panel.signs[row][column])),
    make("dl", {}, ...facts.flatMap(([term, text]) => [make("dt", {}, term), make("dd", {}, text)])));
}

function reasonOf(pair, sign) {
  if (pair.note) return `${pair.note[0].toUpperCase()}${pair.note.slice(1)}.`;
  if (sign === "0") return `The adjusted p is above α = ${report.alpha}, which does not show that they are equal.`;
  return `The adjusted p is at most α = ${report.alpha}.`;
}

function factsOf(pair, panel, row) {
  const turned = pair.a !== row;
  const inOrder = both => turned ? both.reverse() : both;
  const [first, second] = inOrder([pair.a, pair.b]);
  const chance = value => (turned ? 1 - value : value).toFixed(2);
  const dominant = panel.names[pair.dominance > 0 ? pair.a : pair.b];
  return [
    ["Runs tested", inOrder([pair.n_a, pair.n_b]).join(" and ")],
    ["Successes", `${panel.successes[first]} and ${panel.successes[second]}`],
    ["Horizon", pair.horizon !== "–" && `${pair.horizon} ${report.unit}`],
    ["A12", pair.a12 !== null && `${chance(pair.a12)}: the chance that a run of ${panel.names[first]} is better ` +
      `(95% interval ${inOrder([pair.a12_low, pair.a12_high]).map(chance).join(" to ")})`],
    ["p", pair.p_method && `${pair.p} (${pair.p_method}), adjusted ${pair.p_adjusted}`],
    ["Stability", pair.stability !== null && `the arrow stands in ${Math.floor(100 * pair.stability + 1e-9)}% of resamples`],
    ["Dominance", pair.dominance ? `${dominant}, at the ${ORDERS[pair.order]} order`
      : pair.order === 0 ? "none: the ECDFs are equal" : "none up to the third order"],
  ];
}

function show(index) {
  const panel = report.panels[index];
  slider.value = index;
  slider.setAttribute("aria-valuetext", panel.title);
  byId("panel-title").textContent = panel.title;
  byId("finding").textContent = panel.finding;
  for (const button of byId("views").children) button.setAttribute("aria-pressed", button.value === panel.view);
  const figures = panel.figures.map(figure => figureOf(figure, panel));
  byId("main-figures").replaceChildren(...figures.slice(0, 2));
  byId("more-figures").replaceChildren(...figures.slice(2));
  byId("ranking").replaceChildren(
    headOf(panel.ranking.map(([heading]) => heading)),
    ...panel.names.map((name, row) => rowOf(name, panel.ranking.map(([, cells]) => cells[row]))));
  showPairs(panel);
  for (const link of document.querySelectorAll("[data-keeps-panel]")) link.hash = panel.key;
}

function choose(index) {
  show(index);
  history.replaceState(null, "", `#${report.panels[index].key}`);
}

function showLinkedPanel() {
  show(Math.max(report.panels.findIndex(panel => `#${panel.key}` === location.hash), 0));
}

for (const view of new Set(report.panels.map(panel => panel.view))) {
  const button = make("button", {value: view}, view);
  button.onclick = () => choose(report.panels.findIndex(panel => panel.view === view));
  byId("views").append(button);
}
byId("pairs-section").classList.toggle("wide", crowded);
slider.oninput = () => choose(slider.valueAsNumber);
window.onhashchange = showLinkedPanel;
showLinkedPanel();
