// Suggested links between the person's own mentions: one question for each entity.

import { formatNodes } from "../i18n.js";
import { button, row } from "./dom.js";
import { alternatives, chance, excerpts, heading, isLikely, reasons } from "./cards.js";

/** The more mentions a merge moves, the surer it must be: 15% for one, 66% for ten and 87% for a hundred. */
const worthAsking = (moved) => 1 - 0.85 / moved ** 0.4;

const linking = ({ mention, antecedent }) => ({ op: "link", mention, antecedent });

/** One kind of suggestion. See suggestions.js for what each part is for. */
export function links({ text, layer, view, look }, actors, answers) {
  let following = new Map(); // for each entity, the suggested mentions that would go with it
  const spansOf = (id) => layer.mentions.get(id).spans;
  const entityOf = (id) => layer.entityOf(layer.mentions.get(id));

  function possible({ mention, antecedent }) {
    const [own, other] = [entityOf(mention), entityOf(antecedent)];
    return own && other && layer.linkable(own, other);
  }

  function moved({ mention }) {
    const { id } = entityOf(mention);
    return layer.idsIn(id).size + (following.get(id) ?? []).filter(actors.isOpen).length;
  }

  const isWorthAsking = (link) => chance(link) >= worthAsking(moved(link));

  return {
    questions(items) {
      following = Map.groupBy([...actors.byPlace.values()].filter(actors.isOpen), (one) => actors.of(one).entity);
      const known = items.filter(({ mention }) => layer.mentions.has(mention));
      const ask = (candidates) => ({ key: candidates[0].mention, spans: spansOf(candidates[0].mention), rank: chance(candidates[0]), probability: candidates[0].probability, candidates });
      return Array.from(Map.groupBy(known, ({ mention }) => entityOf(mention)).values(), ask).filter(({ rank }) => rank >= worthAsking(1));
    },

    isOpen({ key, candidates }) {
      // Once one candidate is accepted, the others are no longer asked about.
      const settled = candidates.some(({ mention, antecedent }) => entityOf(mention) === entityOf(antecedent));
      const best = !settled && layer.mentions.has(key) && candidates.find(possible);
      return Boolean(best) && isWorthAsking(best);
    },

    now: (question) => ({ ...question, spans: spansOf(question.key), candidates: question.candidates.filter((link) => possible(link) && (moved(link) === 1 || isWorthAsking(link))) }),

    note: ({ key, spans, candidates: [best] }) => ({ spans, mention: key, label: isLikely(best) && look.caption(entityOf(best.antecedent)) }),

    offered: ({ candidates: [best] }) => entityOf(best.antecedent).id,

    pointed: ({ key, candidates }) => [key, candidates[0].antecedent],

    commands: {
      accept: ({ candidates }, place) => candidates[place] && linking(candidates[place]),
      reject: ({ candidates }) => ({ ...linking(candidates[0]), op: "reject" }),
      isNew: ({ key }) => ({ op: "reject", mention: layer.mentionsOf(entityOf(key))[0].id }),
    },

    above: ({ candidates: [best] }, { least, unscored }) => (best.probability === null ? unscored && !best.doubts?.length : best.probability >= least) && linking(best),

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
