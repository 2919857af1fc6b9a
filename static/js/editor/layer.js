// The layer as the person sees it: what the server has confirmed, and their edits on top.

import { attachmentsOf, keyOf } from "./delta.js";

export const readingOrder = (a, b) =>
  a.spans[0][0] - b.spans[0][0] || b.spans.at(-1)[1] - a.spans.at(-1)[1];

export const inverse = ({ before, after }) => ({ before: after, after: before });

/** `announce` fires "change" with the ids of the mentions and entities that changed since the last,
 * and whether any speech did, if there was a change, and then "announced". */
export class Layer extends EventTarget {
  mentions = new Map();
  entities = new Map();
  /** By entity id. A number, and so a colour, is never given to another entity. */
  numbers = new Map();
  /** For each kind, its records by their `keyOf`. */
  attachments = new Map();
  /** Counts the deltas that were applied, for whatever is worked out from the layer. */
  changes = 0;
  #apart = null;
  #dismissed = null;
  #chains = new Map();
  #bySpans = new Map();
  #was = { mentions: new Map(), entities: new Map(), speeches: new Map() };

  /** Takes a whole state from the server in place of what is here. */
  reset(state) {
    const kinds = [["mentions", this.mentions], ["entities", this.entities], ...this.attachments];
    this.apply({ before: Object.fromEntries(kinds.map(([kind, records]) => [kind, [...records.values()]])), after: state });
  }

  apply({ before, after }) {
    for (const { id } of [...before.entities, ...after.entities]) this.#remember(id);
    for (const { id, entity } of [...before.mentions, ...after.mentions]) {
      this.#remember(entity);
      if (!this.#was.mentions.has(id)) this.#was.mentions.set(id, this.#placeOf(id));
    }
    for (const key of [before, after].flatMap(({ speeches = [] }) => speeches.map(keyOf))) {
      if (!this.#was.speeches.has(key)) this.#was.speeches.set(key, this.attached("speeches").has(key));
    }
    for (const { id } of before.entities) this.entities.delete(id);
    for (const entity of after.entities) {
      if (!this.numbers.has(entity.id)) this.numbers.set(entity.id, this.numbers.size + 1);
      this.entities.set(entity.id, entity);
    }
    for (const { id, entity, spans } of before.mentions) {
      this.mentions.delete(id);
      this.#bySpans.delete(String(spans));
      this.#chains.get(entity).delete(id);
    }
    for (const mention of after.mentions) {
      this.mentions.set(mention.id, mention);
      this.#bySpans.set(String(mention.spans), mention);
      this.#chains.set(mention.entity, this.idsIn(mention.entity).add(mention.id));
    }
    for (const [kind, records] of attachmentsOf(before)) for (const record of records) this.attached(kind).delete(keyOf(record));
    for (const [kind, records] of attachmentsOf(after)) {
      const held = this.attached(kind);
      for (const record of records) held.set(keyOf(record), record);
    }
    this.#apart = this.#dismissed = null;
    this.changes++;
  }

  #remember(id) {
    if (!this.#was.entities.has(id)) this.#was.entities.set(id, this.#lookOf(id));
  }

  #placeOf(id) {
    const { spans, entity, note, unsure, attributes } = this.mentions.get(id) ?? {};
    return { entity, whole: `${spans} ${entity} ${note || ""} ${unsure || ""} ${Object.entries(attributes ?? {})}` };
  }

  /** What the mentions of an entity show of it. */
  #lookOf(id) {
    const entity = this.entities.get(id) ?? {};
    const { base, spans } = this.mentions.get(entity.canonical) ?? {};
    // The server's base form is news only where it has cut an ending off.
    const cut = base && [...base].length !== spans.at(-1)[1] - spans[0][0] ? base : "";
    return `${keyOf(entity)} ${cut} ${this.idsIn(id).size === 1}`;
  }

  announce() {
    const { mentions, entities, speeches, sizes } = this.#was;
    this.#was = { mentions: new Map(), entities: new Map(), speeches: new Map(), sizes: String(Array.from(this.attachments.values(), ({ size }) => size)) };
    const moved = [...mentions.keys()].filter((id) => mentions.get(id).whole !== this.#placeOf(id).whole);
    const restyled = [...entities.keys()].filter((id) => entities.get(id) !== this.#lookOf(id));
    const homes = moved.flatMap((id) => [mentions.get(id).entity, this.#placeOf(id).entity]);
    const detail = {
      mentions: new Set([...moved, ...restyled.flatMap((id) => [...this.idsIn(id)])]),
      entities: new Set([...restyled, ...homes]),
      speeches: [...speeches].some(([key, held]) => this.attached("speeches").has(key) !== held),
    };
    // Most answers from the server only confirm what is already shown.
    if (detail.entities.size || detail.speeches || sizes !== this.#was.sizes) this.dispatchEvent(new CustomEvent("change", { detail }));
    this.dispatchEvent(new Event("announced"));
  }

  attached(kind) {
    if (!this.attachments.has(kind)) this.attachments.set(kind, new Map());
    return this.attachments.get(kind);
  }

  get rejections() {
    return this.attached("rejections");
  }

  mentionAt(spans) {
    return this.#bySpans.get(String(spans));
  }

  entityOf(mention) {
    return this.entities.get(mention?.entity);
  }

  idsIn(entityId) {
    return this.#chains.get(entityId) ?? new Set();
  }

  mentionsOf(entity) {
    return Array.from(this.idsIn(entity.id), (id) => this.mentions.get(id)).sort(readingOrder);
  }

  numberOf(entity) {
    return this.numbers.get(entity.id);
  }

  isDismissed(check, spans) {
    this.#dismissed ??= new Set(Array.from(this.attached("dismissals").values(), (one) => `${one.check} ${one.spans}`));
    return this.#dismissed.has(`${check} ${spans}`);
  }

  /** Whether two entities could be linked, as far as types and rejections go. */
  linkable(later, earlier) {
    if (later === earlier || (later.type && earlier.type && later.type !== earlier.type)) return false;
    const refused = (this.#apart ??= this.#entitiesApart()).get(later.id);
    return !refused?.has(earlier.id) && !refused?.has(null);
  }

  /** For each entity, those that it is kept from. Null stands for all earlier ones. */
  #entitiesApart() {
    const apart = new Map();
    const keep = (one, other) => apart.set(one, (apart.get(one) ?? new Set()).add(other));
    for (const { mention, other } of this.rejections.values()) {
      const [own, theirs] = [this.mentions.get(mention)?.entity, other && this.mentions.get(other)?.entity];
      keep(own, theirs);
      if (theirs) keep(theirs, own);
    }
    return apart;
  }
}
