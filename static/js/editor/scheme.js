// @ts-check
// A project's entity types and attributes, and the characters that its entities can be tied to.

import { lettersOf } from "./text.js";

/**
 * @typedef {{name: string, label: string, key: string, colour: string, like: string | null, retired: boolean}} Type
 * @typedef {{name: string, of: "entity" | "mention", form: "choice" | "yes_no" | "text", choices: string[], retired: boolean}} Attribute
 * @typedef {{key: string, merged: string[], name: string, type: string | null, description: string}} Character
 */

/** @type {Record<string, string>} */
const PAPER_TYPES = { PERSON: gettext("Person"), LOCATION: gettext("Location"), ORGANIZATION: gettext("Organization") };

export class Scheme {
  /** @type {Map<string, string>} */
  #initials = new Map();
  #types;
  #characters;

  /** @param {{scheme: {types: Type[], attributes: Attribute[]}, characters: Character[], speakers: boolean, droppedPronouns: boolean}} data */
  constructor({ scheme, characters, speakers, droppedPronouns }) {
    const types = scheme.types.map((type) => ({ ...type, label: PAPER_TYPES[type.label] ?? type.label, stored: type.label }));
    this.#types = new Map(types.map((type) => [type.name, type]));
    this.#characters = new Map(characters.flatMap((one) => [one.key, ...one.merged].map((key) => [key, one])));
    /** Those that can be chosen. */
    this.types = types.filter(({ retired }) => !retired);
    this.attributes = scheme.attributes;
    this.characters = characters;
    this.speakers = speakers;
    this.droppedPronouns = droppedPronouns;
    for (const { name } of this.types) this.initial(name);
  }

  /** @param {string | null | undefined} name */
  offers(name) {
    return this.types.some((type) => type.name === name);
  }

  /** @param {string} name */
  isInPaper(name) {
    return this.#types.get(name)?.like === name;
  }

  /**
   * A type that came by import has only its name.
   * @param {string} name
   */
  label(name) {
    return this.#types.get(name)?.label ?? name;
  }

  /**
   * Gives the `dataset` of an element that stands for a type.
   * @param {string | null} name
   */
  colouring(name) {
    const colour = name && this.#types.get(name)?.colour;
    return colour ? { colour } : {};
  }

  /**
   * Gives the fewest first letters of a type's label that no other type goes by. They are not translated, so they stay like the keys.
   * @param {string} name
   */
  initial(name) {
    if (!this.#initials.has(name)) {
      const [first = "#", ...rest] = lettersOf((this.#types.get(name)?.stored ?? name).replace(/[^\p{L}\p{M}]/gu, "").toLowerCase());
      const taken = new Set(this.#initials.values());
      let initial = first.toUpperCase();
      while (taken.has(initial)) initial += rest.shift() ?? "′";
      this.#initials.set(name, initial);
    }
    return this.#initials.get(name);
  }

  /**
   * Gives the character that a tie stands for. One that is not listed has only the name in its key.
   * @param {string} key
   * @returns {Character}
   */
  character(key) {
    return this.#characters.get(key) ?? { key, merged: [], name: key.replace(/(?<=.)#[^#]*$/, ""), type: null, description: "" };
  }
}
