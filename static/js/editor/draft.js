// @ts-check
// The working copy that a predicted command changes. It keeps the rules of coref/editing/draft.py,
// and holds only what differs from the layer.

import { keyOf } from "./delta.js";
import { readingOrder } from "./layer.js";

/**
 * @import { Layer } from "./layer.js"
 * @import { Annotation, Attachment, Delta, Entity, Mention, Rejection, Spans, Speech } from "./types.js"
 */

// A mention that is not saved yet has no kind. Most are names or noun phrases.
const CANONICAL_ORDER = ["name", null, "generic", "pronoun"];

/** The server is going to refuse the command. */
export class Refusal extends Error {}

/** @type {(condition: unknown) => asserts condition} */
export const refuseUnless = (condition) => {
  if (!condition) throw new Refusal();
};

/** @param {Mention[]} mentions */
export const defaultCanonical = (mentions) =>
  mentions.reduce((best, other) => {
    const order = CANONICAL_ORDER.indexOf(other.kind) - CANONICAL_ORDER.indexOf(best.kind) || readingOrder(other, best);
    return order < 0 ? other : best;
  });

/** @type {(layer: Layer) => Map<string, Speech>} */
const speechesOf = (layer) => new Map(Array.from(layer.attached("speeches").values(), (one) => [one.id, one]));

export class Draft {
  /** @type {Map<string, Map<string, Attachment>>} The new attachments of each kind, by their `keyOf`. */
  #attached = new Map();
  /** @type {Map<string, Mention | null>} Null stands for a removed one. */
  #mentions = new Map();
  /** @type {Map<string, Entity>} */
  #entities = new Map();
  /** @type {Map<string, Set<string>>} The mentions of each entity that has gained or lost one. */
  #chains = new Map();
  /** @type {Map<string, boolean>} Whether spans are tagged, where that has changed. */
  #tagged = new Map();
  /** @type {Map<string, boolean>} Whether a person chose an entity's canonical mention. */
  #chosen = new Map();
  /** @type {Map<string, Speech> | undefined} All of them, once a command has asked for any. */
  #speeches;

  /** @param {Layer} layer */
  constructor(layer) {
    this.layer = layer;
  }

  /** @type {(id: string) => Mention | null | undefined} */
  findMention = (id) => (this.#mentions.has(id) ? this.#mentions.get(id) : this.layer.mentions.get(id));

  /** @type {(id: string) => Entity | undefined} */
  findEntity = (id) => this.#entities.get(id) ?? this.layer.entities.get(id);

  /** @param {string} id */
  mention(id) {
    const found = this.findMention(id);
    refuseUnless(found);
    return found;
  }

  /** @param {string} id */
  entity(id) {
    const found = this.findEntity(id);
    refuseUnless(found);
    return found;
  }

  /** @param {string} mention */
  entityOf(mention) {
    return this.entity(this.mention(mention).entity);
  }

  get speeches() {
    return (this.#speeches ??= speechesOf(this.layer));
  }

  /** @param {string} id */
  speech(id) {
    const found = this.speeches.get(id);
    refuseUnless(found);
    return found;
  }

  /** @param {Speech} speech */
  putSpeech(speech) {
    for (const id of [speech.speaker, speech.addressee]) if (id) this.entity(id);
    this.speeches.set(speech.id, speech);
  }

  /**
   * Gives an entity's roles in speech to another, or to nobody.
   * @param {string} from
   * @param {string | null} to
   */
  #passRoles(from, to) {
    for (const one of this.speeches.values()) {
      const [speaker, addressee] = [one.speaker, one.addressee].map((id) => (id === from ? to : id));
      if (speaker !== one.speaker || addressee !== one.addressee) this.speeches.set(one.id, { ...one, speaker, addressee });
    }
  }

  /** @param {Spans} spans */
  isTagged(spans) {
    return this.#tagged.get(String(spans)) ?? Boolean(this.layer.mentionAt(spans));
  }

  /** @param {Entity} entity */
  start(entity) {
    refuseUnless(!this.findEntity(entity.id));
    this.#entities.set(entity.id, entity);
  }

  /** @type {(id: string, fields: Partial<Entity>) => void} */
  update = (id, fields) => void this.#entities.set(id, { ...this.entity(id), ...fields });

  /**
   * @param {string} kind
   * @param {Attachment} record
   */
  attach(kind, record) {
    this.#attached.set(kind, (this.#attached.get(kind) ?? new Map()).set(keyOf(record), record));
  }

  /** @param {string} id */
  remove(id) {
    const { entity, spans } = this.mention(id);
    this.#chain(entity).delete(id);
    this.#tagged.set(String(spans), false);
    this.#mentions.set(id, null);
  }

  /** @param {Mention} mention */
  put(mention) {
    if (this.findMention(mention.id)) this.remove(mention.id);
    this.#chain(mention.entity).add(mention.id);
    this.#tagged.set(String(mention.spans), true);
    this.#mentions.set(mention.id, mention);
  }

  /** @param {Mention} mention */
  chooseCanonical({ id, entity }) {
    this.update(entity, { canonical: id });
    this.#chosen.set(entity, true);
  }

  /**
   * Makes the mention canonical if it is a better default than the present one.
   * @param {Mention} mention
   */
  offerCanonical(mention, overName = false) {
    const present = this.#replaceable(mention.entity, overName);
    if (present) this.update(mention.entity, { canonical: defaultCanonical([present, mention]).id });
  }

  /**
   * The canonical mention, unless it is a name or a person chose it.
   * @param {string} entity
   * @param {boolean} overName
   */
  #replaceable(entity, overName) {
    const present = this.findMention(this.entity(entity).canonical);
    return present?.entity === entity && (present.kind !== "name" || overName) && !this.#isChosen(entity) ? present : null;
  }

