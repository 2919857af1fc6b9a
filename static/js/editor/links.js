// Suggested links between the person's own mentions: one question for each entity.

import { formatNodes } from "../i18n.js";
import { button, row } from "./dom.js";
import { alternatives, chance, excerpts, heading, isLikely, reasons } from "./cards.js";

const WORTH_ASKING = 0.15;

const linking = ({ mention, antecedent }) => ({ op: "link", mention, antecedent });

/** One kind of suggestion. See suggestions.js for what each part is for. */
export function links({ text, layer, view, look }, answers) {
  const spansOf = (id) => layer.mentions.get(id).spans;
  const entityOf = (id) => layer.entityOf(layer.mentions.get(id));

  function possible({ mention, antecedent }) {
    const [own, other] = [entityOf(mention), entityOf(antecedent)];
    return own && other && layer.linkable(own, other);
  }

  return {
    questions(items) {
      const known = items.filter(({ mention }) => layer.mentions.has(mention));
      const ask = (candidates) => ({ key: candidates[0].mention, spans: spansOf(candidates[0].mention), rank: chance(candidates[0]), candidates });
      return Array.from(Map.groupBy(known, ({ mention }) => entityOf(mention)).values(), ask).filter(({ rank }) => rank >= WORTH_ASKING);
    },

    isOpen({ key, candidates }) {
      // Once one candidate is accepted, the others are no longer asked about.
      const settled = candidates.some(({ mention, antecedent }) => entityOf(mention) === entityOf(antecedent));
      const best = !settled && layer.mentions.has(key) && candidates.find(possible);
      return Boolean(best) && chance(best) >= WORTH_ASKING;
    },

    now: (question) => ({ ...question, spans: spansOf(question.key), candidates: question.candidates.filter(possible) }),

    note: ({ key, spans, candidates: [best] }) => ({ spans, mention: key, label: isLikely(best) && look.caption(entityOf(best.antecedent)) }),

    offered: ({ candidates: [best] }) => entityOf(best.antecedent).id,

    pointed: ({ key, candidates }) => [key, candidates[0].antecedent],

    commands: {
      accept: ({ candidates }, place) => candidates[place] && linking(candidates[place]),
      reject: ({ candidates }) => ({ ...linking(candidates[0]), op: "reject" }),
      isNew: ({ key }) => ({ op: "reject", mention: layer.mentionsOf(entityOf(key))[0].id }),
    },

    above: ({ candidates: [best] }, { least }) => chance(best) >= least && linking(best),

    card(question) {
      const [best, ...others] = question.candidates;
      const own = entityOf(best.mention);
      const size = layer.idsIn(own.id).size;
      const title = size > 1 ? ngettext("Merge %(size)s mention of %(own)s → %(other)s", "Merge all %(size)s of %(own)s → %(other)s", size) : "%(words)s → %(other)s";
      const names = { size: String(size), own: look.named(own), words: look.words(text.wording(spansOf(best.mention))), other: look.named(entityOf(best.antecedent)) };
      const offer = (other) => ({ ...other, name: look.named(entityOf(other.antecedent)) });
      return [
        heading(formatNodes(title, names), best),
        row(
          button(gettext("Accept"), "A", () => answers.accept(question), { className: "button accept", title: gettext("They are one actor") }),
          button(gettext("Reject"), "R", () => answers.reject(question), { title: gettext("They are two actors") }),
          button(gettext("New"), "W", () => answers.isNew(question), { title: gettext("It is none of the earlier actors") }),
          button(gettext("Skip"), "K", () => answers.skip(question), { className: "button quiet" }),
        ),
        alternatives(others.map(offer), (place) => answers.accept(question, place)),
        excerpts({ view, look }, [spansOf(best.antecedent), spansOf(best.mention)]),
        reasons(best.reasons, best.doubts),
      ];
    },
  };
}
