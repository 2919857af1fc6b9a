// "Accept all above": many suggestions as one step.

import { format } from "../i18n.js";
import { commandsFor } from "./steps.js";

const MOST_AT_ONCE = 5000;

export function offerAcceptingAll({ layer, queue }, inReadingOrder) {
  const dialog = document.getElementById("accept-all");
  const { percent, unscored, total, accept } = dialog.querySelector("form").elements;

  function commands() {
    const limits = { least: percent.value / 100, unscored: unscored.checked };
    return commandsFor(layer, inReadingOrder(), (question, found) => {
      const { kind } = question;
      return found < MOST_AT_ONCE && kind.isOpen(question) && kind.above(kind.now(question), limits);
    });
  }

  function count() {
    const found = commands();
    const tags = found.filter(({ op }) => op === "add_mention").length;
    const links = found.filter(({ op, entity }) => op === "link" || entity).length;
    const tagged = tags ? format(ngettext("That tags %(tags)s new mention.", "That tags %(tags)s new mentions.", tags), { tags }) : "";
    total.value = [tagged, format(ngettext("That makes %(links)s link.", "That makes %(links)s links.", links), { links })].join(" ").trim();
    accept.disabled = !found.length;
    unscored.closest("p").hidden = !inReadingOrder().some(({ probability }) => probability === null);
    percent.closest("p").hidden = Boolean(document.querySelector("#resolver .untested"));
  }

  dialog.addEventListener("input", count);
  dialog.addEventListener("toggle", () => dialog.open && count());
  dialog.addEventListener("submit", () => {
    const found = commands();
    if (found.length) queue.send({ op: "batch", commands: found }, "suggestion");
  });
}
