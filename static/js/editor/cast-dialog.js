// @ts-check
// Offers the cast of an untagged story, to be corrected and confirmed before the reading.

import { format, formatNodes } from "../i18n.js";
import { confirmation, likelyCast, merge, splitOff } from "./cast.js";
import { element } from "./dom.js";
import { Guard, sayChanged } from "./guard.js";
import { report, showTourIn } from "./tour.js";

/**
 * @import { Actors } from "./actors.js"
 * @import { Member, Name } from "./cast.js"
 * @import { Layer } from "./layer.js"
 * @import { looks } from "./looks.js"
 * @import { Queue } from "./queue.js"
 * @import { Scheme } from "./scheme.js"
 * @import { Text } from "./text.js"
 */

/**
 * @param {{text: Text, layer: Layer, look: ReturnType<typeof looks>, queue: Queue, scheme: Scheme}} parts
 * @param {Actors} actors
 * @param {() => void} afterwards
 */
export function offerCast({ text, layer, look, queue, scheme }, actors, afterwards) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("cast"));
  const [list, opener, unfinished] = ["cast-list", "open-cast", "cast-unfinished"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
  /** @type {Member[]} */
  let cast = [];
  let [touched, offered] = [false, false];
  const guard = new Guard();
  /** @type {Actors["byPlace"] | undefined} */
  let suggestionsSeen;

  /** @param {(value: string) => void} change */
  const editing = (change) => (/** @type {Event} */ { currentTarget }) => {
    const control = /** @type {HTMLSelectElement} */ (currentTarget);
    const controls = () => /** @type {HTMLElement[]} */ ([...dialog.querySelectorAll("button, select, input")]);
    const place = control.matches(":hover") ? controls().findIndex(({ autofocus }) => autofocus) : controls().indexOf(control);
    touched = true;
    change(control.value);
    draw();
    controls()[place]?.focus({ preventScroll: true });
  };

  /** @param {Member} member @param {Name} name */
  function line(member, name) {
    const title = format(gettext("%(name)s is someone else"), { name: name.words });
    const split = member.names.length > 1 && !member.dropped && element("button", { type: "button", className: "button quiet", title, onclick: editing(() => splitOff(cast, member, name)) }, gettext("Split off"));
    return element("li", { dataset: { place: name.places[0].key } }, look.words(name.words), look.excerpt(name.places[0].spans, 5), split);
  }

  /** @param {Member} member */
  function tie(member) {
    if (!member.character) return undefined;
    const { name, description } = scheme.character(member.character);
    const box = element("input", { type: "checkbox", checked: member.tied, disabled: member.dropped, onchange: editing(() => (member.tied = !member.tied)) });
    const said = formatNodes(gettext("This is the character %(name)s"), { name: element("strong", {}, name) });
    return element("label", { className: "tie" }, box, element("span", {}, ...said, description && element("span", { className: "hint" }, " ", description)));
  }

  /** @param {Member} member */
  function row(member) {
    const others = cast.filter((other) => other !== member && !other.dropped);
    const disabled = member.dropped;
    const type = element("select", { ariaLabel: gettext("Type"), disabled, onchange: editing((value) => (member.type = value)) },
      ...scheme.types.map(({ name, label }) => new Option(label, name, false, name === member.type)));
    const same = element("select", { ariaLabel: gettext("Same actor as…"), disabled, onchange: editing((place) => merge(cast, member, others[Number(place)])) },
      new Option(gettext("Same actor as…")), ...others.map((other, place) => new Option(other.names[0].words, String(place))));
    const drop = element("button", { type: "button", className: "button", ariaPressed: String(disabled), onclick: editing(() => (member.dropped = !disabled)) }, gettext("Not an actor"));
    const count = element("span", { className: "count" }, format(ngettext("%(count)s mention", "%(count)s mentions", member.mentions), { count: member.mentions }));
    const names = element("ul", {}, ...member.names.map((name) => line(member, name)));
    return element("li", { className: disabled ? "dropped" : "" }, names, element("div", { className: "actions" }, tie(member), count, type, same, drop));
  }

  const draw = () => list.replaceChildren(...cast.map(row));

  function take() {
    const before = list.textContent;
    cast = likelyCast(text, actors);
    for (const member of cast) {
      const known = member.character && member.tied ? scheme.character(member.character).type : null;
      member.type = [known, member.type].find((type) => scheme.offers(type)) ?? scheme.types[0].name;
    }
    draw();
    if (dialog.open && list.textContent !== before) guard.noteChange();
  }

  function open() {
    [touched, offered] = [false, true];
    take();
    showTourIn(dialog);
    dialog.showModal();
  }

  dialog.addEventListener("submit", (event) => {
    if (guard.refuses()) return event.preventDefault();
    // A refresh, or another tab, may have overtaken what the person was correcting.
    const isFree = (/** @type {Name} */ { places }) => places.every((one) => actors.isOpen(one));
    if (!cast.every(({ names }) => names.every(isFree))) {
      event.preventDefault();
      touched = false;
      take();
      return sayChanged();
    }
    if (cast.length) queue.send({ op: "batch", commands: confirmation(text, cast) }, "suggestion");
    report("cast");
  });
  dialog.addEventListener("close", afterwards);
  opener.addEventListener("click", open);
  const isUntagged = () => !layer.mentions.size;
  const showOpener = () => (opener.hidden = !(isUntagged() && likelyCast(text, actors).length));
  layer.addEventListener("change", showOpener);

  return {
    /**
     * Opens it unasked only once, and not over something else. It follows refreshes until it is touched.
     * @param {{unasked: boolean, complete: boolean}} state
     */
    refresh({ unasked, complete }) {
      if (suggestionsSeen !== actors.byPlace) {
        suggestionsSeen = actors.byPlace;
        showOpener();
        if (dialog.open && !touched) take();
      }
      if (!(dialog.open && touched)) unfinished.hidden = complete;
      if (!unasked || offered || opener.hidden || document.querySelector("dialog[open]")) return;
      open();
      guard.noteChange();
    },
  };
}
