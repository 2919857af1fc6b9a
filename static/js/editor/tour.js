// @ts-check
// The demo's tour. It shows one step at a time, and moves on when the person has done it.

const DONE = "paatra:tour:1";

/**
 * Tells the tour that a step was done. Earlier steps are then left out.
 * @param {"cast" | "sentence" | "fix"} step
 */
export function report(step) {
  const steps = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#tour [data-step]")]);
  const next = steps.findIndex(({ dataset }) => dataset.step === step) + 1;
  const shown = steps.findIndex(({ hidden }) => !hidden);
  if (next > shown && (step !== "fix" || next === shown + 1)) steps.forEach((one, place) => (one.hidden = place !== next));
}

/**
 * Takes the tour into a dialog, which would cover it, until that closes.
 * @param {HTMLDialogElement} dialog
 */
export function showTourIn(dialog) {
  const tour = document.getElementById("tour");
  if (!tour) return;
  const home = tour.parentElement;
  dialog.querySelector("header")?.prepend(tour);
  dialog.addEventListener("close", () => home?.append(tour), { once: true });
}

export function offerTour() {
  const tour = document.getElementById("tour");
  if (!tour) return;
  const end = () => {
    localStorage.setItem(DONE, "done");
    tour.hidden = true;
  };
  tour.hidden = localStorage.getItem(DONE) !== null;
  tour.querySelector("button")?.addEventListener("click", end);
  document.getElementById("finish")?.addEventListener("submit", end);
}
