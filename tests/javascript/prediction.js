// Predicts each command, given or random, and goes on from the state that Python answers with.

import { Layer } from "../../static/js/editor/layer.js";
import { predict } from "../../static/js/editor/predict.js";
import { createRandom, randomCommand } from "./commands.js";
import { ask, serve } from "./python.js";

function* randomCommands(layer, { seed, count, words }) {
  const random = createRandom(seed);
  let made = 0;
  const withId = (command) => (["add_mention", "split_entity", "add_speech"].includes(command.op) ? { id: `k${++made}`, ...command } : command);
  for (let left = count; left; left--) {
    const command = randomCommand(random, layer, words);
    yield command.commands ? { ...command, commands: command.commands.map(withId) } : withId(command);
  }
}

await serve(async ({ state, commands, random }) => {
  const layer = new Layer();
  layer.reset(state);
  for (const command of commands ?? randomCommands(layer, random)) layer.reset(await ask({ command, predicted: predict(layer, command) }));
  return null;
});
