// @ts-check
// A button acts once for a double click or a held key. After the first press, something that nobody
// has read may stand in its place. A button that is meant to be pressed in a run has `data-repeats`.

/** @param {Event} event */
function ignore(event) {
  if (!(event.target instanceof Element) || !event.target.closest("button:not([data-repeats])")) return;
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("click", (event) => event.detail > 1 && ignore(event), { capture: true });
document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event), { capture: true });
