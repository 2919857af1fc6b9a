// Shows each edit at once, and sends edits one at a time until the server has answered each.
// An edit keeps its key through retries and reloads, so the server applies it only once.
//
// The outbox is the queue, so all tabs send the same edits in the same order. What an edit showed is
// stored with it. If the server refuses it or does anything else, it stays there, marked `refused`
// or `differs`, until the person has seen it.

import { attachmentsOf, fingerprint, isEmpty } from "./delta.js";
import { History, isDirection } from "./history.js";
import { inverse } from "./layer.js";
import { predict } from "./predict.js";

export const isWaiting = ({ refused, differs }) => !refused && !differs;

/**
 * It touches no page. Its dependencies are:
 *   layer, state         what is shown, and the server's state of it with its undo history
 *   outbox               where edits wait
 *   request(route, body) asks the server, and rejects if there is no answer
 *   pause()              resolves when it is time to try again
 *   broadcast(message)   passes a message to `receive` in the other tabs
 *   tell(sentence)       shows a passing message
 *   newId()
 *
 * It fires "sent" with each edit of this page, "status" when `size` or `obstacle` may have changed,
 * "idle" when everything has been answered, "diverged" when the layer is not what the person saw,
 * "noted" when the outbox has an edit for them to see, and "outdated" when the text was corrected.
 * `version` is the one last confirmed.
 */
export class Queue extends EventTarget {
  /** Resolves when everything has been answered. */
  drained = Promise.resolve();
  /** What stands in the way: the server's {status, detail}, or a status of 0 for no answer. */
  obstacle = null;
  busy = false;
  #waiting = [];
  #predicted = [];
  #behind = false;
  #justMade = null;
  #confirmedHistory;
  #history;

  constructor({ layer, state, outbox, request, pause, broadcast, tell, newId }) {
    super();
    Object.assign(this, { layer, outbox, request, pause, broadcast, tell, newId, version: state.version, revision: state.revision });
    this.#history = this.#confirmedHistory = new History(state);
  }

  get size() {
    return this.#waiting.length;
  }

  /** Takes up the edits that another page left unsaved. */
  resume() {
    this.#takeUp(this.outbox.all().filter(isWaiting));
    if (this.size) this.#start();
  }

  /** Takes in what the server answered another tab. */
  receive({ operation, answer }) {
    this.#settle(operation, answer);
    if (this.#behind) this.#start();
  }

  /** An undo or a redo gets as its target the edit that it takes off the screen, or puts back. */
  send(command, origin = "typed") {
    const { op } = command;
    if (isDirection(op) && !this.#history[op].steps.length) return this.tell(whyNot(op, this.#history[op]));
    const named = isDirection(op) ? { op, target: this.#history[op].steps[0].key } : this.#withIds(command);
    const delta = this.#deltaOf(named);
    if (delta && isEmpty(delta) && !isDirection(op)) return;
    const about = isDirection(op) ? this.#placesOf(delta) : undefined;
    const operation = this.outbox.keep({ key: this.newId(), command: named, origin, about, shown: fingerprint(delta, this.revision) });
    this.#justMade = this.obstacle ? null : operation.key;
    this.#waiting.push(operation);
    this.#show(operation, delta);
    // The request leaves first, so that the server works while the text is drawn.
    this.#start();
    this.layer.announce();
    this.dispatchEvent(new CustomEvent("sent", { detail: operation }));
  }

  /** Ids are made here, so that the next edit can name a mention that is not saved yet. */
  #withIds(command) {
    if (command.op === "batch") return { ...command, commands: command.commands.map((step) => this.#withIds(step)) };
    return ["add_mention", "split_entity", "add_speech"].includes(command.op) ? { id: this.newId(), ...command } : command;
  }

  /** A few places by which a person can tell which edit an undo or a redo was about. */
  #placesOf({ before, after }) {
    const mention = (id) => this.layer.mentions.get(id);
    const placeOf = (record) => (record.spans ? record : Object.values(record).map(mention).find(Boolean));
    const things = [before, after].flatMap((side) => [
      ...side.mentions,
      ...side.entities.map(({ canonical }) => mention(canonical)),
      ...attachmentsOf(side).flatMap(([, records]) => records.map(placeOf)),
    ]);
    return things.filter(Boolean).slice(0, 3).map(({ spans }) => spans);
  }

  #deltaOf(command) {
    return isDirection(command.op) ? this.#history.deltaOf(command) : predict(this.layer, command);
  }

  #show(operation, delta) {
    if (!delta || isEmpty(delta)) return;
    this.layer.apply(delta);
    this.#predicted.push(delta);
    this.#history = this.#history.after(operation, delta);
  }

  /** Takes the waiting edits off the layer, makes a change beneath them, and puts them back. */
  #rebase(change) {
    for (const delta of this.#predicted.splice(0).reverse()) this.layer.apply(inverse(delta));
    change();
    this.#history = this.#confirmedHistory;
    for (const operation of this.#waiting) {
      // The server may have an edit whose answer was lost.
      if (!this.#confirmedHistory.has(operation.key)) this.#show(operation, this.#deltaOf(operation.command));
    }
    this.layer.announce();
  }

  /** An edit that has left the outbox was answered in another tab. It stays shown until the layer is loaded. */
  #takeUp(held) {
    const keys = new Set(held.map(({ key }) => key));
    if (this.#waiting.some(({ key }) => !keys.has(key))) this.#behind = true;
    else if (held.length > this.size) {
      this.#rebase(() => (this.#waiting = held));
      this.#fire("diverged");
    }
  }

  #start() {
    if (!this.busy) this.drained = this.#drain();
    this.#fire("status");
  }

  async #drain() {
    this.busy = true;
    while (this.size || this.#behind) {
      this.#takeUp(this.outbox.all().filter(isWaiting));
      this.obstacle = await (this.#behind ? this.#load() : this.#post(this.#waiting[0]));
      this.#fire("status");
      if (this.obstacle) {
        this.#justMade = null;
        await this.pause();
      }
    }
    [this.busy, this.obstacle] = [false, null];
    this.#fire("status");
    this.#fire("idle");
  }

  #ask(route, body) {
    return this.request(route, body).catch(() => ({ status: 0, body: {} }));
  }

