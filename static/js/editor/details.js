// @ts-check
// What is said of the selected mention and its entity: name, character, attributes, note and doubt.
// Its controls stay in the page, so that no redraw disturbs someone who is typing.

import { format } from "../i18n.js";
import { toast } from "../toast.js";
import { button, element, focusText, row, update } from "./dom.js";
import { choiceField, textField } from "./fields.js";

/**
 * @import { Field, Value } from "./fields.js"
 * @import { Layer } from "./layer.js"
 * @import { looks } from "./looks.js"
 * @import { Queue } from "./queue.js"
 * @import { Attribute, Scheme } from "./scheme.js"
 * @import { Selection } from "./selection.js"
 * @import { Entity, Mention } from "./types.js"
 * @typedef {{layer: Layer, selection: Selection, scheme: Scheme, look: ReturnType<typeof looks>}} Parts
 * @typedef {{of: Attribute["of"], name: string, value: string}} Given
 */

// As in coref/editing/descriptions.py.
const [LONGEST_LINE, LONGEST_NOTE] = [200, 1000];
/** @type {Record<string, string>} */
const YES_NO = { yes: gettext("Yes"), no: gettext("No") };
const READY_MADE = new Map(Object.entries({
  gender: gettext("gender"), feminine: gettext("feminine"), masculine: gettext("masculine"), other: gettext("other"),
  number: gettext("number"), singular: gettext("singular"), plural: gettext("plural"),
}));

/**
 * Translates a ready-made attribute or one of its values.
 * @param {string} word
 */
const title = (word) => READY_MADE.get(word) ?? word;

/**
 * @param {Entity} entity
 * @param {Mention} mention
 * @returns {Given[]}
 */
const givenTo = (entity, mention) => [
  ...Object.entries(entity.attributes ?? {}).map(([name, value]) => /** @type {Given} */ ({ of: "entity", name, value })),
  ...Object.entries(mention.attributes ?? {}).map(([name, value]) => /** @type {Given} */ ({ of: "mention", name, value })),
];

/** @type {(scheme: Scheme, given: Given) => Attribute | undefined} */
const definitionOf = (scheme, { of, name }) => scheme.attributes.find((one) => one.of === of && one.name === name);

/** @type {(scheme: Scheme, given: Given) => string} */
const written = (scheme, given) => `${title(given.name)}: ${(definitionOf(scheme, given)?.form === "yes_no" && YES_NO[given.value]) || title(given.value)}`;

/**
 * Gives one line with all that is set, if anything is.
 * @param {Parts} parts
 * @param {boolean} withType Whether to name a type of the project's own, whose initial may not tell.
 */
export function summary({ selection: { mention, entity }, scheme }, withType = false) {
  if (!mention) return undefined;
  const badge = (/** @type {string} */ words, className = "badge") => element("span", { className }, words);
  const said = [
    withType && entity.type && !scheme.isInPaper(entity.type) && element("span", { className: "badge", dataset: scheme.colouring(entity.type) }, scheme.label(entity.type)),
    mention.unsure && badge(gettext("Unsure"), "badge returned"),
    entity.character && badge(format(gettext("Character: %(name)s"), { name: scheme.character(entity.character).name })),
    ...givenTo(entity, mention).map((given) => badge(written(scheme, given))),
    mention.note && element("q", {}, mention.note),
  ].filter(Boolean);
  return said.length ? element("div", { className: "actions said" }, ...said) : undefined;
}

