// @ts-check
// The entities that a person is likeliest to want next.

import { readingOrder } from "./layer.js";

/**
 * @import { Layer } from "./layer.js"
 * @import { Selection } from "./selection.js"
 * @import { Entity } from "./types.js"
 */

const RECENT = 4;

/** @param {{layer: Layer, selection: Selection}} parts */
export function trackRecent({ layer, selection }) {
  /** @type {string[]} */
  let used = [];
  /** @param {string[]} ids */
  const others = (ids) => [...new Set(ids)].filter((id) => layer.entities.has(id) && id !== selection.entity?.id);
  return {
    /** @param {Entity} [entity] */
    note: (entity) => entity && (used = [entity.id, ...used].slice(0, 200)),
    /** @returns {Entity[]} Those last tagged or added to, the latest first. Then those last mentioned before the selection. */
    list() {
      let ids = others(used);
      const { spans } = selection;
      if (ids.length < RECENT && spans) {
        const earlier = [...layer.mentions.values()].filter((mention) => readingOrder(mention, { spans }) < 0);
        ids = others([...ids, ...earlier.sort(readingOrder).reverse().map(({ entity }) => entity)]);
      }
      return ids.slice(0, RECENT).map((id) => layer.entities.get(id));
    },
  };
}