  /** This and #post resolve to the obstacle, if there is one. */
  async #load() {
    const asked = this.version;
    const { status, body } = await this.#ask("undo-history/");
    if (status !== 200) return { status, detail: body.detail };
    if (this.version !== asked) return null; // another tab passed on an answer, which may be the later
    if (body.revision !== this.revision) {
      this.#fire("outdated");
      return { status, detail: gettext("The text was corrected, and is being reloaded.") };
    }
    this.#rebase(() => {
      [this.version, this.#confirmedHistory, this.#behind] = [body.version, new History(body), false];
      this.layer.reset(body);
      this.#waiting = this.outbox.all().filter(isWaiting);
    });
    if (body.version !== asked) this.#fire("diverged");
    return null;
  }

  async #post(operation) {
    const { key, command, origin } = operation;
    if (isDirection(command.op) && !command.target) {
      this.#refuse(operation, gettext("It was not sent, because it does not say which edit it is about."));
      return null;
    }
    const { version } = this;
    const { status, body } = await this.#ask("operations/", { key, command, origin, version });
    if (status === 200) {
      this.broadcast({ operation, answer: body });
      this.#settle(operation, body);
    } else if (body.code === "stale_version") this.#behind ||= this.version === version;
    else if (status === 400) this.#refuse(operation, body.detail);
    else return { status, detail: body.detail };
    return null;
  }

  /** A repeated answer, or one that another tab has passed on, may be on this page already. */
  #settle(operation, answer) {
    if (answer.version > this.version + 1) return void (this.#behind = true);
    const { op } = operation.command;
    const own = this.#waiting.some(({ key }) => key === operation.key);
    const differs = "shown" in operation && operation.shown !== fingerprint(answer, this.revision);
    if (own && !differs) this.outbox.forget(operation);
    const next = answer.version > this.version;
    this.#rebase(() => {
      this.#drop(operation);
      if (!next) return;
      this.version = answer.version;
      this.layer.apply(answer);
      if (answer.changed) this.#confirmedHistory = this.#confirmedHistory.after(operation, answer);
    });
    const further = isDirection(op) && this.#confirmedHistory[op];
    if (further?.more && !further.steps.length) this.#behind = true;
    if (own && differs) this.#note({ ...operation, differs: answer.summary });
    else if (own && isDirection(op)) this.tell(answer.summary);
    else if (!own && next) this.#fire("diverged");
  }

  /** A passing message does for an edit that was just made, but not for one of many, or of yesterday. */
  #refuse(operation, reason) {
    if (!this.#waiting.some(({ key }) => key === operation.key)) return;
    this.#rebase(() => this.#drop(operation));
    if (operation.key !== this.#justMade) return this.#note({ ...operation, refused: reason });
    this.outbox.forget(operation);
    this.tell(reason);
    this.#fire("diverged");
  }

  #note(operation) {
    this.outbox.keep(operation);
    this.#fire("noted");
    this.#fire("diverged");
  }

  #drop({ key }) {
    this.#waiting = this.#waiting.filter((operation) => operation.key !== key);
  }

  #fire(name) {
    this.dispatchEvent(new Event(name));
  }
}

function whyNot(op, { more }) {
  if (more) return gettext("To go further, wait until the server has answered.");
  return op === "undo" ? gettext("There is nothing to undo.") : gettext("There is nothing to redo.");
}
