// @ts-check
// On a small screen or a touch screen, each side panel can be folded away. editor.css says where.

const PHONE = matchMedia("(width < 40rem)");
const buttons = [...document.querySelectorAll(".folds button")];

/**
 * @param {Element} button
 * @param {boolean} open
 */
function show(button, open) {
  button.ariaExpanded = String(open);
  document.getElementById(button.getAttribute("aria-controls") ?? "")?.classList.toggle("folded", !open);
}

/**
 * A phone has room for one panel, so there it folds the other.
 * @param {string} id
 */
export function unfold(id) {
  for (const button of buttons) {
    const wanted = button.getAttribute("aria-controls") === id;
    if (wanted || PHONE.matches) show(button, wanted);
  }
}

for (const button of buttons) {
  button.addEventListener("click", () => (button.ariaExpanded === "true" ? show(button, false) : unfold(button.getAttribute("aria-controls") ?? "")));
}
unfold("work");
PHONE.addEventListener("change", () => unfold("work"));
