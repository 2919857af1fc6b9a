// Proposed mentions: words that are not tagged yet, with a type and the actors that they may be.

import { format, formatNodes } from "../i18n.js";
import { alternatives, chance, excerpts, heading, isLikely, percent, reasons } from "./cards.js";
import { button, hint, newId, row } from "./dom.js";

const NOT_A_MENTION = "not_a_mention";
const FURTHEST_BACK = 4;
// Where a mention from the word lists, which give no probability, comes when the best are first.
const WITHOUT_PROBABILITY = 0.5;

const refusing = (spans) => ({ op: "dismiss", check: NOT_A_MENTION, spans });

/** One kind of suggestion. See suggestions.js for what each part is for. */
export function proposals({ text, layer, selection, view, look }, answers) {
  let [byPlace, byWording] = [new Map(), new Map()];
  // The proposal whose edges are being moved, and where they are now.
  let adjusted = null;
  // The mentions that were made of proposals with other edges. The next run knows of them.
  const becameOf = new Map();

  const tagged = (key) => layer.mentionAt(key) ?? layer.mentions.get(becameOf.get(key));
  const isOpen = ({ key }) => !tagged(key) && !layer.isDismissed(NOT_A_MENTION, key);

  function follow() {
    const { spans } = selection;
    const exact = byPlace.get(String(spans));
    const oneEdgeMoved = adjusted && spans?.length === 1 && spans[0].some((edge, side) => edge === adjusted.spans[0][side]);
    const question = exact && isOpen(exact) ? exact : oneEdgeMoved && adjusted.question;
    adjusted = question && isOpen(question) && !selection.mention ? { question, spans } : null;
  }
  selection.addEventListener("change", follow);

  /** A candidate as it stands: in an entity, or still only proposed, or gone. */
  function actor(candidate) {
    const mention = layer.mentions.get(candidate.mention) ?? tagged(String(candidate.spans));
    if (mention) return { ...candidate, spans: mention.spans, entity: mention.entity };
    const proposed = byPlace.get(String(candidate.spans));
    return proposed && isOpen(proposed) && { ...candidate, entity: null, type: proposed.type };
  }

  /** `actors` are the possible ones, best first. `joins` says whether the first is likely. */
  function now(question) {
    const byActor = Map.groupBy(question.candidates.map(actor).filter(Boolean), ({ entity, spans }) => entity ?? String(spans));
    const actors = Array.from(byActor.values(), ([first]) => first);
    const spans = adjusted?.question.key === question.key ? adjusted.spans : question.spans;
    return { ...question, spans, proposed: question.spans, actors, joins: actors.length > 0 && isLikely(actors[0]) };
  }

  /** Whoever widens दादी to दादी अमीना has answered अमीना too. A place inside a person's title is still open. */
  const swallowed = (type, [[from, to]]) =>
    [...byPlace.values()].filter((other) => other.type === type && from <= other.spans[0][0] && other.spans[0][1] <= to && isOpen(other));

  function adding({ key, spans, type }, placement) {
    const id = newId();
    becameOf.set(key, id);
    if (String(spans) !== key) for (const other of swallowed(type, spans)) becameOf.set(other.key, id);
    return { op: "add_mention", id, ...text.quote(spans), ...placement };
  }

  function tagging(question, actor) {
    const { spans, type } = question;
    if (!actor || String(actor.spans) === String(spans)) return adding(question, { type });
    if (actor.entity) return adding(question, { entity: actor.entity });
    const first = adding({ key: String(actor.spans), spans: actor.spans }, { type: actor.type ?? type });
    return { op: "batch", commands: [first, adding(question, { entity: `e${first.id}` })] };
  }

  const caption = ({ entity, spans }) => (entity ? look.caption(layer.entities.get(entity)) : text.wording(spans));
  /** What a run of proposed pronouns leads back to says more than the last of them. */
  function origin(actor, steps = FURTHEST_BACK) {
    const earlier = !actor.entity && steps && now(byPlace.get(String(actor.spans)));
    return earlier?.joins ? origin(earlier.actors[0], steps - 1) : actor;
  }
  const named = (actor) => (actor.entity ? look.named(layer.entities.get(actor.entity)) : [look.words(caption(actor))]);
  const alike = ({ proposed }) => byWording.get(text.wording(proposed)).filter(isOpen);
  const choices = ({ actors, joins }) => (joins ? actors : [null, ...actors]);

  return {
    questions(items) {
      const ask = (item) => ({ ...item, key: String(item.spans), rank: item.probability ?? WITHOUT_PROBABILITY });
      const questions = items.filter(({ spans }) => spans).map(ask);
      byPlace = new Map(questions.map((question) => [question.key, question]));
      byWording = Map.groupBy(questions, ({ spans }) => text.wording(spans));
      follow();
      return questions;
    },

    isOpen,
    now,

    get adjusted() {
      return adjusted?.question;
    },

    /** The command that tags it with a type, or in an entity, of the person's own choice. */
    placing: adding,

    note: ({ proposed, type, actors, joins }) => ({ spans: proposed, label: joins ? caption(origin(actors[0])) : format(gettext("new %(initial)s"), { initial: type?.[0] ?? "" }).trim() }),

    offered: ({ type, actors: [best], joins }) => String(joins ? (best.entity ?? best.spans) : type),

    pointed: ({ key, actors, joins }) => [key, joins && (layer.mentionAt(actors[0].spans)?.id ?? String(actors[0].spans))],

    commands: {
      accept: (question, place) => place < choices(question).length && tagging(question, choices(question)[place]),
      reject: ({ proposed }) => refusing(proposed),
      rejectAlike: (question) => ({ op: "batch", commands: alike(question).map(({ spans }) => refusing(spans)) }),
      isNew(question) {
        const added = tagging(question);
        return { op: "batch", commands: [added, { op: "reject", mention: added.id }] };
      },
    },

    /** A link below the limit is left for the person, and so is one to words that stay untagged. */
    above(question, { least, unscored }) {
      const sure = question.probability === null ? unscored : question.probability >= least;
      const [best] = question.actors;
      return sure && tagging(question, best?.entity && chance(best) >= least ? best : null);
    },

    card(question) {
      const [chosen, ...others] = choices(question);
      const type = question.type?.toLowerCase();
      const fresh = type ? gettext("Tag %(words)s as a new %(type)s") : gettext("Tag %(words)s as a new actor");
      const words = text.wording(question.spans);
      const detected = question.probability === null ? [] : [format(gettext("The model is %(percent)s sure that these words are a mention."), { percent: percent(question) })];
      const same = chosen?.entity ? 0 : alike(question).length;
      return [
        heading(formatNodes(chosen ? gettext("Tag %(words)s as %(entity)s") : fresh, { words: look.words(words), type, entity: chosen && named(chosen) }), chosen),
        row(
          button(gettext("Accept"), "A", () => answers.accept(question), { className: "button accept" }),
          button(gettext("Not a mention"), "R", () => answers.reject(question), { title: gettext("Reject: these words are no mention") }),
          chosen && button(gettext("New"), "W", () => answers.isNew(question), { title: format(fresh, { words, type }) }),
          button(gettext("Skip"), "K", () => answers.skip(question), { className: "button quiet" }),
        ),
        alternatives(others.map((other) => ({ ...other, name: named(other) })), (place) => answers.accept(question, place)),
        chosen && !chosen.entity && hint(gettext("Neither is tagged yet. Accepting tags both.")),
        excerpts({ view, look }, [chosen?.spans, question.spans].filter(Boolean)),
        reasons([...detected, ...question.reasons, ...(chosen?.reasons ?? [])]),
        same > 1 && row(button(format(ngettext("Not a mention in %(same)s place", "Not a mention in all %(same)s places", same), { same }), "⇧R", () => answers.rejectAlike(question), { className: "button quiet", title: gettext("Reject every suggested mention of these same words") })),
      ];
    },
  };
}
