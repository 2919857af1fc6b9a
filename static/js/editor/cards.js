// Pieces of the card that shows a suggestion.

import { format, formatNodes } from "../i18n.js";
import { button, element, row } from "./dom.js";

/** A baseline gives no probability, and is sure of what it suggests. */
export const chance = ({ probability }) => probability ?? 1;

/** From here on, a candidate is the answer that is offered, and its name stands in the text. */
export const isLikely = (candidate) => chance(candidate) >= 0.5;

/** For ordering suggestions. One with no probability is as sure as can be, unless it has doubts. */
export const sureness = (suggestion) => suggestion.probability ?? Number(!suggestion.doubts?.length);

export const isDoubtful = (suggestion) => sureness(suggestion) < 0.7;

export const percent = ({ probability }) => (probability === null ? "" : `${Math.min(99, Math.round(100 * probability))}%`);

export const heading = (children, suggestion) =>
  element("header", {}, element("h3", {}, ...children), percent(suggestion) && element("span", { className: "probability", title: gettext("The probability that this is right") }, percent(suggestion)));

/** The second and the third candidate, each with a `name`. */
export function alternatives(candidates, accept) {
  const offer = (candidate, index) => {
    const made = button(null, `⇧${"AS"[index]}`, () => accept(index + 1), { title: candidate.reasons.join(" ") });
    made.prepend(...formatNodes(gettext("Or %(name)s %(probability)s"), { name: candidate.name, probability: percent(candidate) }));
    return made;
  };
  return row(...candidates.slice(0, 2).map(offer));
}

export function excerpts({ view, look }, places) {
  const item = (spans) => element("li", {}, element("button", { onclick: () => view.reveal(spans) }, look.excerpt(spans, 5)));
  return element("ul", { className: "excerpts" }, ...places.map(item));
}

export const reasons = (given, doubts = []) =>
  element("ul", { className: "reasons" },
    ...given.map((reason) => element("li", {}, reason)),
    ...doubts.map((doubt) => element("li", { className: "doubt" }, format(gettext("Against: %(doubt)s"), { doubt }))),
  );
