// What is selected: some spans, and the mention that has exactly those spans, if any.

import { isZero } from "./text.js";

export class Selection extends EventTarget {
  /** Mentions that are marked, to be moved or removed together. */
  marked = new Set();
  /** The spans of a speech, marked or suggested, if that is what is selected. */
  speech = null;
  #held = []; // the finished parts of a discontinuous selection
  #span = null;
  #anchor = 0;
  #mentionId = null;

  constructor(text, layer) {
    super();
    Object.assign(this, { text, layer });
    layer.addEventListener("change", () => {
      for (const id of this.marked) if (!layer.mentions.has(id)) this.marked.delete(id);
      if (this.speech) return this.#changed();
      const followed = layer.mentions.get(this.#mentionId) ?? layer.mentionAt(this.spans);
      if (followed && String(followed.spans) === String(this.#held)) this.#changed(); // its next part is yet to come
      else if (followed) this.selectMention(followed);
      else if (isZero(this.spans)) this.selectWords(this.words[0]);
      else this.selectSpan(this.#span);
    });
  }

  get spans() {
    if (this.speech) return this.speech;
    if (this.mention) return this.mention.spans;
    const separate = ([start, end]) => !this.#span || end <= this.#span[0] || start >= this.#span[1];
    const parts = [...this.#held.filter(separate), this.#span].filter(Boolean).sort(([a], [b]) => a - b);
    return parts.length ? parts : null;
  }

  /** The first and the last token of the part that the arrow keys move. */
  get words() {
    return this.#span && this.text.tokensOf([this.#span]);
  }

  get mention() {
    return this.layer.mentions.get(this.#mentionId);
  }

  get entity() {
    return this.layer.entityOf(this.mention);
  }

  /** The marked mentions, or else the selected one. */
  get targets() {
    return this.marked.size ? [...this.marked] : this.mention ? [this.mention.id] : [];
  }

  selectSpan(span) {
    [this.#span, this.speech] = [span, null];
    this.#mentionId = null;
    this.#mentionId = this.layer.mentionAt(this.spans)?.id;
    this.#changed();
  }

  selectWords(anchor, focus = anchor) {
    const inText = (token) => Math.max(0, Math.min(token, this.text.tokens.length - 1));
    this.#anchor = inText(anchor);
    this.selectSpan(this.text.spanOf(...[this.#anchor, inText(focus)].sort((a, b) => a - b)));
  }

  select(spans) {
    this.#held = spans.slice(0, -1);
    [this.#anchor] = this.text.tokensOf(spans.slice(-1));
    this.selectSpan(spans.at(-1));
  }

  selectMention(mention) {
    const span = [mention.spans[0][0], mention.spans.at(-1)[1]];
    if (String(span) !== String(this.#span)) [this.#anchor] = this.text.tokensOf([span]);
    [this.#held, this.#span, this.#mentionId, this.speech] = [[], span, mention.id, null];
    this.#changed();
  }

  /** The arrow keys go on from its first word. */
  selectSpeech(spans) {
    [this.#anchor] = this.text.tokensOf(spans);
    [this.#held, this.#span, this.#mentionId, this.speech] = [[], this.text.spanOf(this.#anchor, this.#anchor), null, spans];
    this.#changed();
  }

  extendTo(token) {
    this.selectWords(this.#span ? this.#anchor : token, token);
  }

  extendBy(step) {
    const [first, last] = this.words ?? [0, -step];
    this.extendTo((first === this.#anchor ? last : first) + step);
  }

  /** Keeps what is selected, so that the next selection is a further part of it. */
  hold() {
    this.#held = (!this.speech && !isZero(this.spans) && this.spans) || [];
    this.#changed();
  }

  /** Whether the next words that are selected will be a further part. */
  get holding() {
    return this.#held.length > 0;
  }

  /** Lets go of all the parts but the last. */
  release() {
    this.#held = [];
    this.selectSpan(this.#span);
  }

  toggleMark(id) {
    if (!this.marked.delete(id)) this.marked.add(id);
    this.#changed();
  }

  unmark() {
    this.marked.clear();
    this.#changed();
  }

  clear() {
    this.#held = [];
    this.marked.clear();
    this.selectSpan(null);
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
