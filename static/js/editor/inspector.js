// Shows what is selected, with a button for everything that can be done to it.

import { format, formatNodes } from "../i18n.js";
import { summary } from "./details.js";
import { button, element, hint, row, update } from "./dom.js";
import { later } from "./later.js";
import { isZero } from "./text.js";

const KINDS = { name: gettext("Name"), generic: gettext("Noun phrase"), pronoun: gettext("Pronoun") };

export function showInspector(container, { text, layer, selection, view, scheme, look, edit, details, speaking, recent, entities, tagOthers, suggestions }) {
  const typeButtons = (current) =>
    [...scheme.types, ...(current && !scheme.offers(current) ? [{ name: current, label: scheme.label(current), key: "" }] : [])].map(({ name, label, key }) =>
      button(label, key.replace("Shift+", "⇧"), () => edit.setType(name), { ariaPressed: String(name === current), disabled: !scheme.offers(name), dataset: scheme.colouring(name) }),
    );

  const recentButtons = () =>
    recent.list().map((entity, place) => {
      const title = format(gettext("Put it in %(name)s (Shift+%(digit)s)"), { name: look.nameOf(entity), digit: place + 1 });
      const made = button(null, `⇧${place + 1}`, () => edit.put(entity), { className: "button", title, value: entity.id });
      made.prepend(look.words(look.nameOf(entity)));
      return made;
    });

  const edge = (name, side, step, title) => button(name, null, () => (unit.value === "word" ? edit.edgeByWord : edit.edgeByLetter)(side, step), { title, ariaLabel: title, dataset: { repeats: "" } });

  // This row stays in the page, because putting in a new list makes the browser lay out at once.
  const kinds = Object.entries(KINDS).map(([value, name]) => new Option(name, value));
  const kind = element("select", { ariaLabel: gettext("Kind of mention"), onchange: () => edit.setKind(kind.value) }, ...kinds);
  const unit = element("select", { ariaLabel: gettext("How far an edge moves") }, new Option(gettext("by a word"), "word"), new Option(gettext("by a letter"), "letter"));
  const sideways = (side, earlier, later) =>
    view.container.dir === "rtl" ? [edge("‹", side, 1, later), edge("›", side, -1, earlier)] : [edge("‹", side, -1, earlier), edge("›", side, 1, later)];
  const edges = row(
    element("span", { className: "hint" }, gettext("Start")),
    ...sideways(0, gettext("Start earlier"), gettext("Start later")),
    element("span", { className: "hint" }, gettext("End")),
    ...sideways(1, gettext("End earlier"), gettext("End later")),
    unit,
    kind,
  );
  const furtherPart = edges.appendChild(button(gettext("Join a further part"), "D", () => selection.hold(), { title: gettext("For one mention whose words are not next to each other") }));
  if (edit && scheme.droppedPronouns) edges.append(button(gettext("Add ∅"), "0", edit.addZero, { title: gettext("Put a dropped pronoun before this word") }));
  const speechButton = edit && scheme.speakers && edges.appendChild(button(gettext("Speech"), "'", speaking.mark, { title: gettext("Mark direct speech, and say who speaks") }));
  const [heading, main] = [element("div"), element("div")];
  const spoken = element("p", { className: "unseen", ariaLive: "polite" });
  container.append(element("header", {}, heading, details?.tools), ...(details ? [details.form] : []), main, edges, spoken);

  /** The entities that the selection can be put in. */
  function homes(label) {
    const other = layer.entities.size > (selection.entity ? 1 : 0) && button(gettext("Other…"), "E", () => entities.choose("put"), { title: gettext("Choose among all the entities") });
    return other && element("div", { className: "actions recents" }, element("span", { className: "hint" }, label), ...recentButtons(), other);
  }

  function mentionTools({ mention, entity }) {
    return [
      homes(gettext("Move to")),
      row(
        ...typeButtons(entity.type),
        button(gettext("Main mention"), "C", edit.makeCanonical, { ariaPressed: String(entity.canonical === mention.id), title: gettext("Make it the canonical mention: the one that best says who is meant") }),
        button(gettext("Tag others"), "T", tagOthers, { disabled: isZero(mention.spans), title: gettext("Tag every other occurrence") }),
      ),
      row(
        button(gettext("Split off"), "N", edit.splitOff, { disabled: layer.idsIn(entity.id).size === 1, title: gettext("Move this mention to a new entity") }),
        button(gettext("Merge"), "M", () => entities.choose("merge"), { title: gettext("Merge this whole entity into another") }),
        button(gettext("Group members"), "U", () => entities.choose("member"), { title: gettext("Say who is in a group, such as “they”") }),
        button(gettext("Mark"), "X", edit.mark, { title: gettext("Mark several mentions, to move or remove them together") }),
        button(gettext("Remove"), "Del", edit.remove, { className: "button danger" }),
      ),
    ];
  }

  function speechTools(spans) {
    const { by = "—", to = "—", suggested } = view.speechIn(text.sentencesOf(spans)[0]).find((one) => String(one.spans) === String(spans)) ?? {};
    const title = element("h2", {}, element("span", { className: "hint" }, gettext("Speech")), " ", look.words(text.wording(spans)));
    const role = (label, name, key, purpose) => {
      const made = edit ? button(null, key, () => entities.choose(purpose), { ariaLabel: `${label}: ${name}` }) : element("span");
      made.prepend(look.words(name));
      return [element("span", { className: "hint" }, label), made];
    };
    const remove = edit && button(suggested ? gettext("Not speech") : gettext("Remove"), "Del", edit.remove, { className: "button danger" });
    const roles = row(...role(gettext("Speaker"), by, ";", "speaker"), ...role(gettext("Addressee"), to, "⇧;", "addressee"), remove);
    roles.classList.add("recents");
    return [title, roles, edit && homes(gettext("Spoken by"))];
  }

  function untagged() {
    const start = element("p", {}, gettext("Nothing is tagged yet. Select the words for a person, a place or an organization."));
    const offer = document.getElementById("resolver") && button(gettext("Suggest mentions for me"), "S", suggestions.ask);
    return [row(start, offer)];
  }

  function content() {
    const { spans, entity, marked } = selection;
    if (marked.size) {
      return [
        element("h2", {}, format(ngettext("%(count)s mention marked", "%(count)s mentions marked", marked.size), { count: marked.size })),
        homes(gettext("Move to")),
        row(selection.mention && button(gettext("Mark"), "X", edit.mark, { ariaPressed: String(marked.has(selection.mention.id)) }), button(gettext("New entity"), "N", edit.splitOff), button(gettext("Remove"), "Del", edit.remove), button(gettext("Unmark"), "Esc", () => selection.unmark())),
      ];
    }
    if (!spans) {
      if (!edit) return [hint(gettext("Click a mention or an entity to see where else that actor appears."))];
      if (!layer.mentions.size) return untagged();
      return [hint(gettext("Choose a word, or drag across several, to tag it. Choose a mention to change it, and again to reach what is around or inside it."))];
    }
    if (selection.speech) return speechTools(spans);
    const about = entity && element("span", { className: "hint" }, " ", ...formatNodes(gettext("in %(entity)s (%(size)s)"), { entity: look.named(entity), size: String(layer.idsIn(entity.id).size) }));
    const title = element("h2", {}, look.words(text.wording(spans)), about);
    if (!edit) return [title, summary({ selection, scheme }, true)];
    if (entity) return [title, summary({ selection, scheme }), ...mentionTools(selection)];
    return [title, homes(gettext("Same as")), row(element("span", { className: "hint" }, gettext("New entity")), ...typeButtons())];
  }

  function holdingHint() {
    const cancel = button(gettext("Cancel"), null, () => selection.release(), { className: "button quiet" });
    return edit && selection.holding && row(hint(gettext("Select the further part in the text, then tag the parts as one mention.")), cancel);
  }

  function draw() {
    const controls = () => [...main.querySelectorAll("button")];
    const focused = controls().indexOf(document.activeElement);
    const { spans, mention, marked } = selection;
    const [first, ...rest] = [...content(), holdingHint()].filter(Boolean);
    update(heading, [first]);
    update(main, rest);
    details?.draw();
    container.classList.toggle("full", Boolean(edit && (spans || marked.size)));
    furtherPart.hidden = Boolean(mention || selection.speech);
    if (speechButton) speechButton.hidden = Boolean(selection.speech);
    edges.hidden = !edit || !spans || marked.size > 0;
    kind.hidden = !mention;
    const title = heading.querySelector("h2")?.textContent ?? "";
    if (spoken.textContent !== title) spoken.textContent = title;
    showKind();
    controls()[focused]?.focus();
  }

  /** The kind of a new mention is the server's guess, so it comes late. */
  function showKind() {
    if (selection.mention?.kind && kind.value !== selection.mention.kind) kind.value = selection.mention.kind;
  }

  const drawSoon = later(draw);
  selection.addEventListener("change", drawSoon);
  view.addEventListener("drawn", () => selection.speech && drawSoon()); // a refresh may suggest other roles
  layer.addEventListener("announced", showKind);
  // It grows over the foot of the text, where the selection may be.
  new ResizeObserver(() => selection.spans && view.reveal(selection.spans.slice(-1))).observe(container);
  draw();
}
