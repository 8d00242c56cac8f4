// The map of problems by algorithms, coloured by effect. Each dimension has a block of its own.
"use strict";

const MAP_ROWS = 40; // of a block, at first
const EFFECT_COLOURS = {worse: "#d55e00", better: "#2166ac"};

// From orange at an A12 of 0, through near white, to blue at 1.
function effectStyle(a12) {
  if (Number.isNaN(a12)) return null;
  const strength = Math.round(180 * Math.abs(a12 - 0.5));
  const colour = EFFECT_COLOURS[a12 < 0.5 ? "worse" : "better"];
  return `background: color-mix(in srgb, ${colour} ${strength}%, #f4f4f4); color: ${strength > 60 ? "#fff" : "inherit"}`;
}

function effectScale() {
  const steps = [0, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1];
  return html(
    "span",
    {class: "scale"},
    "worse, 0",
    steps.map(a12 => html("i", {style: effectStyle(a12)})),
    "1, better",
  );
}

// Returns a function from a problem's place and a name to that cell's {a12, mark, remark, value}.
function mapCells({cells, values, pairs, tests}, against) {
  const rival = STYLES.get(against)?.place;
  const pairWith = new Map(); // by an algorithm's place: its pair with the rival, and its side in that
  pairs.a.forEach((a, pair) => {
    if (a === rival) pairWith.set(pairs.b[pair], [pair, -1]);
    if (pairs.b[pair] === rival) pairWith.set(a, [pair, 1]);
  });
  return (problem, name) => {
    const {place} = STYLES.get(name);
    const {mean_a12, possibly_best} = rowOf(cells, problem * STYLES.size + place);
    const value = values[problem * STYLES.size + place] ?? NaN;
    if (!against)
      return {
        value,
        a12: mean_a12,
        ...(possibly_best === 1 && {mark: "•", remark: "possibly best"}),
      };
    const [pair, side] = pairWith.get(place) ?? [];
    const {a12 = NaN, verdict} = rowOf(tests, problem * pairs.a.length + pair);
    if (Number.isNaN(a12)) return {value, a12};
    const outcome = ["loss", "tie", "win"][1 + side * verdict] ?? "unjudged";
    const {sign, verb} = OUTCOMES[outcome];
    return {
      value,
      a12: 0.5 + side * (a12 - 0.5),
      mark: outcome !== "tie" && sign,
      remark: `${verb} ${against}`,
    };
  };
}

function showMap(problems, map, allNames, against, search) {
  const cellOf = mapCells(map, against);
  const places = [...problems.keys()].filter(place =>
    problems[place].label.toLowerCase().includes(search.toLowerCase()),
  );
  const showsValues = map.values.length > 0;
  const names = allNames.filter(name => showsValues || name !== against);
  const row = place =>
    (showsValues ? valuesRow : linksRow)(
      problems[place],
      names.map(name => ({name, ...cellOf(place, name)})),
      map.view,
      against,
    );
  const blocks = [...Map.groupBy(places, place => problems[place].block)];
  const fitting = Math.min(
    Math.floor(showsValues ? 22 / (names.length + 2) : 62 / (names.length + 8)),
    4,
  );
  const isSlim = blocks.length === 1 && fitting > 1 && places.length <= fitting * MAP_ROWS;
  fill(
    "map",
    (isSlim ? sideBySideBlocks(places, fitting) : blocks).map(([title, own]) =>
      mapBlock(title, own, names, row, showsValues),
    ),
    !places.length && html("p", {}, `No problem's name contains "${search}".`),
  );
  fill("map-caption", prose(mapCaption(against, showsValues && map.quantity)), " ", effectScale());
}

// One tall and narrow block would leave most of the page empty.
function sideBySideBlocks(places, count) {
  const rows = Math.max(Math.ceil(places.length / count), 10);
  return [...Map.groupBy(places, (_, index) => Math.floor(index / rows)).values()].map(own => [
    "",
    own,
  ]);
}

function mapBlock(title, places, names, row, showsValues) {
  const headings = names.map(columnHeading);
  const table = scrollingTable(
    {class: `map upright${showsValues ? " values" : ""}`},
    [html("td", {}, title), ...headings],
    [],
  );
  const body = table.querySelector("tbody");
  const more = html("button", {onclick: () => addRows(10 * MAP_ROWS)});
  function addRows(count) {
    body.append(...places.slice(body.rows.length, body.rows.length + count).map(row));
    more.textContent = `Show more (${number(places.length - body.rows.length)} left)`;
    more.hidden = body.rows.length === places.length;
  }
  addRows(MAP_ROWS);
  return html("div", {}, withArrowKeys(table), more);
}

function linksRow(problem, cells, view, against) {
  const link = (state, attributes, text) =>
    html(
      "a",
      {
        href: `problems/${problem.page}.html${hashOf({view, ...state})}`,
        tabindex: -1,
        ...attributes,
      },
      text,
    );
  return html(
    "tr",
    {},
    html("th", {scope: "row"}, link({}, {title: problem.label}, problem.name)),
    cells.map(({name, a12, mark, remark}) => {
      if (Number.isNaN(a12))
        return html("td", {title: `${name} on ${problem.label}. No comparison`});
      const title = `${name} on ${problem.label}. ${[`A12 ${chance(a12)}`, remark].filter(Boolean).join(", ")}`;
      return html(
        "td",
        {style: effectStyle(a12), title},
        link({algorithm: name, rival: against || null}, {"aria-label": title}, mark),
      );
    }),
  );
}

function valuesRow(problem, cells) {
  const texts = distinctNumbers(cells.map(cell => cell.value));
  return html(
    "tr",
    {},
    html("th", {scope: "row"}, problem.name),
    cells.map(({name, a12}, column) =>
      html("td", {style: effectStyle(a12), title: `${name} on ${problem.label}`}, texts[column]),
    ),
  );
}

function mapCaption(against, quantity) {
  if (quantity) {
    const colour = against
      ? `says whether it is better than that of ${against}`
      : "is the share of the rivals that it is better than";
    return `Each cell holds the run's ${quantity}. Its colour ${colour}.`;
  }
  return sentences(
    `The colour is A12: the chance that a run of the column's algorithm is better than one of ${against || "a rival"}.`,
    against
      ? `+ it beats ${against}, − it loses, ? not judged.`
      : "• marks those that are possibly best.",
    "Choose a problem for its page.",
  );
}