  /** @param {string} id */
  #isChosen(id) {
    const entity = this.layer.entities.get(id);
    if (entity && !this.#chosen.has(id)) this.#chosen.set(id, entity.canonical !== defaultCanonical(this.layer.mentionsOf(entity)).id);
    return this.#chosen.get(id);
  }

  /**
   * An entity that loses all its mentions in this way has become part of the target.
   * @param {string[]} ids
   * @param {string} target
   */
  move(ids, target, overName = false) {
    const moved = ids.map((id) => this.mention(id));
    for (const mention of moved) this.put({ ...mention, entity: target });
    for (const { id, entity } of moved) {
      if (this.#chain(entity).size) {
        this.offerCanonical(this.mention(id));
      } else if (id === this.entity(entity).canonical) {
        if (this.#isChosen(entity) && this.#replaceable(target, overName)) this.chooseCanonical(this.mention(id));
        this.offerCanonical(this.mention(id), overName);
      }
    }
    for (const id of new Set(moved.map(({ entity }) => entity))) {
      if (this.#chain(id).size) continue;
      const [source, { type, members, name, character, attributes }] = [this.entity(id), this.entity(target)];
      this.update(target, {
        type: type ?? source.type,
        members: [...members, ...source.members],
        name: name ?? source.name,
        character: character ?? source.character,
        attributes: { ...source.attributes, ...attributes },
      });
      this.#passRoles(id, target);
      for (const plural of this.#pluralsWith(id)) {
        this.update(plural.id, { members: plural.members.map((member) => (member === id ? target : member)) });
      }
    }
  }

  /**
   * @param {Entity} source
   * @param {Entity} target
   */
  merge(source, target) {
    this.move([...this.#chain(source.id)], target.id, this.#chain(target.id).size === 1);
  }

  /**
   * Whether the mentions are linked in the way that the rejection forbids.
   * @param {Rejection} rejection
   */
  contradicts({ mention, other }) {
    const own = this.findMention(mention);
    if (!own) return false;
    const chain = this.#chain(own.entity);
    return other ? chain.has(other) : [...chain].some((id) => readingOrder(this.mention(id), own) < 0);
  }

  /**
   * Drops empty entities and overruled attachments, and replaces lost canonical mentions.
   * @returns {Delta}
   */
  finish() {
    const gone = new Set([...this.#chains.keys()].filter((id) => !this.#chain(id).size));
    const plurals = [...gone].flatMap((id) => this.#pluralsWith(id)).map(({ id }) => id);
    /** @type {Map<string, Entity | null>} */
    const entities = new Map();
    for (const id of new Set([...this.#chains.keys(), ...this.#entities.keys(), ...plurals])) {
      entities.set(id, gone.has(id) ? null : this.#repair(this.entity(id), gone));
    }
    const [mentionsBefore, mentionsAfter] = changes(this.layer.mentions, this.#mentions);
    const [entitiesBefore, entitiesAfter] = changes(this.layer.entities, entities);
    /** @type {Annotation} */
    const before = { mentions: mentionsBefore, entities: entitiesBefore };
    /** @type {Annotation} */
    const after = { mentions: mentionsAfter, entities: entitiesAfter };
    for (const id of gone) this.#passRoles(id, null);
    for (const [kind, held] of this.layer.attachments) {
      if (kind === "speeches") continue;
      const added = [...(this.#attached.get(kind) ?? [])].filter(([key]) => !held.has(key));
      before[kind] = [...held.values()].filter((record) => this.#overrules(kind, record));
      after[kind] = added.map(([, record]) => record).filter((record) => !this.#overrules(kind, record));
    }
    if (this.#speeches) {
      const old = speechesOf(this.layer);
      const removed = new Map(Array.from(old.keys(), (id) => [id, null]));
      [before.speeches, after.speeches] = changes(old, new Map([...removed, ...this.#speeches]));
    }
    return { before, after };
  }

  /**
   * Says whether an attachment names a removed mention, or is a rejection of a link that is made.
   * @param {string} kind
   * @param {Attachment} record
   */
  #overrules(kind, record) {
    if (Object.values(record).some((value) => this.#mentions.get(value) === null)) return true;
    const { mention, other } = record;
    return kind === "rejections" && this.#chains.has(this.mention(mention).entity) && this.contradicts({ mention, other });
  }

  /** @type {(entity: Entity, gone: Set<string>) => Entity} */
  #repair = (entity, gone) => {
    const chain = this.#chain(entity.id);
    return {
      ...entity,
      canonical: chain.has(entity.canonical) ? entity.canonical : defaultCanonical([...chain].map((id) => this.mention(id))).id,
      members: [...new Set(entity.members)].filter((id) => id !== entity.id && !gone.has(id)),
    };
  };

  /** @param {string} entity */
  #chain(entity) {
    const chain = this.#chains.get(entity) ?? new Set(this.layer.idsIn(entity));
    this.#chains.set(entity, chain);
    return chain;
  }

  /** @type {(member: string) => Entity[]} */
  #pluralsWith = (member) => {
    const unchanged = [...this.layer.entities.values()].filter(({ id, members }) => members.length && !this.#entities.has(id));
    return [...unchanged, ...this.#entities.values()].filter(({ members }) => members.includes(member));
  };
}

/**
 * The records that differ, as they were and as they are.
 * @template T
 * @param {Map<string, T>} old
 * @param {Map<string, T | null>} touched
 * @returns {T[][]}
 */
function changes(old, touched) {
  const ids = [...touched.keys()].filter((id) => old.get(id) !== touched.get(id) && keyOf(old.get(id) ?? {}) !== keyOf(touched.get(id) ?? {}));
  return [old, touched].map((records) => ids.flatMap((id) => records.get(id) ?? []));
}
