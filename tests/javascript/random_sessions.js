// One person edits, undoes, reloads and closes tabs at random, while the network comes and goes.

import { World, facts } from "./browsers.js";
import { createRandom, randomCommand } from "./commands.js";
import { serve } from "./python.js";

async function play({ layer, seed }, { browsers, words, actions }) {
  const random = createRandom(seed);
  const world = new World(layer);
  const tabs = [];
  for (const browser of browsers) tabs.push(await world.open(browser));
  for (let action = 0; action < actions; action++) {
    const [place, roll] = [random.below(tabs.length), random.below(100)];
    const tab = tabs[place];
    if (roll < 45) tabs[place] = tab ?? (await world.open(browsers[place]));
    if (roll < 24) await world.do(tabs[place], randomCommand(random, tabs[place].layer, words));
    else if (roll < 37) await world.do(tabs[place], { op: "undo" });
    else if (roll < 45) await world.do(tabs[place], { op: "redo" });
    else if (roll < 53) world.network = random.pick(["up", "up", "down", "deaf"]);
    else if (roll < 58) {
      world.close(tab);
      tabs[place] = null;
    } else for (let steps = random.below(8); steps; steps--) await world.step(random.below(world.pending.length));
  }
  await world.finish();
  for (const browser of browsers) await world.open(browser);
  await world.finish();
  const edits = Array.from(world.shown, ([key, shown]) => ({ key, shown, saved: world.saved.get(key) ?? null, told: world.told.get(key) ?? null }));
  const unseen = [...world.tabs].flatMap(({ outbox }) => outbox.all()).filter(({ key }) => !world.told.has(key));
  const last = await world.load();
  const current = [...world.tabs].filter(({ queue }) => queue.version === last.version).map((tab) => facts(tab.layer));
  return { seed, edits, unseen, current, stored: facts(last) };
}

await serve(async ({ sessions, ...settings }) => {
  const results = [];
  for (const session of sessions) results.push(await play(session, settings));
  return results;
});
