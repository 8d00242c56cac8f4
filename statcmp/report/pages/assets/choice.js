// Choosing an algorithm or a pair. An element offers one by `data-algorithm` and `data-rival`.
"use strict";

function chosenNames(state = currentState()) {
  return [state.algorithm, state.rival].filter(name => STYLES.has(name));
}

// The attributes of an element that chooses an algorithm, or a pair.
function chooses(algorithm, rival = null) {
  return {"data-algorithm": algorithm, "data-rival": rival, role: "button", tabindex: -1};
}

function nameOf(algorithm, attributes = {}) {
  return html(
    "span",
    {class: "name", ...attributes},
    markIcon(algorithm),
    html("span", {}, algorithm),
  );
}

function rowHeading(algorithm) {
  return html("th", {scope: "row"}, nameOf(algorithm, chooses(algorithm)));
}

function columnHeading(algorithm) {
  return html("th", {scope: "col"}, nameOf(algorithm, {"data-algorithm": algorithm}));
}

// Choosing what is already chosen clears the choice.
function chooseFrom(element) {
  const {algorithm, rival} = element.dataset;
  const state = currentState();
  const section = element.closest("[data-section]")?.dataset.section;
  const isChosen =
    state.algorithm === algorithm && state.rival === rival && state.section === section;
  if (isChosen) clearChoice();
  else adjust({algorithm, rival, section});
}

function clearChoice() {
  adjust({algorithm: null, rival: null, section: null});
}

function lightChosen(state) {
  const chosen = chosenNames(state);
  for (const element of document.querySelectorAll(".lit")) element.classList.remove("lit");
  document.body.classList.toggle("has-choice", chosen.length > 0);
  byId("algorithm").value = chosen[0] ?? "";
  const [first, second] = chosen.map(CSS.escape);
  const selectors = chosen.map(name => `[data-algorithm="${CSS.escape(name)}"]:not([data-rival])`);
  if (second) selectors.push(`[data-algorithm="${first}"][data-rival="${second}"]`);
  for (const ends of first
    ? [
        ["tails", "heads"],
        ["heads", "tails"],
      ]
    : []) {
    selectors.push(
      chosen.map((name, end) => `[data-${ends[end]}~="${STYLES.get(name).place}"]`).join(""),
    );
  }
  for (const selector of selectors) {
    for (const element of document.querySelectorAll(selector)) element.classList.add("lit");
  }
  forgetRemovedPlots();
  lightPlots(...[0, 1].map(place => chosen[place]));
}

const lightPlots = whenChanged(() => redrawPlots());

// Call this after the page's own `follow`, so that what it has drawn gets lit.
function enableChoosing() {
  byId("algorithm").append(...[...STYLES.keys()].map(name => html("option", {value: name}, name)));
  byId("algorithm").onchange = ({target}) => adjust({algorithm: target.value || null, rival: null});
  document.addEventListener("click", ({target}) => {
    const element = target.closest("[data-algorithm]");
    if (element) chooseFrom(element);
  });
  document.addEventListener("keydown", ({key}) => key === "Escape" && clearChoice());
  follow(lightChosen);
}
