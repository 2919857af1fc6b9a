// How the mentions and entities of one layer are shown.

import { element } from "./dom.js";

const GOLDEN_ANGLE = 137.5;

export function looks({ text, layer, scheme, language, direction }) {
  const label = (entity) => `${entity.type ? scheme.initial(entity.type) : "?"}${layer.numberOf(entity)}`;
  const baseOf = ({ base, spans }) => base || text.wording(spans);
  const defaultName = (entity) => baseOf(layer.mentions.get(entity.canonical));
  const nameOf = (entity) => entity.name || defaultName(entity);
  const typeOf = ({ type }) => (type ? scheme.label(type) : "");
  const caption = (entity) => `${label(entity)} ${nameOf(entity)}`;
  const words = (content) => element("span", { className: "words", lang: language, dir: "auto" }, content);

  const hueOf = (number) => (120 + number * GOLDEN_ANGLE) % 360;

  function colour(target, entity) {
    target.style.setProperty("--hue", hueOf(layer.numberOf(entity)));
    target.classList.toggle("alone", layer.idsIn(entity.id).size === 1);
    return target;
  }

  const tag = (entity) => colour(element("span", { className: "tag", title: typeOf(entity) || gettext("No type"), dataset: scheme.colouring(entity.type) }, label(entity)), entity);

  function excerpt(spans, reach = 7) {
    const [before, after] = text.around(spans, reach);
    return element("span", { className: "excerpt", lang: language, dir: direction }, before, element("mark", {}, text.wording(spans)), after);
  }

  return { label, baseOf, defaultName, nameOf, typeOf, caption, words, hueOf, colour, tag, excerpt, named: (entity) => [tag(entity), " ", words(nameOf(entity))] };
}
