// Follows steps of [action, tab, argument], and returns what each open tab shows and has been told.

import { World } from "./browsers.js";
import { serve } from "./python.js";

await serve(async ({ layer, steps }) => {
  const world = new World(layer);
  const [tabs, looks] = [{}, []];
  const actions = {
    open: async (name, browser) => (tabs[name] = await world.open(browser)),
    close: (name) => world.close(tabs[name]),
    do: (name, command) => world.do(tabs[name], command),
    store: (name, entry) => tabs[name].outbox.keep(entry),
    fillStorage(name) {
      Object.getPrototypeOf(tabs[name].outbox.storage).setItem = () => {
        throw new Error("No room");
      };
    },
    network: (state) => (world.network = state),
    step: () => world.step(),
    finish: () => world.finish(),
    look(name) {
      const { layer, outbox, toasts } = tabs[name];
      const notes = outbox.all().flatMap(({ refused, differs }) => refused ?? differs ?? []);
      looks.push({ mentions: [...layer.mentions.keys()].sort(), toasts: [...toasts], notes });
    },
  };
  for (const [action, ...rest] of steps) await actions[action](...rest);
  return looks;
});
