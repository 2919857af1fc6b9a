// Shows what is selected, with a button for everything that can be done to it.

import { format, formatNodes } from "../i18n.js";
import { button, element, hint, row, titled, update } from "./dom.js";
import { later } from "./later.js";

const KINDS = { name: gettext("Name"), generic: gettext("Noun phrase"), pronoun: gettext("Pronoun") };

export function showInspector(container, { text, layer, selection, types, look, edit, recent, entities, tagOthers, suggestions }) {
  const typeButtons = (current) =>
    types.map((type) =>
      button(titled(type), type[0], () => edit.setType(type), { ariaPressed: String(type === current) }),
    );

  const recentButtons = () =>
    recent.list().map((entity, place) => {
      const title = format(gettext("Put it in %(name)s (Shift+%(digit)s)"), { name: look.nameOf(entity), digit: place + 1 });
      const made = button(null, `⇧${place + 1}`, () => edit.put(entity), { className: "button", title, value: entity.id });
      made.prepend(look.words(look.nameOf(entity)));
      return made;
    });

  const edge = (name, side, step, title) => button(name, null, () => edit.edgeByWord(side, step), { title, ariaLabel: title, dataset: { repeats: "" } });

  // This row stays in the page, because putting in a new list makes the browser lay out at once.
  const kinds = Object.entries(KINDS).map(([value, name]) => new Option(name, value));
  const kind = element("select", { ariaLabel: gettext("Kind of mention"), onchange: () => edit.setKind(kind.value) }, ...kinds);
  const edges = row(
    element("span", { className: "hint" }, gettext("Start")),
    edge("‹", 0, -1, gettext("Start a word earlier")),
    edge("›", 0, 1, gettext("Start a word later")),
    element("span", { className: "hint" }, gettext("End")),
    edge("‹", 1, -1, gettext("End a word earlier")),
    edge("›", 1, 1, gettext("End a word later")),
    kind,
  );
  const [main, recents] = [element("div"), element("div", { className: "recents" })];
  const spoken = element("p", { className: "unseen", ariaLive: "polite" });
  container.append(main, edges, recents, spoken);

  function mentionTools({ mention, entity }) {
    return [
      row(...typeButtons(entity.type)),
      row(
        button(gettext("Canonical"), "C", edit.makeCanonical, { ariaPressed: String(entity.canonical === mention.id) }),
        button(gettext("Split off"), "N", edit.splitOff, { disabled: layer.idsIn(entity.id).size === 1 }),
        button(gettext("Remove"), "Del", edit.remove, { className: "button danger" }),
      ),
      row(
        button(gettext("Merge"), "M", () => entities.choose("merge"), { title: gettext("Merge this whole entity into another") }),
        button(gettext("Members"), "U", () => entities.choose("member"), { title: gettext("List the entities that a plural consists of") }),
        button(gettext("Tag others"), "T", tagOthers, { title: gettext("Tag every other occurrence") }),
      ),
    ];
  }

  function untagged() {
    const start = element("p", {}, gettext("Nothing is tagged yet. Select the words for an actor, with the arrow keys or the mouse, and give it a type."));
    const offer = document.getElementById("resolver") && button(gettext("Suggest mentions for me"), "S", suggestions.ask);
    return [start, row(offer)];
  }

  function content() {
    const { spans, entity, marked } = selection;
    if (marked.size) {
      return [
        element("h2", {}, format(ngettext("%(count)s mention marked", "%(count)s mentions marked", marked.size), { count: marked.size })),
        hint(gettext("Choose “Add” on an entity to move them all there.")),
        row(button(gettext("New entity"), "N", edit.splitOff), button(gettext("Remove"), "Del", edit.remove), button(gettext("Unmark"), "Esc", () => selection.unmark())),
      ];
    }
    if (!spans) {
      if (!edit) return [hint(gettext("Click a mention or an entity to see where else that actor appears."))];
      if (!layer.mentions.size) return untagged();
      return [
        element("p", {}, gettext("Click a word, drag across several, or use the arrow keys, to tag an actor.")),
        hint(gettext("Click a mention to change it. Click it again to reach the mention around it, or the word inside it.")),
      ];
    }
    const about = entity && element("span", { className: "hint" }, " ", ...formatNodes(gettext("in %(entity)s (%(size)s)"), { entity: look.named(entity), size: String(layer.idsIn(entity.id).size) }));
    const title = element("h2", {}, look.words(text.wording(spans)), about);
    if (!edit) return [title];
    if (entity) return [title, ...mentionTools(selection)];
    const existing = layer.entities.size ? [hint(gettext("Or type an entity’s number, or E and its name."))] : [];
    return [title, hint(gettext("Start a new entity:")), row(...typeButtons()), ...existing];
  }

  function draw() {
    const controls = () => [...container.querySelectorAll("button, select")];
    const focused = controls().indexOf(document.activeElement);
    const { spans, mention, marked } = selection;
    update(main, content());
    update(recents, edit && (spans || marked.size) ? [row(...recentButtons())] : []);
    edges.hidden = !edit || !spans || marked.size > 0;
    kind.hidden = !mention;
    const title = main.querySelector("h2")?.textContent ?? "";
    if (spoken.textContent !== title) spoken.textContent = title;
    showKind();
    controls()[focused]?.focus();
  }

  /** The kind of a new mention is the server's guess, so it comes late. */
  function showKind() {
    if (selection.mention?.kind && kind.value !== selection.mention.kind) kind.value = selection.mention.kind;
  }

  selection.addEventListener("change", later(draw));
  layer.addEventListener("announced", showKind);
  draw();
}
