// @ts-check
// A panel's or a dialog's request must see every edit made before it, so it waits for the queue.
// Until it is sent, closing its dialog cancels it. So does any change that the person has not seen.

import { toast } from "../toast.js";
import { hint } from "./dom.js";

/**
 * @import { Queue } from "./queue.js"
 * @typedef {{verb: string, elt: HTMLElement, triggeringEvent?: SubmitEvent, issueRequest: (confirmed: true) => void}} Asked
 */

/** @type {<T>(name: string, listener: (detail: T, event: Event) => void) => void} */
const listen = (name, listener) => document.addEventListener(`htmx:${name}`, (event) => listener(/** @type {CustomEvent} */ (event).detail, event));

/** @param {{queue: Queue}} parts */
export function deferRequests({ queue }) {
  /** @type {Map<HTMLElement, Asked>} */
  const deferred = new Map();
  const notice = Object.assign(hint(gettext("This waits until your edits are saved. Closing this box cancels it.")), { role: "status" });

  /** @param {(element: HTMLElement) => unknown} chosen */
  function take(chosen) {
    const taken = [...deferred.values()].filter(({ elt }) => chosen(elt));
    for (const { elt } of taken) {
      deferred.delete(elt);
      if (elt.contains(notice)) notice.remove();
    }
    return taken;
  }

  listen("confirm", (/** @type {Asked} */ asked, event) => {
    if (!queue.busy || asked.verb !== "post") return;
    event.preventDefault();
    deferred.set(asked.elt, asked);
    if (asked.elt.closest("dialog")) asked.elt.append(notice);
  });
  listen("configRequest", (/** @type {{parameters: {version: number}}} */ { parameters }) => {
    parameters.version = queue.version;
  });
  // The event "close" comes a task later, and the queue could be idle before it.
  document.addEventListener("beforetoggle", ({ target }) => take((element) => element.closest("dialog") === target), { capture: true });
  queue.addEventListener("diverged", () => {
    if (!take((element) => !element.hidden).length) return;
    toast(gettext("The layer changed while that was waiting, so it was not sent. Look at the layer, and then do it again."));
  });
  queue.addEventListener("idle", () => {
    for (const { elt, triggeringEvent, issueRequest } of take(() => true)) {
      // htmx forgets which button was pressed once it loses the focus.
      if (!elt.isConnected) toast(gettext("The panel changed while that was waiting. Do it again."));
      else if (triggeringEvent?.submitter) triggeringEvent.submitter.click();
      else issueRequest(true);
    }
  });

  // A request that has left cannot be called back, so its dialog does not offer that.
  for (const [name, sent] of Object.entries({ beforeSend: true, afterRequest: false })) {
    listen(name, (/** @type {Asked} */ { elt }) => {
      const dialog = elt.closest("dialog");
      dialog?.setAttribute("closedby", sent ? "none" : "closerequest");
      for (const button of dialog?.querySelectorAll("button") ?? []) button.disabled = sent;
    });
  }
}
