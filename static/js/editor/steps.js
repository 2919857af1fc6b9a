// @ts-check
// Makes one step of the answers to many suggestions.

import { inverse } from "./layer.js";
import { predict } from "./predict.js";

/**
 * @import { Layer } from "./layer.js"
 * @import { Command } from "./types.js"
 */

/**
 * Tries each answer on the layer, because it may rule out a later one, or give it an entity to join.
 * The layer is left as it was.
 * @template T
 * @param {Layer} layer
 * @param {T[]} questions
 * @param {(question: T, commandsSoFar: number) => (Command & {commands?: Command[]}) | false | undefined} answer
 */
export function commandsFor(layer, questions, answer) {
  const numbers = new Map(layer.numbers);
  /** @type {Command[]} */
  const found = [];
  const made = [];
  for (const question of questions) {
    const command = answer(question, found.length);
    const delta = command && predict(layer, command);
    if (!command || !delta) continue;
    found.push(...(command.commands ?? [command]));
    layer.apply(delta);
    made.push(delta);
  }
  for (const delta of made.reverse()) layer.apply(inverse(delta));
  layer.numbers = numbers;
  return found;
}
