// The tables of the algorithms' standings across problems.
"use strict";

// `low`, `high` and `point` are shares of the track's width.
function intervalBar(name, low, high, point) {
  const percent = share => `${(100 * share).toFixed(1)}%`;
  const colour = `background: ${STYLES.get(name).colour}`;
  return html(
    "span",
    {class: point === undefined ? "track" : "track halved"},
    high >= low &&
      html("i", {style: `left: ${percent(low)}; width: ${percent(high - low)}; ${colour}`}),
    point >= 0 && html("b", {style: `left: ${percent(point)}; ${colour}`}),
  );
}

function rankIntervals(across) {
  const {names, standings} = across;
  if (names.includes(page.control)) return againstControl(across);
  const rows = names.map((_, place) => rowOf(standings, place));
  const bars = rows.map((row, place) =>
    intervalBar(names[place], (row.rank_low - 1) / names.length, row.rank_high / names.length),
  );
  return tableSection(
    "ranks",
    "Rank intervals",
    names,
    [
      {title: `rank, from 1 (best) to ${names.length}`, cells: bars},
      {title: "", cells: rows.map(row => markedIfBest(row, rankText(row)))},
      {title: "mean A12", note: "larger is better", cells: cellsOf(standings.mean_a12, chance)},
    ],
    "The ranks that the tests leave open. • marks those that are possibly best. " +
      "Mean A12 is the chance that a run is better than a rival's.",
  );
}

function rankText({rank_low, rank_high}) {
  return [...new Set([rank_low, rank_high])].map(rank => number(rank)).join("–");
}

// The other pairs are not tested, so only the control has a rank interval.
function againstControl({names, standings, suite}) {
  const pairs = names
    .map(name => verdictsOf(suite).pair(name, page.control))
    .filter(Boolean)
    .sort((a, b) => b.a12 - a.a12);
  const ranks = rankText(rowOf(standings, names.indexOf(page.control)));
  const outcomes = {win: "better", loss: "worse", tie: "not separated", unjudged: "not judged"};
  return tableSection(
    "ranks",
    `Against ${page.control}`,
    pairs.map(pair => pair.a),
    [
      {
        title: "A12, from 0 (worse) to 1",
        cells: pairs.map(pair => intervalBar(pair.a, pair.a12_low, pair.a12_high, pair.a12)),
      },
      {title: "", cells: pairs.map(pair => chance(pair.a12))},
      {
        title: "verdict",
        cells: pairs.map(pair => html("span", chooses(pair.a, pair.b), outcomes[pair.outcome])),
      },
    ],
    `The chance that a run is better than one of ${page.control}, with its 95% interval. ` +
      `The rank of ${page.control} is ${ranks} of ${names.length}.`,
  );
}

function records({names, standings}, ...links) {
  const counts = {wins: "won", ties: "not separated", losses: "lost", unjudged: "not judged"};
  const problems = new Set(standings.problems);
  return tableSection(
    "records",
    "Results on single problems",
    names,
    [
      problems.size > 1 && {title: "problems", cells: cellsOf(standings.problems)},
      {title: "mean rank", note: "smaller is better", cells: cellsOf(standings.mean_rank, chance)},
      ...Object.entries(counts)
        .filter(([key]) => key !== "unjudged" || standings[key].some(Boolean))
        .map(([key, title]) => ({title, cells: cellsOf(standings[key])})),
    ].filter(Boolean),
    sentences(
      `The counts are of comparisons with ${page.control ? "the control" : "each rival"} on each problem. They are no test.`,
      problems.size > 1 &&
        `Mean ranks use the ${counted(standings.ranked_problems[0], "problem")} that all ran.`,
    ),
    ...links,
  );
}

function solvedCounts({names, standings}, unit) {
  const note = `${unit}; smaller is better`;
  const solved = names.map(
    (_, row) => `${number(standings.solved[row])} of ${number(standings.problems[row])}`,
  );
  return tableSection(
    "solved",
    "Solved, and how soon",
    names,
    [
      {title: "solved", cells: solved},
      {
        title: "shifted geometric mean",
        note,
        cells: distinctNumbers(standings.shifted_geometric_mean, 3),
      },
      {title: `PAR-${page.par}`, note, cells: distinctNumbers(standings.par, 3)},
    ],
    `A failure counts as the limit in the shifted geometric mean, and as ${page.par} times the limit in PAR-${page.par}.`,
  );
}

// A row for each group of problems, coloured as the map is.
function groupTable(names, groups) {
  if (!groups.length) return null;
  const show = group => {
    go({group});
    byId("part-title").scrollIntoView();
    byId("group").focus();
  };
  const headings = names.map(columnHeading);
  const rows = groups.map(({group, across}) =>
    html(
      "tr",
      {},
      html("th", {scope: "row"}, html("button", {onclick: () => show(group)}, group)),
      names.map(name => {
        const {mean_a12 = NaN, possibly_best} = rowOf(across.standings, across.names.indexOf(name));
        return html(
          "td",
          {style: effectStyle(mean_a12)},
          possibly_best === 1 && "• ",
          chance(mean_a12),
        );
      }),
    ),
  );
  return html(
    "section",
    {class: "wide", "data-kind": "groups"},
    html("h3", {}, "By group of problems"),
    scrollingTable({class: "map upright values"}, [html("td", {}), ...headings], rows),
    html(
      "p",
      {class: "small"},
      "Mean A12 against the rivals; larger is better. • marks those that are possibly best. " +
        "Choose a group for its diagram.",
    ),
  );
}
