// @ts-check
// The likely actors of a story, each with its names and nouns, and what confirming them does.

import { KINDS } from "./actors.js";
import { newId } from "./dom.js";
import { refusing } from "./proposals.js";

/**
 * @import { Actors, Suggested } from "./actors.js"
 * @import { Text } from "./text.js"
 * @typedef {{words: string, places: Suggested[]}} Name A name or a noun, with the suggestions of it for one actor.
 * @typedef {{type: string | null, names: Name[], mentions: number, dropped: boolean, splitFrom?: Member} & Identity} Member
 * @typedef {{character: string | null, tied: boolean}} Identity Whom an actor is taken for, and whether confirming ties it to them.
 */

const MOST_MEMBERS = 12;
const MOST_NAMES = 4;
const FEWEST_MENTIONS = 3;

/**
 * Says which character some suggestions name most often. One that is sure comes before any that is not.
 * @param {Suggested[]} places
 * @returns {Identity}
 */
function identify(places) {
  const tied = places.some(({ sure }) => sure);
  const naming = Map.groupBy(places.filter(({ character, sure }) => character && (sure || !tied)), ({ character }) => character);
  return { character: [...naming].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? null, tied };
}

/**
 * Puts together the suggestions of each actor, and the actors that are taken for one character.
 * @param {Actors} actors
 */
function grouped(actors) {
  const open = [...actors.byPlace.values()].filter((one) => actors.isOpen(one) && !actors.of(one).entity);
  const known = new Map(Array.from(Map.groupBy(open, (one) => actors.of(one).first), ([first, places]) => [first, identify(places).character]));
  return Map.groupBy(open, (one) => (one.sure && one.character) || known.get(actors.of(one).first) || actors.of(one).first).values();
}

/**
 * Lists the actors that are not in the layer yet: known characters first, and then the most mentioned.
 * A noun that is used only once is left to be read in its sentence.
 * @param {Text} text
 * @param {Actors} actors
 * @returns {Member[]}
 */
export function likelyCast(text, actors) {
  const members = Array.from(grouped(actors), (group) => {
    const identity = identify(group);
    const isKnown = (/** @type {Name} */ { places }) => Number(Boolean(identity.character) && places[0].character === identity.character);
    const named = group.filter(({ guessedKind }) => guessedKind !== "pronoun");
    const all = Array.from(Map.groupBy(named, ({ spans }) => text.wording(spans)), ([words, places]) => ({ words, places }));
    const rank = (/** @type {Name} */ { places }) => KINDS.indexOf(places[0].guessedKind);
    all.sort((a, b) => isKnown(b) - isKnown(a) || b.places.length - a.places.length || rank(a) - rank(b));
    const names = all.filter((name, place) => place === 0 || name.places.length > 1 || isKnown(name)).slice(0, MOST_NAMES);
    return { type: names[0]?.places[0].type, names, mentions: group.length, dropped: false, ...identity };
  });
  const named = members.filter(({ names }) => names.length).sort((a, b) => Number(b.tied) - Number(a.tied) || b.mentions - a.mentions);
  const others = named.filter(({ character, mentions }) => !character && mentions >= FEWEST_MENTIONS);
  return [...named.filter(({ character }) => character), ...others.slice(0, MOST_MEMBERS)];
}

/**
 * @param {Member[]} cast
 * @param {Member} member
 * @param {Name} name
 */
export function splitOff(cast, member, name) {
  member.names.splice(member.names.indexOf(name), 1);
  member.mentions -= name.places.length;
  const [own, left] = [identify(name.places), identify(member.names.flatMap(({ places }) => places))];
  // The tie goes with the name that it rests on, and only one of the two can have it.
  if (own.character === member.character) own.tied = member.tied && left.character !== member.character;
  if (left.character !== member.character) Object.assign(member, left);
  cast.splice(cast.indexOf(member) + 1, 0, { type: name.places[0].type, names: [name], mentions: name.places.length, dropped: false, splitFrom: member, ...own });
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
  if (!into.character || (member.tied && !into.tied)) [into.character, into.tied] = [member.character, member.tied];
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
  const ties = [...ids].flatMap(([{ character, tied }, id]) => (tied ? [{ op: "set_character", entity: `e${id}`, character }] : []));
  const refused = cast.filter(({ dropped }) => dropped).flatMap(({ names }) => names.flatMap(({ places }) => places));
  return [...tags, ...ties, ...splits, ...refused.map(({ spans }) => refusing(spans))];
}
