// @ts-check
// Reading the suggestions a sentence at a time: one key confirms those of a sentence as they show.

import { toast } from "../toast.js";
import { sureness } from "./cards.js";
import { Guard } from "./guard.js";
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
 * @typedef {{key: string, spans: Spans, probability: number | null, doubts?: string[], isSpeech?: boolean}} Suggested
 * @typedef {object} Source
 * @property {Questions} questions
 * @property {(sentence: number) => Suggested[]} openIn The suggested mentions and speech that are neither answered nor skipped.
 * @property {() => boolean} isDraft Whether they are good enough to be read by the sentence, as those from word lists are not.
 * @property {(one: Suggested) => string} offered
 * @property {(one: Suggested) => Command} confirming
 */

/** @param {Suggested[]} open */
const speechLast = (open) => open.toSorted((a, b) => Number(a.isSpeech ?? 0) - Number(b.isSpeech ?? 0));

/** @param {Suggested[]} open */
const weakest = (open) => speechLast(open).toSorted((a, b) => sureness(a) - sureness(b))[0];

/**
 * @param {{text: Text, layer: Layer, selection: Selection, view: View, queue: Queue, recent: {note: (entity: any) => void}}} parts
 * @param {Source} source
 */
export function reading({ text, layer, selection, view, queue, recent }, { questions, openIn, isDraft, offered, confirming }) {
  const button = /** @type {HTMLButtonElement} */ (document.getElementById("confirm-sentence"));
  const guard = new Guard();

  /** @returns {number | undefined} */
  const current = () => (selection.spans ? text.sentencesOf(selection.spans)[0] : undefined);

  /** @param {Suggested} one */
  const beside = ({ spans }) => openIn(text.sentencesOf(spans)[0]).filter(({ probability }) => probability !== null || isDraft());

  /** @param {number} sentence */
  function goOnFrom(sentence) {
    const count = text.sentences.length;
    for (let step = 0; step < count; step++) {
      const open = openIn((sentence + step) % count);
      if (!open.length) continue;
      view.revealSentence((sentence + step) % count);
      return questions.goTo(weakest(open));
    }
    toast(gettext("No suggested mentions are left. Look at any other suggestions and at the checks, and then submit."));
  }

  /** It never confirms a sentence that is out of sight, or that has only just changed. */
  function confirm() {
    const sentence = current();
    if (sentence === undefined) return goOnFrom(text.tokens[view.firstVisible].sentence);
    if (!view.showsSentence(sentence)) return view.revealSentence(sentence);
    if (guard.refuses(sentence)) return;
    const open = openIn(sentence);
    // Speech that was marked first could move an “I” or a “you” away from what is shown.
    const commands = commandsFor(layer, speechLast(open), confirming);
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

  return {
    confirm: () => button.hidden || confirm(),
    begin: () => goOnFrom(0),

    /**
     * Takes in new suggestions, and notices whether they change the sentence that is being read.
     * @param {() => boolean} load Says whether any mention or speech is suggested.
     */
    refresh(load) {
      const sentence = current() ?? -1;
      const shown = () => String(openIn(sentence).map((one) => [one.key, offered(one)]));
      const before = shown();
      button.hidden = !load();
      if (shown() !== before) guard.noteChange(sentence);
      shade();
    },

    /**
     * Gives what comes after an answer: the rest of its sentence, and first what follows it there.
     * @param {Suggested} answered
     */
    after(answered) {
      const open = beside(answered);
      return open.find(({ spans }) => spans[0][0] >= answered.spans[0][0]) ?? open[0];
    },

    /**
     * Gives what is likeliest to need the next fix: in the same sentence, or else in that of `next`.
     * @param {Suggested} fixed
     * @param {Suggested} [next]
     */
    afterFix: (fixed, next) => weakest(beside(fixed)) ?? (next && weakest(beside(next))),
  };
}
