// @ts-check
// The likely actors of a story, each with its names and nouns, and what confirming them does.

import { KINDS } from "./actors.js";
import { newId } from "./dom.js";
import { refusing } from "./proposals.js";

/**
 * @import { Actors, Suggested } from "./actors.js"
 * @import { Text } from "./text.js"
 * @typedef {{words: string, places: Suggested[]}} Name A name or a noun, with the suggestions of it for one actor.
 * @typedef {{type: string | null, names: Name[], mentions: number, dropped: boolean, splitFrom?: Member}} Member
 */

const MOST_MEMBERS = 12;
const MOST_NAMES = 4;
const FEWEST_MENTIONS = 3;

/**
 * Lists the actors that are not in the layer yet, the most mentioned first.
 * A noun that is used only once is left to be read in its sentence.
 * @param {Text} text
 * @param {Actors} actors
 * @returns {Member[]}
 */
export function likelyCast(text, actors) {
  const open = [...actors.byPlace.values()].filter((one) => actors.isOpen(one) && !actors.of(one).entity);
  const members = Array.from(Map.groupBy(open, (one) => actors.of(one).first).values(), (group) => {
    const named = group.filter(({ guessedKind }) => guessedKind !== "pronoun");
    const all = Array.from(Map.groupBy(named, ({ spans }) => text.wording(spans)), ([words, places]) => ({ words, places }));
    const rank = (/** @type {Name} */ { places }) => KINDS.indexOf(places[0].guessedKind);
    all.sort((a, b) => b.places.length - a.places.length || rank(a) - rank(b));
    const names = all.filter(({ places }, place) => place === 0 || places.length > 1).slice(0, MOST_NAMES);
    return { type: names[0]?.places[0].type, names, mentions: group.length, dropped: false };
  });
  const likely = members.filter(({ names, mentions }) => names.length && mentions >= FEWEST_MENTIONS);
  return likely.sort((a, b) => b.mentions - a.mentions).slice(0, MOST_MEMBERS);
}

/**
 * @param {Member[]} cast
 * @param {Member} member
 * @param {Name} name
 */
export function splitOff(cast, member, name) {
  member.names.splice(member.names.indexOf(name), 1);
  member.mentions -= name.places.length;
  cast.splice(cast.indexOf(member) + 1, 0, { type: name.places[0].type, names: [name], mentions: name.places.length, dropped: false, splitFrom: member });
}

/**
 * @param {Member[]} cast
 * @param {Member} member
 * @param {Member} into
 */
export function merge(cast, member, into) {
  cast.splice(cast.indexOf(member), 1);
  into.names.push(...member.names);
  into.mentions += member.mentions;
}

/**
 * Tags each name once, at the place that was shown with it. The names of a dropped actor are refused.
 * @param {Text} text
 * @param {Member[]} cast
 */
export function confirmation(text, cast) {
  const ids = new Map(cast.filter(({ dropped }) => !dropped).map((member) => [member, newId()]));
  const tags = [...ids].flatMap(([{ type, names }, id]) =>
    names.map(({ places }, place) => ({ op: "add_mention", ...text.quote(places[0].spans), ...(place ? { entity: `e${id}` } : { id, type }) })),
  );
  const splits = [...ids].flatMap(([{ splitFrom }, mention]) => (splitFrom && ids.has(splitFrom) ? [{ op: "reject", mention, antecedent: ids.get(splitFrom) }] : []));
  const refused = cast.filter(({ dropped }) => dropped).flatMap(({ names }) => names.flatMap(({ places }) => places));
  return [...tags, ...splits, ...refused.map(({ spans }) => refusing(spans))];
}
