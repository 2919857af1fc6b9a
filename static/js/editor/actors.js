// @ts-check
// Who a suggested mention is taken to be, as the layer stands. Each points to one other mention.
// Following those leads to an entity of the layer, or to a suggestion that would start one.

import { isLikely } from "./cards.js";

/**
 * @import { Layer } from "./layer.js"
 * @import { Speeches } from "./speeches.js"
 * @import { Spans } from "./types.js"
 * @typedef {{mention: string | null, spans: Spans, probability: number | null, reasons: string[], byRole?: boolean}} Candidate
 * @typedef {{key: string, spans: Spans, type: string | null, guessedKind: string, probability: number | null, candidates: Candidate[], role?: "speaker" | "addressee" | null, character?: string | null, sure?: boolean}} Suggested
 * @typedef {{entity: string, spans: Spans, first?: undefined} | {entity: null, spans: Spans, type: string | null, guessedKind: string, first: string}} Actor
 *   One that is not in the layer yet has the `spans` of its best name so far, and the key of its `first` mention.
 * @typedef {Candidate & Actor & {match: Spans, direct: boolean}} Choice
 *   `match` is the mention that the suggestion points to. It is `direct` if that is tagged.
 */

export const KINDS = ["name", "generic", "pronoun"];

export class Actors {
  /** @type {Map<string, Suggested>} */
  byPlace = new Map();
  /** @type {Map<string, Actor>} */
  #known = new Map();
  /** @type {Map<string | null, string>} The entity that each mention was in when the suggestions came. */
  #wasIn = new Map();
  #asOf = -1;

  /**
   * @param {{layer: Layer, speeches: Speeches}} parts
   * @param {{tagged: (key: string) => {spans: Spans, entity: string} | undefined, isOpen: (one: Suggested) => boolean}} state
   */
  constructor({ layer, speeches }, { tagged, isOpen }) {
    this.layer = layer;
    this.speeches = speeches;
    this.tagged = tagged;
    this.isOpen = isOpen;
  }

  /** @param {Suggested[]} suggested */
  load(suggested) {
    this.byPlace = new Map(suggested.map((one) => [one.key, one]));
    this.#wasIn = new Map(Array.from(this.layer.mentions.values(), ({ id, entity }) => [id, entity]));
    this.#asOf = -1;
  }

  /**
   * Gives the actors that it may be, best first, and says whether it `joins` the first or is new.
   * @param {Suggested} one
   */
  choices(one) {
    const actors = this.among(this.#candidates(one));
    return { actors, joins: actors.length > 0 && isOffered(one, actors[0]) };
  }

  /**
   * Gives the actors that candidates lead to, each by its best one.
   * @param {Candidate[]} candidates
   */
  among(candidates) {
    const all = candidates.flatMap((candidate) => this.#choice(candidate) ?? []);
    return Array.from(Map.groupBy(all, ({ entity, first }) => entity ?? first).values(), ([best]) => best);
  }

  /**
   * In marked speech, "I" is its speaker and "you" its addressee, whatever was suggested before it was marked.
   * @param {Suggested} one
   * @returns {Candidate[]}
   */
  #candidates(one) {
    const { role, spans, candidates } = one;
    const entity = role && this.layer.entities.get(this.speeches.around(spans)?.[role]);
    if (!entity) return candidates;
    const best = candidates.find((candidate) => this.#pointedTo(candidate));
    if (best && isOffered(one, best) && this.#choice(best)?.entity === entity.id) return candidates;
    const reason = role === "speaker" ? gettext("This is who speaks here.") : gettext("This is who is spoken to here.");
    return [{ mention: entity.canonical, spans: this.layer.mentions.get(entity.canonical).spans, probability: null, reasons: [reason], byRole: true }, ...candidates];
  }

  /**
   * @param {Suggested} one
   * @returns {Actor}
   */
  of(one) {
    if (this.#asOf !== this.layer.changes) [this.#known, this.#asOf] = [new Map(), this.layer.changes];
    let actor = this.#known.get(one.key);
    if (!actor) {
      const own = { entity: null, spans: one.spans, type: one.type, guessedKind: one.guessedKind, first: one.key };
      const best = this.#candidates(one).find((candidate) => this.#pointedTo(candidate));
      const joined = best && isOffered(one, best) && this.#choice(best);
      if (!joined) actor = own;
      else if (joined.entity !== null) actor = { entity: joined.entity, spans: joined.spans };
      else {
        const namesBetter = KINDS.indexOf(one.guessedKind) < KINDS.indexOf(joined.guessedKind);
        const { spans, type, guessedKind } = namesBetter ? one : joined;
        actor = { entity: null, spans, type, guessedKind, first: joined.first };
      }
      this.#known.set(one.key, actor);
    }
    return actor;
  }

  /**
   * A mention that has been removed since still leads to its entity.
   * @param {Candidate} candidate
   */
  #pointedTo({ mention, spans }) {
    const { mentions, entities } = this.layer;
    const suggested = this.byPlace.get(String(spans));
    const found = mentions.get(mention) ?? this.tagged(String(spans)) ?? (suggested && this.isOpen(suggested) && suggested);
    return found || mentions.get(entities.get(this.#wasIn.get(mention))?.canonical);
  }

  /**
   * @param {Candidate} candidate
   * @returns {Choice | undefined}
   */
  #choice(candidate) {
    const other = this.#pointedTo(candidate);
    if (!other) return undefined;
    const direct = "entity" in other;
    return { ...candidate, ...(direct ? { entity: other.entity, spans: other.spans } : this.of(other)), match: other.spans, direct };
  }
}

/**
 * The shipped model gives a mention the probability of its best answer.
 * @param {Suggested} one
 * @param {Candidate} best
 */
const isOffered = (one, best) => isLikely(best) || best.probability === one.probability;
