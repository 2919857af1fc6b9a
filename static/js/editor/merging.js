// @ts-check
// Asks which type is right, when entities of different types are about to become one.

import { formatNodes } from "../i18n.js";
import { button, element, row, titled } from "./dom.js";

/** @import { Entity } from "./types.js" */

/**
 * @param {{dialog: HTMLDialogElement, look: {named: (entity: Entity) => (string | Node)[]}}} parts
 * @returns {(entities: Entity[], merge: (type?: string) => void) => void} Calls `merge` with the chosen type, or at once with none.
 */
export function offerTypes({ dialog, look }) {
  return (entities, merge) => {
    const types = [...new Set(entities.flatMap(({ type }) => type ?? []))];
    if (types.length < 2) return merge();
    /** @param {Entity} entity */
    const item = (entity) =>
      entity.type && element("li", {}, ...formatNodes(gettext("%(entity)s has the type %(type)s."), { entity: look.named(entity), type: titled(entity.type) }));
    const choices = types.map((type) => button(titled(type), null, () => merge(type), { dataset: { close: "" } }));
    dialog.querySelector("div")?.replaceChildren(element("ul", {}, ...entities.map(item)), row(...choices, button(gettext("Cancel"), null, null, { className: "button quiet", autofocus: true, dataset: { close: "" } })));
    dialog.showModal();
  };
}
