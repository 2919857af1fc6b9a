// @ts-check
// A key that comes just after a refresh was meant for what was shown before.

import { toast } from "../toast.js";

const TIME_TO_READ_MS = 400;

export const sayChanged = () => toast(gettext("That suggestion has just changed, so look again."));

/** Holds back an answer to whatever changed last, until there has been time to read it. */
export class Guard {
  /** @type {string | number | undefined} */
  #subject;
  #until = 0;

  /** @param {string | number} [subject] */
  noteChange(subject) {
    [this.#subject, this.#until] = [subject, performance.now() + TIME_TO_READ_MS];
  }

  /**
   * Says whether an answer comes too soon, and then tells the person so.
   * @param {string | number} [subject]
   */
  refuses(subject) {
    const tooSoon = subject === this.#subject && performance.now() < this.#until;
    if (tooSoon) sayChanged();
    return tooSoon;
  }
}
