// The reviewer's panel, which the server draws. It is there only in a layer under review.

import { toast } from "../toast.js";
import { speechKey } from "./speeches.js";

/** Returns what opens the form for a dispute. It closes only once the server has the note. */
function disputing() {
  const dialog = document.getElementById("disputing");
  const form = dialog.querySelector("form");
  form.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit();
  });
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful) return;
    form.reset();
    dialog.close();
  });
  return (id, words) => {
    form.elements.mention.value = id;
    form.querySelector("output").textContent = words;
    dialog.showModal();
  };
}

/**
 * Returns what the keys need:
 *   sections  further sections of the list of keys
 *   keys      what accept, reject and skip do while this panel is shown
 *   undo()    true if Ctrl+Z meant something here, and not the last edit
 */
export function verifying({ text, layer, selection, speeches, queue, view, move, panels }) {
  const panel = document.getElementById("review");
  if (!panel) return { sections: {}, keys: {}, undo: () => false };
  const visible = (selector) => (panel.hidden ? null : panel.querySelector(selector));
  const dispute = disputing();
  let entity = ""; // the server goes on from this one
  let following = true;
  let last = null; // selected, so that it can still be disputed once it is removed

  // The panel lists a speech as a mention, whose id is its key.
  const find = (id) => layer.mentions.get(id) ?? speeches.byKey(id);
  const goTo = (id) => find(id) && move[layer.mentions.has(id) ? "to" : "toSpeech"](find(id).spans);
  function selected() {
    const speech = selection.speech && speeches.at(selection.speech);
    return speech ? { id: speechKey(speech), spans: speech.spans } : selection.mention;
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.target === panel) detail.parameters.entity = entity;
  });
  panel.addEventListener("click", ({ target }) => {
    const { select, key, dispute: about, words } = target.closest("button")?.dataset ?? {};
    if (select) goTo(select);
    if (about) dispute(about, words);
    if (key) following = true;
    if (key === "skip") {
      entity = panel.querySelector(".checking").dataset.following;
      htmx.trigger(panel, "refresh");
    }
  });
  panel.addEventListener("htmx:afterSwap", () => {
    entity = panel.querySelector(".checking")?.dataset.entity ?? "";
    view.mark("unchecked", JSON.parse(document.getElementById("unchecked").textContent));
    const ids = panel.hidden ? [] : Array.from(panel.querySelectorAll("[data-select]"), ({ dataset }) => dataset.select);
    view.mark("asked", ids);
    if (following) goTo(ids[0]);
    following = false;
  });
  // A panel that comes after a click must not take the selection away.
  document.getElementById("text").addEventListener("pointerdown", () => (following = false));
  selection.addEventListener("change", () => {
    last = selected() ?? last;
  });

  const confirm = () => (panel.hidden ? panels.open("review") : visible("[data-key=confirm]")?.click());
  const keys = {
    accept() {
      const buttons = [...panel.querySelectorAll("[data-key=one]")];
      (buttons.find(({ value }) => value === selected()?.id) ?? buttons[0])?.click();
    },
    reject() {
      const mention = selected() ?? (last && !find(last.id) && last);
      if (mention) dispute(mention.id, text.wording(mention.spans));
      else toast(gettext("Select the mention to dispute first."));
    },
    skip: () => visible("[data-key=skip]")?.click(),
  };

  return {
    sections: {
      [gettext("Verifying")]: [
        ["V", gettext("Confirm the entity, with all the mentions shown"), { KeyV: confirm }],
        ["A", gettext("Confirm one mention"), {}],
        ["R", gettext("Dispute the mention, or give the reason for your fix"), {}],
        ["K", gettext("Skip to the next entity"), {}],
      ],
    },
    keys,
    /** The panel offers to take a confirmation back while no edit has come after it. */
    undo() {
      if (visible(".htmx-request")) return true; // the offer is about to be for another confirmation
      const offer = !queue.busy && !panel.matches(".htmx-request") && visible("[data-key=back]");
      if (offer) offer.click();
      return Boolean(offer);
    },
  };
}
