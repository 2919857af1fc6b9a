// Edits that the server has not confirmed, kept in the browser so that they outlive the page.
// Each has an entry of its own, so two tabs never overwrite each other's.

export class Outbox {
  #made = 0;
  #withoutRoom = new Map();

  constructor(storage, identity) {
    this.storage = storage;
    this.prefix = `paatra:edit:1:${identity}:`;
  }

  /** Those of every tab, in the order in which they were made. */
  all() {
    const stored = Object.keys(this.storage)
      .filter((name) => name.startsWith(this.prefix))
      .map((name) => JSON.parse(this.storage.getItem(name)));
    const all = [...stored.filter(Boolean), ...this.#withoutRoom.values()].sort((a, b) => a.order - b.order);
    this.#made = Math.max(this.#made, all.at(-1)?.order ?? 0);
    return all;
  }

  /** Whether closing the page would lose one. */
  get overflowing() {
    return this.#withoutRoom.size > 0;
  }

  keep(operation) {
    this.#made = Math.max(Date.now(), this.#made + 1);
    const entry = { order: this.#made, ...operation };
    try {
      this.storage.setItem(this.prefix + operation.key, JSON.stringify(entry));
      this.#withoutRoom.delete(operation.key);
    } catch {
      this.storage.removeItem(this.prefix + operation.key);
      this.#withoutRoom.set(operation.key, entry);
    }
    return entry;
  }

  forget({ key }) {
    this.storage.removeItem(this.prefix + key);
    this.#withoutRoom.delete(key);
  }
}