/** @param {Parts & {queue: Queue}} parts */
export function editDetails({ layer, selection, scheme, look, queue }) {
  const send = (/** @type {{op: string} & Record<string, unknown>} */ command) => queue.send(command);
  /** A merge may have given the mention another entity since its field was filled. */
  const holder = (/** @type {Attribute["of"]} */ of, /** @type {Mention} */ { id, entity }) => ({ [of]: of === "mention" ? id : (layer.mentions.get(id)?.entity ?? entity) });
  const labelled = (/** @type {string} */ name, /** @type {Field} */ { control }) => element("label", {}, element("span", { className: "hint" }, name), control);

  /** @type {(attribute: {of: Attribute["of"], name: string}) => Value} */
  const valueOf = ({ of, name }) => ({
    read: (mention) => givenTo(layer.entityOf(mention), mention).find((one) => one.of === of && one.name === name)?.value ?? "",
    write: (mention, value) => send({ op: "set_attribute", ...holder(of, mention), attribute: name, value: value || null }),
  });

  /** @param {Attribute} attribute */
  function fieldFor(attribute) {
    if (attribute.form === "text") return textField(selection, valueOf(attribute), { maxLength: LONGEST_LINE });
    return choiceField(selection, valueOf(attribute), attribute.form === "choice" ? attribute.choices.map((one) => [one, title(one)]) : Object.entries(YES_NO));
  }

  const name = textField(selection, {
    read: (mention) => look.nameOf(layer.entityOf(mention)),
    write: (mention, value) => send({ op: "set_name", ...holder("entity", mention), name: value.trim() || null }),
  }, { maxLength: LONGEST_LINE, ariaLabel: gettext("Name"), className: "naming", hidden: true });
  name.control.addEventListener("blur", () => document.activeElement === name.control || (name.control.hidden = true));

  const character = choiceField(selection, {
    read: (mention) => (layer.entityOf(mention).character ? scheme.character(layer.entityOf(mention).character).key : ""),
    write: (mention, key) => send({ op: "set_character", ...holder("entity", mention), character: key || null }),
  }, scheme.characters.map((one) => [one.key, [one.name, one.description.slice(0, 40)].filter(Boolean).join(" · ")]), (key) => scheme.character(key).name);

  const note = textField(selection, { read: ({ note }) => note ?? "", write: ({ id }, note) => send({ op: "set_note", mention: id, note }) }, { maxLength: LONGEST_NOTE });
  const attributes = scheme.attributes.filter(({ retired }) => !retired).map((one) => ({ ...one, ...fieldFor(one) }));

  /** @param {(mention: Mention) => void} action */
  const withMention = (action) => () => (selection.mention && !selection.marked.size ? action(selection.mention) : toast(gettext("Select one mention first.")));
  const toggleUnsure = withMention(({ id, unsure }) => send({ op: "set_note", mention: id, unsure: !unsure }));
  const rename = withMention(() => {
    draw();
    const input = /** @type {HTMLInputElement} */ (name.control);
    input.hidden = false;
    input.focus();
    input.select();
  });

  const unsure = button(gettext("Unsure"), "⇧\\", toggleUnsure);
  const [tie, leftOver] = [labelled(gettext("Character"), character), row()];
  const form = row(tie, ...attributes.map((one) => labelled(title(one.name), one)), leftOver, Object.assign(labelled(gettext("Note"), note), { className: "wide" }), unsure);
  form.classList.add("details");
  let unfolded = false;
  const opener = button(attributes.length || scheme.characters.length ? gettext("Details") : gettext("Note"), "\\", () => unfold(!unfolded), { className: "button quiet" });
  const tools = row(name.control, button(gettext("Rename"), "F2", rename, { className: "button quiet" }), opener);

  /** @param {boolean} wanted */
  function unfold(wanted) {
    unfolded = wanted;
    draw();
  }

  /** A value of a retired or an unknown attribute can only be cleared. */
  function clearing(/** @type {Given} */ given) {
    const clear = () => selection.mention && valueOf(given).write(selection.mention, "");
    return button(`${written(scheme, given)} ×`, null, clear, { title: gettext("Clear"), value: given.of });
  }

  function draw() {
    const { mention, entity, marked } = selection;
    tools.hidden = !mention || marked.size > 0;
    form.hidden = tools.hidden || !unfolded;
    opener.ariaExpanded = String(unfolded);
    if (tools.hidden) return;
    name.show(mention);
    name.control.setAttribute("placeholder", look.defaultName(entity));
    if (!unfolded) return;
    for (const field of [character, ...attributes, note]) field.show(mention);
    tie.hidden = !scheme.characters.length && !entity.character;
    unsure.ariaPressed = String(Boolean(mention.unsure));
    update(leftOver, givenTo(entity, mention).filter((given) => definitionOf(scheme, given)?.retired ?? true).map(clearing));
    leftOver.hidden = !leftOver.children.length;
  }

  return {
    tools,
    form,
    draw,
    rename,
    toggleUnsure,
    open: withMention(() => {
      unfold(true);
      form.querySelector("label:not([hidden]) > :last-child").focus();
    }),
    /** Folds it away, and says whether it was on show. */
    close() {
      if (form.hidden) return false;
      focusText();
      unfold(false);
      return true;
    },
  };
}
