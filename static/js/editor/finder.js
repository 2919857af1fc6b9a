// How well an entity fits what a person has typed: its number, its words or its type.

import { fold, skeleton, spokenSkeleton } from "./spelling.js";

export class EntityFinder {
  #known = new Map();

  constructor({ text, layer, look }) {
    Object.assign(this, { text, layer, look });
  }

  /** Call it when an entity has changed. */
  forget(id) {
    this.#known.delete(id);
  }

  nameOf(entity) {
    return this.#about(entity).name;
  }

  /** 0 for no fit. A word of its name beats a word of another mention, which beats part of one. */
  score(entity, query) {
    if (/^[^\s\d]*\d+$/.test(query)) return Number(this.layer.numberOf(entity) === Number(query.replace(/\D+/, "")));
    const about = this.#about(entity);
    about.wordings ??= [...new Set(this.layer.mentionsOf(entity).map(({ spans }) => fold(this.text.wording(spans))))].join(" ");
    const fit = (form) => {
      const [wanted, name, all] = [query, fold(about.name), about.wordings].map((words) => ` ${form(words)}`);
      if (name.includes(wanted)) return name === wanted ? 5 : 4;
      return all.includes(wanted) ? 3 : 0;
    };
    const best = /^[a-z ]+$/.test(query) && skeleton(query) ? Math.max(fit(skeleton), fit(spokenSkeleton)) : fit(fold);
    if (best) return best;
    return `${fold(about.name)} ${about.wordings}`.includes(query) ? 2 : Number(fold(this.look.typeOf(entity)).startsWith(query));
  }

  #about(entity) {
    if (!this.#known.has(entity.id)) this.#known.set(entity.id, { name: this.look.nameOf(entity) });
    return this.#known.get(entity.id);
  }
}
