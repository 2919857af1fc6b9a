// Draws the text with its mentions. A block is plain text until it comes near the screen, and an
// edit redraws only the sentences that it touched.

import { format, isolated } from "../i18n.js";
import { element } from "./dom.js";
import { later } from "./later.js";
import { drawSentence } from "./sentence.js";
import { ROLES, speechKey } from "./speeches.js";
import { firstLetters } from "./text.js";

const SENTENCES_PER_BLOCK = 12;
const BLOCKS_PER_SECTION = 20;
const CHARACTERS_PER_LINE = 70;
const LINES_PER_SCREEN = 12;
const LONGEST_NAME = 16;

const shortened = (name) => (name.length > LONGEST_NAME ? `${firstLetters(name, LONGEST_NAME - 1)}…` : name);

/** Fires "drawn" when sentences have new elements. */
export class View extends EventTarget {
  /** What is suggested in a sentence, by its index: {spans}, with any `label`, and the `mention` if it is one.
   * Otherwise it has the `actor` that it joins, and may have a `hue` and be `doubtful`. */
  notesIn = (sentence) => [];
  /** The speech that is suggested there, in the form that `speechIn` gives. */
  suggestedSpeechIn = () => [];
  #sentences = [];
  #near = new Set();
  #behind = new Set();
  #blocks = new Map();
  #placed = new Map();
  #pieces = new Map();
  #marks = new Map();
  #marked = null;

