// @ts-check
// What undo and redo would do, as far as this page knows.

import { inverse } from "./layer.js";

/**
 * @import { Command, Delta, Operation } from "./types.js"
 * @typedef {"undo" | "redo"} Direction
 * @typedef {Delta & {key: string}} Step An edit, by its key, with the change that it first made.
 * @typedef {{steps: Step[], more: boolean}} Steps The nearest is first. `more` says that the server has further ones.
 */

/** @type {(op: string) => op is Direction} */
export const isDirection = (op) => op === "undo" || op === "redo";

/** A value: `after` gives a new one. */
export class History {
  /** @param {Record<Direction, Steps>} known */
  constructor({ undo, redo }) {
    this.undo = undo;
    this.redo = redo;
  }

  /** @param {string} key */
  has(key) {
    return [this.undo, this.redo].some(({ steps }) => steps.some((step) => step.key === key));
  }

  /**
   * What an undo or a redo changes, or null if its target is not the next.
   * @param {Command & {op: Direction}} command
   * @returns {Delta | null}
   */
  deltaOf({ op, target }) {
    const [next] = this[op].steps;
    if (!next || next.key !== target) return null;
    return op === "undo" ? inverse(next) : next;
  }

  /**
   * The history once an operation has made a change.
   * @param {Operation} operation
   * @param {Delta} delta
   */
  after({ key, command: { op, target = key } }, delta) {
    const { before, after } = op === "undo" ? inverse(delta) : delta;
    /** @type {(list: Steps) => Steps} */
    const pushed = ({ steps, more }) => ({ steps: [{ key: target, before, after }, ...steps], more });
    /** @type {(list: Steps) => Steps} */
    const popped = ({ steps, more }) => ({ steps: steps.slice(1), more });
    if (op === "undo") return new History({ undo: popped(this.undo), redo: pushed(this.redo) });
    return new History({ undo: pushed(this.undo), redo: op === "redo" ? popped(this.redo) : { steps: [], more: false } });
  }
}
