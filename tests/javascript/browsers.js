// Browsers with no page: real queues, whose network, clocks and messages move only when told to.

import { Layer } from "../../static/js/editor/layer.js";
import { Outbox } from "../../static/js/editor/outbox.js";
import { Queue } from "../../static/js/editor/queue.js";
import { ask } from "./python.js";

const settle = () => new Promise(setImmediate);

/** A layer or a state as sorted sentences, so that two can be compared. */
export function facts({ mentions, entities, rejections }) {
  return [
    ...Array.from(mentions.values(), ({ id, spans, entity }) => `${id} at ${spans} is in ${entity}`),
    ...Array.from(entities.values(), ({ id, type, canonical, members }) => `${id} is a ${type} named ${canonical} of [${members}]`),
    ...Array.from(rejections.values(), ({ mention, other }) => `${mention} is not ${other}`),
  ].sort();
}

/** Only the server knows whether a new mention is a better name for its entity. */
export function difference(...sides) {
  const [had, has] = sides.map((side) => side.filter((fact) => fact.includes(" is in ")).map((fact) => fact.split(" ")[0]));
  const adds = has.some((id) => !had.includes(id));
  const [before, after] = sides.map((side) => side.map((fact) => (adds ? fact.replace(/ named \S+/, "") : fact)).sort());
  const onlyIn = (one, other) => one.filter((fact) => !other.includes(fact));
  return { lost: onlyIn(before, after), gained: onlyIn(after, before) };
}

function createStorage() {
  return Object.create({
    getItem(name) {
      return this[name] ?? null;
    },
    setItem(name, value) {
      this[name] = value;
    },
    removeItem(name) {
      delete this[name];
    },
  });
}

export class World {
  /** "up", "down", or "deaf" if requests arrive and their answers are lost. */
  network = "up";
  tabs = new Set();
  /** What is about to happen, each as {tab, happen}. */
  pending = [];
  /** By an edit's key: what it changed on the screen, what on the server, and what the person was told. */
  shown = new Map();
  saved = new Map();
  told = new Map();
  #storages = new Map();
  #ids = 0;

  constructor(layer) {
    this.layer = layer;
  }

  async load() {
    return (await ask({ layer: this.layer, route: "undo-history/" })).body;
  }

  async open(browser = "home") {
    if (!this.#storages.has(browser)) this.#storages.set(browser, createStorage());
    const state = await this.load();
    const tab = { browser, layer: new Layer(), outbox: new Outbox(this.#storages.get(browser), "layer"), toasts: [], inbox: [] };
    const later = (happen) => this.pending.push({ tab, happen });
    const others = () => [...this.tabs].filter((other) => other !== tab && other.browser === browser);
    tab.layer.reset(state);
    tab.queue = new Queue({
      layer: tab.layer,
      state,
      outbox: tab.outbox,
      request: (route, body) => new Promise((resolve, reject) => later(() => this.#serve(tab, route, body, resolve, reject))),
      pause: () => new Promise(later),
      broadcast: (message) => {
        for (const other of others()) {
          other.inbox.push(structuredClone(message));
          this.pending.push({ tab: other, happen: () => other.queue.receive(other.inbox.shift()) });
        }
      },
      tell: (sentence) => {
        tab.toasts.push(sentence);
        if (tab.lastAnswer?.detail === sentence) this.told.set(tab.lastAnswer.key, sentence);
      },
      newId: () => `k${++this.#ids}`,
    });
    tab.queue.addEventListener("noted", () => {
      for (const { key, refused, differs } of tab.outbox.all()) if (refused || differs) this.told.set(key, refused ?? "differs");
    });
    this.tabs.add(tab);
    tab.queue.resume();
    await settle();
    return tab;
  }

  close(tab) {
    this.tabs.delete(tab);
    this.pending = this.pending.filter((event) => event.tab !== tab);
  }

  /** The answer arrives as a later event, so that anything can happen in between. */
  async #serve(tab, route, body, resolve, reject) {
    if (this.network === "down") return reject(new Error("No connection"));
    const answer = await ask({ layer: this.layer, route, body });
    if (body && answer.status === 200) this.saved.set(body.key, difference(facts(answer.body.before), facts(answer.body.after)));
    if (this.network === "deaf") return reject(new Error("No answer"));
    const happen = () => {
      tab.lastAnswer = { key: body?.key, detail: answer.body.detail };
      resolve(answer);
    };
    this.pending.push({ tab, happen });
  }

  /** What the edit showed is the difference that it made to the screen, before the queue looked for other tabs' edits. */
  async do(tab, command) {
    const [before, held] = [facts(tab.layer), tab.outbox.all().map(({ key }) => key)];
    let after;
    tab.outbox.all = () => {
      after ??= facts(tab.layer);
      return Outbox.prototype.all.call(tab.outbox);
    };
    tab.queue.send(command);
    const made = tab.outbox.all().find(({ key }) => !held.includes(key));
    delete tab.outbox.all;
    if (made) this.shown.set(made.key, difference(before, after));
    else if (String(before) !== String(facts(tab.layer))) throw new Error("The screen changed, and nothing was kept.");
    for (const other of this.tabs) {
      if (other !== tab && other.browser === tab.browser) this.pending.push({ tab: other, happen: () => other.queue.resume() });
    }
    await settle();
  }

  async step(place = 0) {
    await this.pending.splice(place, 1)[0]?.happen();
    await settle();
  }

  async finish() {
    this.network = "up";
    for (let steps = 0; this.pending.length; steps++) {
      if (steps > 5000) throw new Error("The queues never come to rest.");
      await this.step();
    }
  }
}
