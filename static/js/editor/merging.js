// @ts-check
// Asks which type is right, when entities of different types are about to become one.

import { formatNodes } from "../i18n.js";
import { button, element, row } from "./dom.js";

/**
 * @import { Scheme } from "./scheme.js"
 * @import { Entity } from "./types.js"
 */

/**
 * @param {{dialog: HTMLDialogElement, scheme: Scheme, look: {named: (entity: Entity) => (string | Node)[]}}} parts
 * @returns {(entities: Entity[], merge: (type?: string) => void) => void} Calls `merge` with the chosen type, or at once with none.
 */
export function offerTypes({ dialog, scheme, look }) {
  return (entities, merge) => {
    const types = [...new Set(entities.flatMap(({ type }) => type ?? []))];
    if (types.length < 2) return merge();
    /** @param {Entity} entity */
    const item = (entity) =>
      entity.type && element("li", {}, ...formatNodes(gettext("%(entity)s has the type %(type)s."), { entity: look.named(entity), type: scheme.label(entity.type) }));
    const offered = types.filter((type) => scheme.offers(type));
    const choices = (offered.length ? offered : scheme.types.map(({ name }) => name)).map((type) => button(scheme.label(type), null, () => merge(type), { dataset: { close: "" } }));
    dialog.querySelector("div")?.replaceChildren(element("ul", {}, ...entities.map(item)), row(...choices, button(gettext("Cancel"), null, null, { className: "button quiet", autofocus: true, dataset: { close: "" } })));
    dialog.showModal();
  };
}
