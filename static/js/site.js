// What every page does: menus, dialogs, confirmations, and telling why a request failed.

import { csrfHeader } from "./csrf.js";
import { format } from "./i18n.js";
import "./repeats.js";
import { toast } from "./toast.js";

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target) || target.closest("a")) menu.open = false;
  }
  const opener = target.closest("[data-dialog]");
  if (opener) document.getElementById(opener.dataset.dialog).showModal();
  target.closest("[data-close]")?.closest("dialog").close();
  if (target.closest("[data-back]")) history.back();
});

// Esc closes an open menu, and does nothing else.
document.addEventListener("keydown", (event) => {
  const menu = event.key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
  event.stopPropagation();
}, { capture: true });

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  Object.assign(detail.headers, csrfHeader());
});
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  toast(explained ? xhr.responseText : format(gettext("The server refused that (%(status)s). Reload the page."), { status: xhr.status }));
});
document.addEventListener("htmx:sendError", ({ detail }) => {
  if (detail.requestConfig.verb === "post") toast(gettext("The server cannot be reached."));
});
