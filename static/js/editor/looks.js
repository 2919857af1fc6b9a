// How the mentions and entities of one layer are shown.

import { element } from "./dom.js";

const GOLDEN_ANGLE = 137.5;

export function looks({ text, layer, language }) {
  const label = (entity) => `${entity.type?.[0].toUpperCase() ?? "?"}${layer.numberOf(entity)}`;
  const nameOf = (entity) => text.wording(layer.mentions.get(entity.canonical).spans);
  const caption = (entity) => `${label(entity)} ${nameOf(entity)}`;
  const words = (content) => element("span", { className: "words", lang: language }, content);

  const hueOf = (number) => (120 + number * GOLDEN_ANGLE) % 360;

  function colour(target, entity) {
    target.style.setProperty("--hue", hueOf(layer.numberOf(entity)));
    target.classList.toggle("alone", layer.idsIn(entity.id).size === 1);
    return target;
  }

  const tag = (entity) => colour(element("span", { className: "tag", title: entity.type ?? gettext("No type") }, label(entity)), entity);

  function excerpt(spans, reach = 7) {
    const [before, after] = text.around(spans, reach);
    return element("span", { className: "excerpt", lang: language }, before, element("mark", {}, text.wording(spans)), after);
  }

  return { label, nameOf, caption, words, hueOf, colour, tag, excerpt, named: (entity) => [tag(entity), " ", words(nameOf(entity))] };
}
