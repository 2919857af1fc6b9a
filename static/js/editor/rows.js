// The rows of the list of entities. Each is made when it is first shown, and kept.

import { format } from "../i18n.js";
import { button, element } from "./dom.js";

export class EntityRows {
  #rows = new Map();
  #expanded = new Set();
  #current = null;
  #verb = "";

  /** `pick(entity)` is what the button in a row does, and `visit(entity)` what its name does. */
  constructor({ layer, selection, view, look, edit }, pick, visit) {
    Object.assign(this, { layer, selection, view, look, edit, pick, visit });
  }

  of(entity) {
    return this.#rows.get(entity.id) ?? this.#fill(entity);
  }

  /** What those buttons say. */
  set verb(verb) {
    if (verb === this.#verb) return;
    this.#verb = verb;
    for (const row of this.#rows.values()) row.querySelector(".put")?.replaceChildren(verb);
  }

  /** A plural shows its members' names, so it may change with any of them. */
  update(changed) {
    for (const id of this.#rows.keys()) {
      const entity = this.layer.entities.get(id);
      if (!entity) this.#rows.delete(id);
      else if (changed.has(id) || entity.members.length) this.#fill(entity);
    }
  }

  showSelection() {
    const { marked, entity } = this.selection;
    this.#current?.classList.remove("current");
    this.#current = marked.size ? null : this.#rows.get(entity?.id);
    this.#current?.classList.add("current");
    for (const id of this.#expanded) {
      for (const box of this.#rows.get(id)?.querySelectorAll("input") ?? []) box.checked = marked.has(box.value);
    }
  }

  #fill(entity) {
    const { layer, look, edit } = this;
    const row = this.#rows.get(entity.id) ?? element("li", { className: "entity" });
    const focused = [...row.children].indexOf(document.activeElement);
    const open = this.#expanded.has(entity.id);
    const { size } = layer.idsIn(entity.id);
    const members = entity.members.map((id) => layer.entities.get(id)).filter(Boolean);
    const toggle = () => {
      if (!this.#expanded.delete(entity.id)) this.#expanded.add(entity.id);
      this.#fill(entity);
    };
    const parts = [
      element("button", { className: "name", title: format(gettext("Go to the next mention of %(name)s"), { name: look.nameOf(entity) }), dataset: { repeats: "" }, onclick: () => this.visit(entity) }, ...look.named(entity)),
      element("button", { className: "count", title: format(ngettext("List its %(size)s mention", "List its %(size)s mentions", size), { size }), ariaExpanded: open, onclick: toggle }, String(size)),
      edit && button(this.#verb, null, () => this.pick(entity), { className: "button put", tabIndex: -1 }),
      members.length && element("p", { className: "members hint" }, "= ", ...members.flatMap((member) => [...look.named(member), " "])),
      open && element("ul", { className: "excerpts" }, ...layer.mentionsOf(entity).map((mention) => this.#excerpt(mention))),
    ];
    row.replaceChildren(...parts.filter(Boolean));
    row.children[focused]?.focus();
    this.#rows.set(entity.id, row);
    return row;
  }

  #excerpt({ id, spans }) {
    const { selection, view, look, edit } = this;
    const box = element("input", { type: "checkbox", value: id, checked: selection.marked.has(id), onchange: () => selection.toggleMark(id) });
    return element("li", {}, element("label", { onclick: () => view.reveal(spans) }, edit && box, look.excerpt(spans, 2)));
  }
}