  constructor(container, { text, layer, look, speeches }) {
    super();
    Object.assign(this, { container, text, layer, look, speeches });
    let block;
    text.sentences.forEach(({ first, last }, index) => {
      const breaks = text.breaksBefore(index);
      if (breaks || this.#blocks.get(block).length === SENTENCES_PER_BLOCK) {
        block = element("p", { className: breaks > 1 ? "" : "continued" });
        this.#blocks.set(block, []);
      }
      const [from, to] = [text.tokens[first].start, text.tokens[last + 1]?.start ?? text.characters.length];
      const sentence = { index, first, last, from, to, block, root: null, mentions: new Set(), notes: "" };
      this.#sentences.push(sentence);
      this.#blocks.get(block).push(sentence);
    });
    const near = ({ skipped, target }) => {
      if (skipped) return this.#near.delete(target);
      this.#open(target);
      this.#near.add(target);
      this.#redrawNotesIn(target);
    };
    for (const [paragraph, sentences] of this.#blocks) {
      const [from, to] = [sentences[0].from, sentences.at(-1).to];
      paragraph.textContent = text.slice(from, to);
      paragraph.style.setProperty("--lines", this.#linesOf(paragraph));
      paragraph.addEventListener("contentvisibilityautostatechange", near);
    }
    // The browser asks at every frame which blocks are near, but not of those in a far section.
    const blocks = [...this.#blocks.keys()];
    while (blocks.length) {
      const own = blocks.splice(0, BLOCKS_PER_SECTION);
      const section = container.appendChild(element("div", {}, ...own));
      section.style.setProperty("--lines", own.reduce((lines, block) => lines + this.#linesOf(block), 0));
    }
    const renameSpeakers = later(() => this.redrawNotes());
    layer.addEventListener("change", ({ detail }) => {
      this.#update(detail.mentions);
      if (detail.speeches) this.redrawNotes();
      else if (layer.attached("speeches").size) renameSpeakers();
    });
  }

  /** Each has a `key`, `spans`, the names that it is spoken `by` and `to`, and its speaker's `hue`. */
  speechIn(sentence) {
    const { layer, look } = this;
    const marked = this.speeches.in(sentence).map((speech) => {
      const [speaker, addressee] = ROLES.map((role) => layer.entities.get(speech[role]));
      const [by, to] = [speaker, addressee].map((entity) => entity && look.nameOf(entity));
      return { key: speechKey(speech), spans: speech.spans, by, to, hue: speaker && look.hueOf(layer.numberOf(speaker)) };
    });
    return [...marked.reverse(), ...this.suggestedSpeechIn(sentence)];
  }

  #linesOf(block) {
    const sentences = this.#blocks.get(block);
    return Math.ceil((sentences.at(-1).to - sentences[0].from) / CHARACTERS_PER_LINE);
  }

  /** A block a frame, so that no key waits long. Far blocks catch up when they come near. */
  redrawNotes() {
    const idle = !this.#behind.size;
    this.#behind = this.#behind.union(this.#near);
    if (idle) this.#catchUp();
  }

  #catchUp() {
    for (const block of this.#behind) {
      if (this.#redrawNotesIn(block)) return requestAnimationFrame(() => setTimeout(() => this.#catchUp()));
      this.#behind.delete(block);
    }
  }

  /** Whether any had changed. */
  #redrawNotesIn(block) {
    const changed = this.#blocks.get(block).filter(({ index, notes }) => JSON.stringify([this.notesIn(index), this.speechIn(index)]) !== notes);
    if (changed.length) this.#redraw(changed);
    return changed.length > 0;
  }

  /** Puts a class on these mentions and on no others, and keeps it there through redraws.
   * A proposed mention goes by its spans, as a string. */
  mark(name, ids) {
    const [before, marked] = [this.#marks.get(name) ?? new Set(), new Set(ids)];
    this.#marks.set(name, marked);
    for (const id of before.symmetricDifference(marked)) {
      for (const piece of this.#piecesOf(id)) piece.classList.toggle(name, marked.has(id));
    }
  }

  /** A range of the page for a span, if it is drawn. Highlighting one never breaks a conjunct. */
  rangeOf([start, end]) {
    const [from, to] = [this.#locate(start, start), this.#locate(Math.max(start, end - 1), end)];
    if (!from || !to) return null;
    return new StaticRange({ startContainer: from[0], startOffset: from[1], endContainer: to[0], endOffset: to[1] });
  }

  #locate(within, offset) {
    const { root } = this.#sentences[this.text.tokens[this.text.tokenAt(within)].sentence];
    const leaves = [...(root?.querySelectorAll("[data-start]") ?? [])];
    const leaf = leaves.findLast(({ dataset }) => dataset.start <= within);
    return leaf && [leaf.firstChild, Math.min(leaf.firstChild.length, this.text.slice(Number(leaf.dataset.start), offset).length)];
  }

  #wordOf(token) {
    const sentence = this.#sentences[this.text.tokens[token].sentence];
    this.#open(sentence.block);
    return sentence.root.querySelector(`[data-token="${token}"]`);
  }

  reveal(spans, block = "nearest") {
    this.#wordOf(this.text.tokensOf(spans)[0]).scrollIntoView({ block });
  }

  /** Its end comes into view last, and then its start, which wins if it is taller than the screen. */
  revealSentence(index) {
    const { first, last } = this.#sentences[index];
    for (const token of [last, first]) this.#wordOf(token).scrollIntoView({ block: "nearest" });
  }

  /** Whether all of it is on the screen, or else enough to fill a third of that. */
  showsSentence(index) {
    const { first, last } = this.#sentences[index];
    const [{ top }, { bottom }] = [first, last].map((token) => this.#wordOf(token).getBoundingClientRect());
    const frame = this.container.parentElement.getBoundingClientRect();
    const visible = Math.min(bottom, frame.bottom) - Math.max(top, frame.top);
    return visible >= Math.min(bottom - top - 1, frame.height / 3);
  }

  markSentence(index) {
    this.#marked?.classList.remove("current");
    this.#marked = this.#sentences[index]?.root;
    this.#marked?.classList.add("current");
  }

  /** The token under this one, or over it for a step of -1. On the last line it is the same one. */
  tokenUnder(token, step) {
    const place = (other) => {
      const { left, width, bottom, height } = this.#wordOf(other).getBoundingClientRect();
      return { token: other, middle: left + width / 2, bottom, height };
    };
    const sameLine = (one, other) => Math.abs(one.bottom - other.bottom) < one.height / 2;
    const here = place(token);
    const line = [];
    for (let other = token + step; other in this.text.tokens; other += step) {
      const there = place(other);
      if (line.length && !sameLine(line[0], there)) break;
      if (line.length || !sameLine(here, there)) line.push(there);
    }
    const distance = ({ middle }) => Math.abs(middle - here.middle);
    return line.sort((a, b) => distance(a) - distance(b))[0]?.token ?? token;
  }

  isOnFirstScreen(token) {
    return this.text.tokens[token].start < LINES_PER_SCREEN * CHARACTERS_PER_LINE;
  }

  /** Before the browser has said which blocks are near. */
  openFirstScreen() {
    for (const [block, [{ first }]] of this.#blocks) if (this.isOnFirstScreen(first)) this.#open(block);
  }

  /** The first token that is on the screen. */
  get firstVisible() {
    const { top } = this.container.parentElement.getBoundingClientRect();
    return this.#sentences.find(({ root }) => root?.getBoundingClientRect().top >= top)?.first ?? 0;
  }

  #open(block) {
    const sentences = this.#blocks.get(block);
    if (sentences[0].root) return;
    for (const sentence of sentences) sentence.root = element("span");
    block.replaceChildren(...sentences.map(({ root }) => root));
    this.#redraw(sentences);
  }

  #piecesOf(id) {
    return (this.#pieces.get(id) ?? []).filter((piece) => piece.isConnected);
  }

  #update(ids) {
    const touched = new Set();
    for (const id of ids) {
      const [was, mention] = [this.#placed.get(id) ?? [], this.layer.mentions.get(id)];
      const [first, last] = mention ? this.text.sentencesOf(mention.spans) : [0, -1];
      const now = this.#sentences.slice(first, last + 1);
      for (const sentence of was) sentence.mentions.delete(id);
      for (const sentence of now) sentence.mentions.add(id);
      for (const sentence of [...was, ...now]) if (sentence.root) touched.add(sentence);
      this.#placed.set(id, now);
    }
    if (touched.size) this.#redraw(touched);
  }

  #redraw(sentences) {
    for (const sentence of sentences) {
      const [notes, speeches] = [this.notesIn(sentence.index), this.speechIn(sentence.index)];
      sentence.notes = JSON.stringify([notes, speeches]);
      drawSentence(this, sentence, notes, (mention) => this.#piece(mention, notes.find((note) => (note.mention ?? String(note.spans)) === mention.id)), speeches, (speech) => this.#sign(speech));
    }
    this.dispatchEvent(new Event("drawn"));
  }

  #piece(mention, note) {
    const entity = this.layer.entityOf(mention);
    const piece = element("span", { className: entity ? "mention" : "proposed", dataset: { id: mention.id } });
    if (entity) this.look.colour(piece, entity).dataset.actor = entity.id;
    else {
      piece.style.setProperty("--hue", note.hue ?? 0);
      piece.style.setProperty("--chroma", Number(note.hue !== undefined));
      piece.dataset.actor = note.actor;
      piece.classList.toggle("doubtful", note.doubtful);
    }
    piece.classList.toggle("canonical", entity?.canonical === mention.id && !piece.classList.contains("alone"));
    piece.classList.toggle("remarked", Boolean(mention.note || mention.unsure));
    if (mention.note) piece.title = mention.note;
    piece.classList.toggle("suggested", Boolean(entity && note));
    return this.#register(mention.id, piece);
  }

  #sign({ key, spans, by = "?", to, hue, suggested = false, doubtful = false }) {
    const title = to ? format(gettext("%(speaker)s speaks to %(addressee)s"), { speaker: by, addressee: to }) : format(gettext("%(speaker)s speaks"), { speaker: by });
    const roles = [by, to].filter(Boolean).map(shortened).map(isolated).join(this.container.dir === "rtl" ? " ← " : " → ");
    const sign = element("span", { className: "speaker", title, dataset: { roles, spans: JSON.stringify(spans) } });
    sign.style.setProperty("--hue", hue ?? 0);
    for (const [name, wanted] of Object.entries({ alone: hue === undefined, suggested, doubtful })) sign.classList.toggle(name, wanted);
    return this.#register(key, sign);
  }

  #register(id, piece) {
    for (const [name, marked] of this.#marks) piece.classList.toggle(name, marked.has(id));
    this.#pieces.set(id, [...this.#piecesOf(id), piece]);
    return piece;
  }
}
