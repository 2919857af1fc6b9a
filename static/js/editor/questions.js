// A panel's queue of things to answer: suggestions, or problems that the checks found.

import { debounced, element, hint } from "./dom.js";
import { later } from "./later.js";

const SHOWN = 2;
const RECOUNT_AFTER_MS = 150;

/** How long a person must pause before questions are fetched again: longer, where that costs more. */
export const pauseFor = (layer) => 400 + 0.4 * layer.mentions.size;

/**
 * Each question has a `key` and `spans`, and may say that it `isSpeech`. `source` says the rest:
 *   isOpen(q)      whether it still needs an answer
 *   now(q)         what is left of it, if edits can change that
 *   held()         the one that the person is working on, if the selection does not tell
 *   count(qs)      what the panel's tab says of the open ones, if not their number
 *   card(q)        its contents
 *   point(q)       shows in the text what the first one is about
 *   underline(qs)  shows in the text where they all are
 *   empty()        what to say when there are none
 *
 * There can be thousands, so an edit looks only at the few on show. The rest are counted later.
 */
export class Questions {
  #all = [];
  #placeOf = new Map();
  #placeAt = new Map();
  #inReadingOrder = true;
  #skipped = new Set();
  #ledTo = null;
  #cards = new Map();
  #drawSoon = later(() => this.#draw());
  #recountSoon = debounced(later(() => this.#recount()), () => RECOUNT_AFTER_MS);

  constructor(panel, { layer, selection, move }, source) {
    Object.assign(this, { panel, selection, move, source: { now: (question) => question, held() {}, count: (open) => open.length, ...source } });
    layer.addEventListener("change", () => this.#changed());
    selection.addEventListener("change", this.#drawSoon);
    panel.addEventListener("toggled", () => {
      if (panel.hidden) this.source.point();
      this.#draw();
      this.#recountSoon();
    });
  }

  load(questions, { inReadingOrder = true } = {}) {
    [this.#all, this.#inReadingOrder] = [questions, inReadingOrder];
    [this.#placeOf, this.#placeAt] = [new Map(), new Map()];
    questions.forEach((question, place) => {
      this.#placeOf.set(question.key, place);
      this.#placeAt.set((question.at ??= String(question.spans)), place);
    });
    this.#recount();
    this.#drawSoon();
  }

  /** The one at the selection, or else the next that has not been skipped. */
  get current() {
    return this.#shown()[0];
  }

  #shown() {
    const { spans } = this.selection;
    const here = this.#placeOf.get(this.source.held()?.key) ?? this.#placeAt.get(String(spans));
    if (here !== undefined) return this.#following(here, SHOWN, this.#all[here].key);
    return this.#following(spans && this.#inReadingOrder ? this.#firstReaching(spans[0][0]) : 0, SHOWN);
  }

  /** The place of the question that an offset is in, or else of the next. */
  #firstReaching(offset) {
    let [low, high] = [0, this.#all.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      const { spans, isSpeech } = this.#all[middle];
      if ((isSpeech ? spans[0][0] : spans.at(-1)[1]) > offset) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** Open questions from a place on, round to the start. Skipped ones return when no other is left. */
  #following(place, count, evenIfSkipped) {
    const found = [];
    for (let step = 0; step < this.#all.length && found.length < count; step++) {
      const question = this.#all[(place + step) % this.#all.length];
      const wanted = question.key === evenIfSkipped || !this.#skipped.has(question.key);
      if (wanted && this.source.isOpen(question)) found.push(this.source.now(question));
    }
    if (found.length || !this.#skipped.size) return found;
    this.#skipped.clear();
    return this.#following(place, count);
  }

  /** Does something with a question, and moves on to what `after(question, next)` gives, or else to the next. */
  answer(question, action, after) {
    if (!question) return;
    const followed = question.key === this.current?.key;
    action(question);
    this.#changed();
    const [next] = this.#following(this.#placeOf.get(question.key) ?? 0, 1);
    if (followed) this.goTo((this.#inReadingOrder && after?.(question, next)) || next);
  }

  goTo(question) {
    this.#ledTo = question?.key;
    if (question) this.move[question.isSpeech ? "toSpeech" : "to"](question.spans);
  }

  /** Whether the queue brought the person here, and they did not come by themselves. */
  hasLedTo({ key }) {
    return !this.panel.hidden && key === this.#ledTo;
  }

  isSkipped({ key }) {
    return this.#skipped.has(key);
  }

  skip(question, after) {
    this.answer(question, ({ key }) => this.#skipped.add(key), after);
  }

  /** Selects the next one in the text, or the one before. */
  jump(step) {
    const open = this.#all.filter(this.source.isOpen);
    this.goTo(this.move.nearest(open, step) ?? open.at(step > 0 ? 0 : -1));
  }

  #changed() {
    this.#drawSoon();
    if (!this.panel.hidden) this.#recountSoon();
  }

  #recount() {
    const open = this.#all.filter(this.source.isOpen);
    const counter = document.querySelector(`[aria-controls=${this.panel.id}] .count`);
    const count = String(this.source.count(open) || "");
    if (counter.textContent !== count) counter.textContent = count;
    this.source.underline(open);
  }

  /** A card that has not changed stays in the page, where it is already laid out. */
  #draw() {
    if (this.panel.hidden) return;
    const shown = this.#shown();
    this.source.point(shown[0]);
    const container = this.panel.querySelector(".cards");
    const focused = [...container.querySelectorAll("button")].indexOf(document.activeElement);
    const card = (question) => {
      const made = element("article", { className: "question" }, ...this.source.card(question));
      const look = JSON.stringify({ ...question, kind: made.textContent });
      return [look, this.#cards.get(look) ?? made];
    };
    this.#cards = new Map(shown.map(card));
    const wanted = shown.length ? [...this.#cards.values()] : [hint(this.source.empty())];
    for (const child of [...container.children]) if (!wanted.includes(child)) child.remove();
    wanted.forEach((child, place) => container.children[place] === child || container.insertBefore(child, container.children[place]));
    container.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  }
}
