// @ts-check
// Suggested direct speech, with those who may speak it and hear it. See suggestions.js for what each part is for.

import { formatNodes } from "../i18n.js";
import { alternatives, excerpts, heading, isDoubtful, percent, reasons } from "./cards.js";
import { button, element, hint, row } from "./dom.js";
import { ROLES, suggestedKey } from "./speeches.js";

/**
 * @import { Actor, Candidate, Choice } from "./actors.js"
 * @import { Layer } from "./layer.js"
 * @import { looks } from "./looks.js"
 * @import { proposals } from "./proposals.js"
 * @import { Speeches } from "./speeches.js"
 * @import { Text } from "./text.js"
 * @import { Spans } from "./types.js"
 * @import { View } from "./view.js"
 * @typedef {{spans: Spans, speakers: Candidate[], addressees: Candidate[]}} Item
 * @typedef {Item & {key: string, probability: number | null}} Question
 * @typedef {Omit<Question, "speakers" | "addressees"> & {speakers: Choice[], addressees: Choice[]}} Present
 * @typedef {Actor | {entity: string, first?: undefined}} Who
 * @typedef {{speaker?: Who, addressee?: Who}} Roles
 */

const NOT_SPEECH = "not_speech";

/** @param {Who} [who] */
const idOf = (who) => who?.entity ?? who?.first;

/**
 * Gives the roles once one of them is someone's. Whoever had the other role changes places.
 * @param {Roles} roles
 * @param {"speaker" | "addressee"} role
 * @param {Who} [who]
 * @returns {Roles}
 */
export function withRole(roles, role, who) {
  const other = role === "speaker" ? "addressee" : "speaker";
  const swaps = who && idOf(who) === idOf(roles[other]) && idOf(who) !== idOf(roles[role]);
  return { [role]: who, [other]: roles[swaps ? role : other] };
}

/**
 * @param {{text: Text, layer: Layer, view: View, look: ReturnType<typeof looks>, speeches: Speeches}} parts
 * @param {ReturnType<typeof proposals>} proposed
 * @param {Record<string, (question: Present, place?: number) => void>} answers
 */
export function suggestedSpeech({ text, layer, view, look, speeches }, proposed, answers) {
  /** @type {(question: Present) => {speaker?: Choice, addressee?: Choice}} */
  const rolesOf = ({ speakers: [speaker], addressees: [addressee] }) => ({ speaker, addressee });

  /**
   * An actor who is not in the layer yet is tagged too, at its best name.
   * @param {Spans} spans
   * @param {Roles} roles
   */
  function adding(spans, roles) {
    /** @type {Map<string | undefined, {op: string, id: string}>} */
    const tags = new Map();
    const entityOf = (/** @type {Who | undefined} */ who) => {
      if (!who || who.entity !== null) return who?.entity ?? null;
      if (!tags.has(who.first)) tags.set(who.first, proposed.starting(who));
      return `e${tags.get(who.first)?.id}`;
    };
    const added = { op: "add_speech", ...text.quote(spans), speaker: entityOf(roles.speaker), addressee: entityOf(roles.addressee) };
    return tags.size ? { op: "batch", commands: [...tags.values(), added] } : added;
  }

  /** @type {(question: Present, place?: number) => ReturnType<typeof adding> | false} */
  const accept = (question, place = 0) => (place === 0 || place < question.speakers.length) && adding(question.spans, withRole(rolesOf(question), "speaker", question.speakers[place]));

  /** @param {Present} question */
  function title({ speakers: [speaker], addressees: [addressee] }) {
    const names = { speaker: speaker ? proposed.named(speaker) : "?", addressee: addressee && proposed.named(addressee) };
    if (addressee) return formatNodes(gettext("%(speaker)s speaks to %(addressee)s"), names);
    return speaker ? formatNodes(gettext("%(speaker)s speaks"), names) : [gettext("Someone speaks")];
  }

  return {
    /** @param {Item[]} items */
    questions: (items) =>
      items.filter(({ speakers }) => speakers).map((item) => {
        const [key, probability] = [suggestedKey(item.spans), item.speakers[0]?.probability ?? null];
        return { ...item, key, at: key, isSpeech: true, probability, rank: probability ?? 0 };
      }),

    isOpen: (/** @type {Question} */ { spans }) => !speeches.overlaps(spans) && !layer.isDismissed(NOT_SPEECH, spans),

    /** @type {(question: Question) => Present} */
    now: (question) => ({ ...question, speakers: proposed.actors.among(question.speakers), addressees: proposed.actors.among(question.addressees) }),

    /** @param {Present} question */
    note(question) {
      const { key, spans, speakers: [speaker] } = question;
      const [by, to] = ROLES.map((role) => rolesOf(question)[role]).map((who) => who && proposed.nameOf(who));
      return { key, spans, by, to, hue: speaker && proposed.hueOf(speaker), suggested: true, doubtful: !speaker || isDoubtful(question) };
    },

    offered: (/** @type {Present} */ question) => String(Object.values(rolesOf(question)).map(idOf)),

    pointed: (/** @type {Present} */ { key, speakers: [speaker] }) => [key, speaker && (layer.mentionAt(speaker.match)?.id ?? String(speaker.match))],

    rolesOf,
    adding,
    confirming: accept,

    commands: {
      accept,
      reject: (/** @type {Present} */ { spans }) => ({ op: "dismiss", check: NOT_SPEECH, spans }),
      otherAddressee: (/** @type {Present} */ question) => question.addressees.length > 1 && adding(question.spans, withRole(rolesOf(question), "addressee", question.addressees[1])),
    },

    /** @param {Present} question */
    card(question) {
      const { spans, speakers: [speaker, ...others], addressees: [addressee, second] } = question;
      const other = second && button(null, "⇧'", () => answers.otherAddressee(question));
      other?.prepend(...formatNodes(gettext("Or to %(name)s %(probability)s"), { name: proposed.named(second), probability: percent(second) }));
      const offers = alternatives(others.map((one) => ({ ...one, name: proposed.named(one) })), (/** @type {number} */ place) => answers.accept(question, place));
      offers.append(other ?? "");
      return [
        heading(title(question), question),
        row(
          button(gettext("Accept"), "A", () => answers.accept(question), { className: "button accept" }),
          button(gettext("Not speech"), "R", () => answers.reject(question)),
          button(gettext("Skip"), "K", () => answers.skip(question), { className: "button quiet" }),
        ),
        offers,
        [speaker, addressee].some((who) => who && !who.entity) && hint(gettext("Accepting also tags whoever is not tagged yet.")),
        element("p", { className: "quoted" }, look.words(text.wording(spans))),
        speaker && excerpts({ view, look }, [speaker.match]),
        reasons(speaker?.reasons ?? []),
      ];
    },
  };
}
