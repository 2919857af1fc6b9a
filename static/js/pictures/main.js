// @ts-check
// Draws each picture of a page from the data in it, and again when its width changes.

import { toast } from "../toast.js";
import { FONT_SIZE } from "./canvas.js";
import { drawNetwork } from "./network.js";
import { save } from "./saving.js";
import { drawStrips } from "./strips.js";

for (const box of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".picture"))) {
  const section = /** @type {HTMLElement} */ (box.closest("[data-picture]"));
  const data = JSON.parse(box.querySelector("script")?.textContent ?? "");
  const draw = section.dataset.picture === "network" ? drawNetwork : drawStrips;
  // Labels are measured, so their font has to be there first.
  const labels = (data.nodes ?? data.rows).map((/** @type {{ label: string }} */ one) => one.label).join(" ");
  await Promise.allSettled([document.fonts.load(`${FONT_SIZE}px ${getComputedStyle(box).fontFamily}`, labels)]);
  let width = 0;
  new ResizeObserver(() => {
    if (box.clientWidth === width) return;
    width = box.clientWidth;
    requestAnimationFrame(() => draw(box, data));
  }).observe(box);
  section.querySelector("[data-save]")?.addEventListener("click", () => {
    save(section).catch(() => toast(gettext("The picture could not be saved. Check the connection and try again.")));
  });
}
