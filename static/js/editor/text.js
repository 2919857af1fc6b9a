// The text and its tokens. Offsets count code points, as on the server, and not UTF-16 units.

const LETTERS = new Intl.Segmenter("hi", { granularity: "grapheme" });

/** The start of some words, no longer than `length` and without cutting a conjunct. */
export const firstLetters = (words, length) => words.slice(0, LETTERS.segment(words).containing(length)?.index);

export const lettersOf = (words) => Array.from(LETTERS.segment(words), ({ segment }) => segment);

/** Whether the spans are those of a dropped pronoun. */
export const isZero = (spans) => spans?.length === 1 && spans[0][0] === spans[0][1];

export const overlap = (some, others) => some.some(([start, end]) => others.some(([from, to]) => from < end && start < to));

export class Text {
  constructor({ content, sentences }) {
    this.characters = Array.from(content);
    this.sentences = [];
    this.tokens = [];
    for (const tokens of sentences) {
      const sentence = this.sentences.length;
      this.sentences.push({ first: this.tokens.length, last: this.tokens.length + tokens.length - 1 });
      for (const [start, end] of tokens) this.tokens.push({ start, end, sentence });
    }
  }

  slice(start, end) {
    return this.characters.slice(start, end).join("");
  }

  /** Spans as a command gives them, with their text for the server to check. */
  quote(spans) {
    return { spans, text: spans.map((span) => this.slice(...span)).join(" ") };
  }

  wording(spans) {
    return spans.map(([start, end]) => this.slice(start, end).replace(/\s+/g, " ") || "∅").join(" … ");
  }

  /** How many line breaks come before a sentence. Two start a paragraph, and so does the text. */
  breaksBefore(sentence) {
    const { first } = this.sentences[sentence];
    return first === 0 ? 2 : this.slice(this.tokens[first - 1].end, this.tokens[first].start).split(/\r\n?|\n/).length - 1;
  }

  /** The next token in that direction that is not punctuation, or else this one. */
  wordFrom(token, step) {
    for (let other = token + step; other in this.tokens; other += step) {
      if (!/^\p{P}+$/u.test(this.slice(...this.spanOf(other, other)))) return other;
    }
    return token;
  }

  /** The last token that starts at or before the offset. */
  tokenAt(offset) {
    let [low, high] = [0, this.tokens.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.tokens[middle].start <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The first and the last token that spans reach. */
  tokensOf(spans) {
    const [start, end] = [spans[0][0], spans.at(-1)[1]];
    return [this.tokenAt(start), this.tokenAt(Math.max(start, end - 1))];
  }

  /** The first and the last sentence. */
  sentencesOf(spans) {
    return this.tokensOf(spans).map((token) => this.tokens[token].sentence);
  }

  /** The offset one letter further on or back. A conjunct with its vowel sign is one letter. */
  byLetter(offset, step) {
    const { start, end } = this.tokens[this.tokenAt(step > 0 ? offset : offset - 1)];
    const edges = [start];
    for (const { segment } of LETTERS.segment(this.slice(start, end))) edges.push(edges.at(-1) + [...segment].length);
    return step > 0 ? edges.find((edge) => edge > offset) : edges.findLast((edge) => edge < offset);
  }

  /** The whole words just before and just after some spans. */
  around(spans, reach) {
    const [first, last] = this.tokensOf(spans);
    const [from, to] = [first - reach, last + reach].map((token) => this.tokens[token]);
    return [
      (from ? "…\u00a0" : "") + this.slice(from?.start ?? 0, spans[0][0]),
      this.slice(spans.at(-1)[1], to?.end) + (to ? "\u00a0…" : ""),
    ];
  }

  spanOf(first, last) {
    return [this.tokens[first].start, this.tokens[last].end];
  }
}
