// "Tag every other occurrence": offers the matches, and adds the chosen ones as one step.

import { format, formatNodes } from "../i18n.js";
import { toast } from "../toast.js";
import { element } from "./dom.js";

export function offerOccurrences({ text, layer, selection, look, queue, api }) {
  const dialog = document.getElementById("occurrences");
  const list = dialog.querySelector("ul");
  let [offered, entity] = [[], null];

  dialog.querySelector("[name=none]").addEventListener("click", () => {
    for (const box of list.querySelectorAll("input")) box.checked = false;
  });
  dialog.addEventListener("submit", () => {
    const commands = Array.from(list.querySelectorAll("input:checked"), ({ value }) => {
      const { spans } = offered[value];
      const lone = layer.mentionAt(spans);
      if (lone) return { op: "move_mentions", mentions: [lone.id], entity: entity.id };
      return { op: "add_mention", ...text.quote(spans), entity: entity.id };
    });
    if (commands.length) queue.send({ op: "batch", commands });
  });

  return async function tagOthers() {
    const { mention } = selection;
    if (!mention) return toast(gettext("Select a mention first."));
    const [[start, end]] = mention.spans;
    const matches = start === end ? [] : await api.list("occurrences/", { start, end });
    if (!matches) return toast(gettext("The server cannot be reached."));
    entity = layer.entityOf(layer.mentions.get(mention.id));
    if (!entity) return; // the mention was removed while the server looked
    const own = layer.mentionsOf(entity).flatMap(({ spans }) => spans);
    offered = matches.filter(({ spans }) => {
      const linked = layer.idsIn(layer.mentionAt(spans)?.entity).size > 1;
      return !linked && !own.some(([from, to]) => from < spans[0][1] && spans[0][0] < to);
    });
    if (!offered.length) return toast(format(gettext("“%(words)s” has no other occurrence left to tag."), { words: text.wording(mention.spans) }));
    const item = ({ spans }, value) => {
      const lone = layer.entityOf(layer.mentionAt(spans));
      const clash = lone?.type && entity.type && lone.type !== entity.type;
      const warning = clash && element("span", { className: "hint" }, " ", format(gettext("It is tagged as %(type)s."), { type: look.typeOf(lone) }));
      return element("li", { dataset: { place: spans } }, element("label", {}, element("input", { type: "checkbox", checked: !clash, value }), " ", look.excerpt(spans), warning));
    };
    list.replaceChildren(...offered.map(item));
    const total = ngettext("%(count)s occurrence could be added to %(entity)s.", "%(count)s occurrences could be added to %(entity)s.", offered.length);
    dialog.querySelector("output").replaceChildren(...formatNodes(total, { count: String(offered.length), entity: look.named(entity) }));
    dialog.showModal();
  };
}
