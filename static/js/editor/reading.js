// @ts-check
// Reading the suggestions a sentence at a time: one key confirms those of a sentence as they show.

import { toast } from "../toast.js";
import { isDoubtful } from "./cards.js";
import { later } from "./later.js";
import { commandsFor } from "./steps.js";
import { report } from "./tour.js";

/**
 * @import { Layer } from "./layer.js"
 * @import { Questions } from "./questions.js"
 * @import { Queue } from "./queue.js"
 * @import { Selection } from "./selection.js"
 * @import { Text } from "./text.js"
 * @import { View } from "./view.js"
 * @import { Command, Spans } from "./types.js"
 * @typedef {{key: string, spans: Spans, probability: number | null}} Suggested
 * @typedef {object} Source
 * @property {Questions} questions
 * @property {(sentence: number) => Suggested[]} openIn The suggested mentions that are neither answered nor skipped.
 * @property {(one: Suggested) => string} offered
 * @property {(one: Suggested) => Command} confirming
 */

// A key that comes this soon after a refresh was meant for what was shown before.
export const TIME_TO_READ_MS = 400;

/**
 * @param {{text: Text, layer: Layer, selection: Selection, view: View, queue: Queue, recent: {note: (entity: any) => void}}} parts
 * @param {Source} source
 */
export function reading({ text, layer, selection, view, queue, recent }, { questions, openIn, offered, confirming }) {
  const button = /** @type {HTMLButtonElement} */ (document.getElementById("confirm-sentence"));
  let changed = { sentence: -1, until: 0 };

  /** @returns {number | undefined} */
  const current = () => (selection.spans ? text.sentencesOf(selection.spans)[0] : undefined);

  /** @param {number} sentence */
  function goOnFrom(sentence) {
    const count = text.sentences.length;
    for (let step = 0; step < count; step++) {
      const open = openIn((sentence + step) % count);
      if (!open.length) continue;
      const [weakest] = open.toSorted((a, b) => (a.probability ?? 1) - (b.probability ?? 1));
      view.revealSentence((sentence + step) % count);
      return questions.goTo(isDoubtful(weakest) ? weakest : open[0]);
    }
    toast(gettext("No suggested mentions are left."));
  }

  /** It never confirms a sentence that is out of sight, or that has only just changed. */
  function confirm() {
    const sentence = current();
    if (sentence === undefined) return goOnFrom(text.tokens[view.firstVisible].sentence);
    if (!view.showsSentence(sentence)) return view.revealSentence(sentence);
    if (changed.sentence === sentence && performance.now() < changed.until) return toast(gettext("That suggestion has just changed, so look again."));
    const open = openIn(sentence);
    const commands = commandsFor(layer, open, confirming);
    if (commands.length) {
      queue.send({ op: "batch", commands }, "sentence");
      for (const { spans } of open) recent.note(layer.entityOf(layer.mentionAt(spans)));
      report("sentence");
    }
    goOnFrom(sentence + 1);
  }

  const shade = later(() => view.markSentence(button.hidden ? undefined : current()));
  selection.addEventListener("change", shade);
  button.addEventListener("click", confirm);
  // A button that was clicked would otherwise take the next Enter. A form's must keep the focus,
  // or htmx forgets its value.
  document.addEventListener("click", ({ target, detail }) => {
    const clicked = /** @type {Element} */ (target).closest("button:not(dialog *, form *)");
    if (detail && clicked && clicked === document.activeElement) document.getElementById("text")?.focus({ preventScroll: true });
  });

  return {
    confirm: () => button.hidden || confirm(),
    begin: () => goOnFrom(0),

    /**
     * Takes in new suggestions, and notices whether they change the sentence that is being read.
     * @param {() => boolean} load Says whether any mention is suggested.
     */
    refresh(load) {
      const sentence = current() ?? -1;
      const shown = () => String(openIn(sentence).map((one) => [one.key, offered(one)]));
      const before = shown();
      button.hidden = !load();
      if (shown() !== before) changed = { sentence, until: performance.now() + TIME_TO_READ_MS };
      shade();
    },

    /**
     * Gives what comes after an answer: the rest of its sentence, and first what follows it there.
     * @param {Suggested} answered
     */
    after({ spans }) {
      const open = openIn(text.sentencesOf(spans)[0]).filter(({ probability }) => probability !== null);
      return open.find((one) => one.spans[0][0] >= spans[0][0]) ?? open[0];
    },
  };
}
