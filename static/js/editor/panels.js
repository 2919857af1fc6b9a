// The tabs on the right, and the panels among them that the server draws, such as the history.

import { unfold } from "./folding.js";

export function connectPanels({ queue, view }) {
  const tabs = [...document.querySelectorAll("[role=tab]")];
  const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));
  let shown = null;

  const refresh = () => shown.hasAttribute("hx-get") && htmx.trigger(shown, "refresh");

  function open(id) {
    unfold("work");
    const previous = shown;
    shown = document.getElementById(id);
    if (shown === previous) return;
    for (const tab of tabs) tab.ariaSelected = String(!(panelOf(tab).hidden = panelOf(tab) !== shown));
    view.mark("asked", []);
    view.container.dataset.panel = id;
    for (const panel of [previous, shown]) panel?.dispatchEvent(new Event("toggled"));
    if (previous) refresh();
  }

  document.querySelector(".work").addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.role === "tab") open(panelOf(button).id);
  });

  queue.addEventListener("idle", () => setTimeout(refresh));
  addEventListener("load", refresh);
  open(panelOf(tabs[0]).id);

  return {
    open,
    get shown() {
      return shown.id;
    },
  };
}
