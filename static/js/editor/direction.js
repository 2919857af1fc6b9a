// @ts-check
// The direction in which the text runs.

/**
 * Gives its language's direction. In an unknown language, that of the first letter is fixed for all.
 * @param {HTMLElement} container
 * @param {string} content
 */
export function directionOf(container, content) {
  if (container.dir === "auto") {
    const probe = Object.assign(document.createElement("span"), { dir: "auto", textContent: content.slice(0, 1000) });
    container.dir = probe.matches(":dir(rtl)") ? "rtl" : "ltr";
  }
  return container.dir;
}
