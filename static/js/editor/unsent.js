// Lists the edits that this browser holds and the layer does not, so that none is lost unseen.

import { format, isolated } from "../i18n.js";
import { button, element } from "./dom.js";
import { isWaiting } from "./queue.js";

const SENTENCES = {
  add_mention: gettext("Tag %(words)s."),
  remove_mention: gettext("Remove %(words)s."),
  set_spans: gettext("Move the boundaries of %(words)s."),
  set_kind: gettext("Set the kind of %(words)s."),
  set_type: gettext("Set the type of %(words)s."),
  set_members: gettext("Set the members of %(words)s."),
  set_canonical: gettext("Make %(words)s canonical."),
  move_mentions: gettext("Move %(words)s."),
  split_entity: gettext("Split off %(words)s."),
  link: gettext("Link %(words)s."),
  reject: gettext("Keep %(words)s apart."),
  set_name: gettext("Give %(words)s the name “%(value)s”."),
  set_character: gettext("Say which character %(words)s is."),
  set_attribute: gettext("Set %(attribute)s of %(words)s to “%(value)s”."),
  set_note: gettext("Leave the note “%(value)s” on %(words)s."),
  add_speech: gettext("Mark %(words)s as speech."),
  set_roles: gettext("Set the speaker and the addressee of %(words)s."),
  remove_speech: gettext("Remove the speech %(words)s."),
  dismiss: gettext("Dismiss a check or a suggestion about %(words)s."),
  undo: gettext("Undo the edit of %(words)s."),
  redo: gettext("Redo the edit of %(words)s."),
};

/** Only the page of a layer's owner has the notice. */
export function tellOfUnsent({ text, layer, scheme, outbox, queue }) {
  const notice = document.getElementById("unsent");
  if (!notice) return;

  function describe(command, about = []) {
    if (command.op === "batch") return command.commands.map((step) => describe(step)).join(" ");
    const ids = [command.mention, command.mentions, command.antecedent, layer.entities.get(command.entity)?.canonical].flat();
    const speech = [...layer.attached("speeches").values()].find(({ id }) => id === command.speech);
    const places = [...ids.map((id) => layer.mentions.get(id)?.spans), speech?.spans, !command.text && command.spans, ...about].filter(Boolean);
    const quoted = [command.text, ...places.map((spans) => text.wording(spans))].filter(Boolean).map((some) => `“${isolated(some)}”`);
    const words = [...new Set(quoted)].join(", ") || "…";
    const typed = command.op === "add_mention" && command.type;
    const value = command.name ?? command.value ?? command.note ?? "";
    if ("unsure" in command) return format(gettext("Say whether %(words)s is unsure."), { words });
    return format(typed ? gettext("Tag %(words)s as %(type)s.") : SENTENCES[command.op], { words, value, attribute: command.attribute, type: typed && scheme.label(typed) });
  }

  function section(sentence, edits) {
    const item = ({ command, about, refused, differs }) => element("li", {}, differs ?? describe(command, about), refused && ` ${refused}`);
    return edits.length ? [element("p", {}, format(sentence(edits.length), { count: edits.length })), element("ol", {}, ...edits.map(item))] : [];
  }

  function draw() {
    const edits = outbox.all().filter((edit) => !isWaiting(edit) || !queue);
    notice.hidden = !edits.length;
    if (notice.hidden) return;
    const forget = () => {
      if (edits.some(isWaiting) && !confirm(gettext("Forget these edits for good?"))) return;
      for (const edit of edits) outbox.forget(edit);
      draw();
    };
    const lists = [
      section(
        (count) => ngettext(
          "This browser is keeping %(count)s edit that the layer does not have, because it became read-only first. Open it here once you can edit it again, and the edit is applied.",
          "This browser is keeping %(count)s edits that the layer does not have, because it became read-only first. Open it here once you can edit it again, and they are applied.",
          count,
        ),
        edits.filter(isWaiting),
      ),
      section(
        (count) => ngettext("%(count)s edit was not saved. Make it again if you still want it.", "%(count)s edits were not saved. Make again what you still want.", count),
        edits.filter(({ refused }) => refused),
      ),
      section(
        (count) => ngettext(
          "%(count)s edit was saved, but not quite as it was shown. Check it in the text.",
          "%(count)s edits were saved, but not quite as they were shown. Check them in the text.",
          count,
        ),
        edits.filter(({ differs }) => differs),
      ),
    ];
    const name = edits.every(({ differs }) => differs) ? gettext("Close") : gettext("Forget them");
    notice.replaceChildren(element("div", { tabIndex: 0 }, ...lists.flat()), button(name, null, forget));
  }

  queue?.addEventListener("noted", draw);
  addEventListener("storage", draw);
  draw();
}
