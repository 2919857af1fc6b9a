// Draws one sentence: its words, inside the mentions and the proposed mentions that cover them.

import { hasRightToLeft } from "../i18n.js";
import { element } from "./dom.js";
import { labelsOf } from "./labels.js";
import { isZero } from "./text.js";

/** A name gives its direction to the whole label, though a Latin tag comes before it. */
const directed = (label) => (hasRightToLeft(label) ? `\u200f${label}` : label);

/** `label` stands over the word, and names the actor that it may be. */
function characters(text, start, end, label, spoken) {
  const token = text.tokenAt(start);
  if (start >= text.tokens[token].end) return text.slice(start, end);
  const word = element("span", { className: spoken ? "word spoken" : "word", dataset: { start, token, ...(label && { suggested: directed(label.words) }) } }, text.slice(start, end));
  if (label) word.style.setProperty("--label-size", `${label.size}em`);
  return word;
}

const remarks = ({ note, unsure }) => (unsure ? "?" : "") + (note ? "*" : "");

/**
 * Walks from one boundary to the next. Spans that cross are closed and opened again.
 * `pieceFor(mention)` makes an empty element for a part of a mention. A proposed one has no entity.
 * `signFor(speech)` makes what stands before a speech.
 */
export function drawSentence({ text, layer, look }, { first, last, from, to, root, mentions }, notes, pieceFor, speeches, signFor) {
  const labelAt = labelsOf(text, notes.filter(({ spans }) => !isZero(spans)), to);
  const proposed = notes.filter(({ mention }) => !mention).map(({ spans }) => ({ id: String(spans), spans }));
  const spans = [...Array.from(mentions, (id) => layer.mentions.get(id)), ...proposed]
    .flatMap((mention) => mention.spans.map(([start, end]) => ({ mention, start, end })))
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const spoken = speeches.flatMap((speech) => speech.spans);
  const edges = [...text.tokens.slice(first, last + 1), ...spans].flatMap(({ start, end }) => [start, end]).concat(...spoken);
  const cuts = [...new Set([from, to, ...edges])].filter((at) => from <= at && at <= to).sort((a, b) => a - b);
  const label = ({ mention, end }) => look.label(layer.entityOf(mention)) + (end < mention.spans.at(-1)[1] ? "…" : "") + remarks(mention);

  root.replaceChildren();
  const open = [];
  const parent = () => open.at(-1)?.piece ?? root;
  cuts.forEach((start, position) => {
    const end = cuts[position + 1];
    const covering = spans.filter((span) => span.start <= start && start < span.end && end);
    while (open.some(({ span }, depth) => span !== covering[depth])) {
      const { span, piece } = open.pop();
      if (span.end === start && span.mention.entity) piece.dataset.label = label(span);
    }
    for (const speech of speeches) if (speech.spans[0][0] === start && end) parent().append(signFor(speech));
    for (const span of spans) {
      if (span.start === start && span.end === start && (end || to === text.characters.length)) {
        const piece = parent().appendChild(pieceFor(span.mention));
        piece.classList.add("zero");
        const suggested = notes.find(({ mention }) => mention === span.mention.id)?.label; // it has no word to stand over
        piece.dataset.label = suggested ? `→ ${suggested}?${remarks(span.mention)}` : label(span);
      }
    }
    for (const span of covering.slice(open.length)) {
      open.at(-1)?.piece.classList.add("outer");
      open.push({ span, piece: parent().appendChild(pieceFor(span.mention)) });
    }
    if (end) parent().append(characters(text, start, end, labelAt.get(start), spoken.some(([opening, closing]) => opening <= start && start < closing)));
  });
}
