// @ts-check
// Connects the queue of edits to the browser: its storage, its other tabs and the page's indicator.

import { format } from "../i18n.js";
import { toast } from "../toast.js";
import { debounced, newId } from "./dom.js";
import { holdPanelsFor } from "./later.js";
import { Queue } from "./queue.js";

/**
 * @import { Api } from "./api.js"
 * @import { Layer } from "./layer.js"
 * @import { Outbox } from "./outbox.js"
 */

const RETRY_MS = 1500;
// By then another tab's edit is saved, unless it is held up.
const TAKE_UP_AFTER_MS = 500;

/**
 * @param {{api: Api, layer: Layer, outbox: Outbox, state: object, identity: string, indicator: HTMLElement}} parts
 * @returns {Queue}
 */
export function connectQueue({ api, layer, outbox, state, identity, indicator }) {
  const otherTabs = new BroadcastChannel(identity);
  const queue = new Queue({
    layer,
    state,
    outbox,
    request: api.request.bind(api),
    pause: () => new Promise((resume) => setTimeout(resume, RETRY_MS)),
    broadcast: otherTabs.postMessage.bind(otherTabs),
    tell: toast,
    newId,
  });
  otherTabs.onmessage = ({ data }) => queue.receive(data);
  addEventListener("storage", debounced(() => queue.resume(), () => TAKE_UP_AFTER_MS));
  addEventListener("beforeunload", (event) => outbox.overflowing && event.preventDefault());
  // A page that comes back from the browser's cache may be older than the layer.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  queue.addEventListener("outdated", () => location.reload());
  queue.addEventListener("status", () => {
    const { obstacle, busy, size } = queue;
    if (busy && indicator.dataset.state === "saved") holdPanelsFor(queue.drained);
    indicator.dataset.state = obstacle ? "failing" : busy ? "saving" : "saved";
    indicator.textContent = obstacle ? explain(obstacle, size) : busy ? gettext("Saving…") : gettext("Saved");
  });
  return queue;
}

/**
 * @param {{status: number, detail: string}} obstacle
 * @param {number} count
 */
function explain({ status, detail }, count) {
  /** @type {Record<number, string>} */
  const reasons = {
    0: gettext("The server is not answering."),
    401: gettext("Log in again in another tab."),
    404: gettext("Your access to this layer has ended. Ask the project’s manager."),
  };
  const kept = ngettext("Not saved yet: this browser is keeping %(count)s edit.", "Not saved yet: this browser is keeping %(count)s edits.", count);
  return [count && format(kept, { count }), reasons[status] ?? detail].filter(Boolean).join(" ");
}
