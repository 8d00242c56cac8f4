// The table of all pairs, with a sign for each outcome.
"use strict";

const MOST_SIGN_COLUMNS = 100;
const SIGNS_LEGEND =
  "+ the row beats the column, − it loses, 0 not separated, ? not judged. Choose a sign for its numbers.";

function signsSection(title, verdicts, ...links) {
  const {names} = verdicts;
  if (!verdicts.rows.size) return null;
  const hasControl = names.includes(page.control);
  const columns = hasControl ? [page.control] : names.slice(0, MOST_SIGN_COLUMNS);
  const headings = columns.map(columnHeading);
  const rows = names.map(name =>
    html(
      "tr",
      {},
      rowHeading(name),
      columns.map(rival => signCell(verdicts, name, rival)),
    ),
  );
  const table = scrollingTable(
    {class: hasControl ? "signs" : "signs upright"},
    [html("td", {}), ...headings],
    rows,
  );
  const cut =
    !hasControl && names.length > columns.length && `The columns are the first ${columns.length}.`;
  return html(
    "section",
    {class: columns.length > 12 && "wide", "data-kind": "signs"},
    html("h3", {}, title),
    withArrowKeys(table),
    html(
      "p",
      {class: "small"},
      sentences(SIGNS_LEGEND, cut),
      html("span", {class: "links"}, links),
    ),
  );
}

function signCell(verdicts, name, rival) {
  const outcome = verdicts.outcome(name, rival);
  if (!outcome) return html("td", {});
  return html(
    "td",
    {...chooses(name, rival), class: outcome, title: outcomeSentence(name, outcome, rival)},
    OUTCOMES[outcome].sign,
  );
}
