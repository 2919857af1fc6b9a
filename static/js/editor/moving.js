// Ways of getting about the text. Each brings the new selection into view.

import { readingOrder } from "./layer.js";
import { isZero } from "./text.js";

export function moving({ text, layer, selection, view }) {
  const revealing = (move) => (...parameters) => {
    move(...parameters);
    if (selection.words) view.reveal([text.spanOf(selection.words[1], selection.words[1])]);
  };
  const edge = (step) => selection.words?.at(step > 0 ? -1 : 0);

  /** Of things with spans, the nearest after the selection, or before it. */
  function nearest(things, step) {
    const here = { spans: selection.spans };
    let best;
    for (const thing of things) {
      const onward = !here.spans || step * readingOrder(thing, here) > 0;
      if (onward && (!best || step * readingOrder(thing, best) < 0)) best = thing;
    }
    return best;
  }

  return {
    nearest,
    toWord: revealing((step) => selection.selectWords(selection.words ? text.wordFrom(edge(step) - Number(step > 0 && Boolean(selection.speech || isZero(selection.spans))), step) : view.firstVisible)),
    extend: revealing((step) => selection.extendBy(step)),
    toLine: revealing((step) => selection.selectWords(selection.words ? view.tokenUnder(edge(step), step) : view.firstVisible)),
    toSentence: revealing((step) => {
      const sentence = text.sentences[text.tokens[edge(step)]?.sentence + step];
      if (sentence || !selection.words) selection.selectWords(sentence?.first ?? view.firstVisible);
    }),
    toMention: revealing((step) => {
      const next = nearest(layer.mentions.values(), step);
      if (next) selection.selectMention(next);
    }),
    /** Round an entity's mentions, starting from the selection. */
    through: revealing((entity, step = 1) => {
      const mentions = entity ? layer.mentionsOf(entity) : [];
      const next = nearest(mentions, step) ?? mentions.at(step > 0 ? 0 : -1);
      if (next) selection.selectMention(next);
    }),
    to: revealing((spans) => selection.select(spans)),
    toSpeech: revealing((spans) => selection.selectSpeech(spans)),
  };
}
