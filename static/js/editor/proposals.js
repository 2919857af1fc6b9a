// Proposed mentions: words that are not tagged yet, with a type and the actors that they may be.

import { format, formatNodes } from "../i18n.js";
import { Actors } from "./actors.js";
import { alternatives, chance, excerpts, heading, isDoubtful, reasons, sureness } from "./cards.js";
import { button, hint, newId, row } from "./dom.js";

const NOT_A_MENTION = "not_a_mention";
// Where a mention with no probability and no doubts comes when the best are first.
const WITHOUT_PROBABILITY = 0.5;

export const refusing = (spans) => ({ op: "dismiss", check: NOT_A_MENTION, spans });

/** One kind of suggestion. See suggestions.js for what each part is for. */
export function proposals({ text, layer, selection, view, look, scheme, speeches }, answers) {
  let byWording = new Map();
  // The proposal whose edges are being moved, and where they are now.
  let adjusted = null;
  // The mentions that were made of proposals with other edges. The next run knows of them.
  const becameOf = new Map();

  const tagged = (key) => layer.mentionAt(key) ?? layer.mentions.get(becameOf.get(key));
  const isOpen = ({ key }) => !tagged(key) && !layer.isDismissed(NOT_A_MENTION, key);

  const actors = new Actors({ layer, speeches }, { tagged, isOpen });
  let pointedTo = new Set();

  function follow() {
    const { spans } = selection;
    if (selection.speech) return void (adjusted = null);
    const exact = actors.byPlace.get(String(spans));
    const oneEdgeMoved = adjusted && spans?.length === 1 && spans[0].some((edge, side) => edge === adjusted.spans[0][side]);
    const question = exact && isOpen(exact) ? exact : oneEdgeMoved && adjusted.question;
    adjusted = question && isOpen(question) && !selection.mention ? { question, spans } : null;
  }
  selection.addEventListener("change", follow);

  /** `actors` are the possible ones, best first. `joins` says whether the first is likely. */
  function now(question) {
    const spans = adjusted?.question.key === question.key ? adjusted.spans : question.spans;
    return { ...question, spans, proposed: question.spans, ...actors.choices(question) };
  }

  /**
   * The suggestions that are answered by tagging other words: दादी and अमीना, by दादी अमीना.
   * One that is someone else is still open: हामिद in हामिद की दादी, or a place in a person's title.
   */
  function supersededBy([[from, to]], { entity, type = layer.entities.get(entity)?.type }) {
    return [...actors.byPlace.values()].filter((other) => {
      const [[start, end]] = other.spans;
      if (end <= from || to <= start || !isOpen(other)) return false;
      if (end === to) return true;
      const actor = actors.of(other);
      const isSame = other.type === type && (actor.entity ? actor.entity === entity : other.guessedKind !== "pronoun");
      const isAround = start <= from && to < end;
      if (isAround) return start === from && isSame && actor.entity === (entity ?? null);
      return isSame || start < from || to < end;
    });
  }

  function adding({ key, spans }, placement) {
    const id = newId();
    becameOf.set(key, id);
    if (String(spans) !== key) for (const other of supersededBy(spans, placement)) becameOf.set(other.key, id);
    return { op: "add_mention", id, ...text.quote(spans), ...placement };
  }

  /** The command that brings an actor into the layer. */
  const starting = (actor, type) => adding({ key: String(actor.spans), spans: actor.spans }, { type: actor.type ?? type });

  function tagging(question, actor) {
    const { spans, type } = question;
    if (!actor || String(actor.spans) === String(spans)) return adding(question, { type });
    if (actor.entity) return adding(question, { entity: actor.entity });
    const first = starting(actor, type);
    return { op: "batch", commands: [first, adding(question, { entity: `e${first.id}` })] };
  }

  const nameOf = ({ entity, spans }) => (entity ? look.nameOf(layer.entities.get(entity)) : look.baseOf(actors.byPlace.get(String(spans)) ?? { spans }));
  const caption = (actor) => (actor.entity ? look.caption(layer.entities.get(actor.entity)) : nameOf(actor));
  function hueOf(actor) {
    const { entity, first } = actor;
    if (entity) return look.hueOf(layer.numberOf(layer.entities.get(entity)));
    return pointedTo.has(first) ? look.hueOf(actors.byPlace.get(first).spans[0][0]) : undefined;
  }
  const named = (actor) => (actor.entity ? look.named(layer.entities.get(actor.entity)) : [look.words(caption(actor))]);
  const alike = ({ proposed }) => byWording.get(text.wording(proposed)).filter(isOpen);
  const choices = ({ actors, joins }) => (joins ? actors : [null, ...actors]);

  return {
    questions(items) {
      const ask = (item) => ({ ...item, guessedKind: item.kind, key: String(item.spans), rank: item.probability ?? WITHOUT_PROBABILITY * sureness(item) });
      const questions = items.filter(({ candidates }) => candidates).map(ask);
      actors.load(questions);
      pointedTo = new Set(questions.map(({ candidates }) => String(candidates[0]?.spans)));
      byWording = Map.groupBy(questions, ({ spans }) => text.wording(spans));
      follow();
      return questions;
    },

    isOpen,
    now,
    actors,
    starting,
    nameOf,
    named,
    hueOf,

    get adjusted() {
      return adjusted?.question;
    },

    /** The suggestion that tagging the selected words puts right. */
    replacedBy(spans, placement) {
      const found = spans.length === 1 && supersededBy(spans, placement).at(-1);
      return found && { ...now(found), spans };
    },

    /** The command that tags it with a type, or in an entity, of the person's own choice. */
    placing: adding,

    note(question) {
      const { proposed, type, actors: [best], joins } = question;
      const initial = type ? scheme.initial(type) : "";
      const label = joins ? caption(best) : format(gettext("new %(initial)s"), { initial }).trim();
      return { spans: proposed, label, short: joins ? undefined : `${initial}?`, actor: joins ? String(best.entity ?? best.spans) : "", hue: hueOf(actors.of(question)), doubtful: !best?.byRole && isDoubtful(question) };
    },

    /** What confirming its sentence does. One that shows as new is not asked about again. */
    confirming(question) {
      const added = tagging(question, choices(question)[0]);
      const mayBeEarlier = question.actors.some(({ match }) => match[0][0] < question.spans[0][0]);
      return question.joins || !mayBeEarlier ? added : { op: "batch", commands: [added, { op: "reject", mention: added.id }] };
    },

    offered: ({ type, actors: [best], joins }) => String(joins ? (best.entity ?? best.spans) : type),

    pointed: ({ key, actors, joins }) => [key, joins && (layer.mentionAt(actors[0].match)?.id ?? String(actors[0].match))],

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
      const sure = question.probability === null ? unscored && !isDoubtful(question) : question.probability >= least;
      const [best] = question.actors;
      return sure && tagging(question, best?.direct && chance(best) >= least ? best : null);
    },

    card(question) {
      const [chosen, ...others] = choices(question);
      const type = look.typeOf(question).toLowerCase();
      const fresh = type ? gettext("Tag %(words)s as a new %(type)s") : gettext("Tag %(words)s as a new actor");
      const words = text.wording(question.spans);
      const same = chosen?.entity ? 0 : alike(question).length;
      return [
        heading(formatNodes(chosen ? gettext("Tag %(words)s as %(entity)s") : fresh, { words: look.words(words), type, entity: chosen && named(chosen) }), chosen ?? question),
        row(
          button(gettext("Accept"), "A", () => answers.accept(question), { className: "button accept" }),
          button(gettext("Not a mention"), "R", () => answers.reject(question), { title: gettext("Reject: these words are no mention") }),
          chosen && button(gettext("New"), "W", () => answers.isNew(question), { title: format(fresh, { words, type }) }),
          button(gettext("Skip"), "K", () => answers.skip(question), { className: "button quiet" }),
        ),
        alternatives(others.map((other) => ({ ...other, name: named(other) })), (place) => answers.accept(question, place)),
        chosen && !chosen.entity && hint(gettext("Neither is tagged yet. Accepting tags both.")),
        excerpts({ view, look }, [chosen?.match, question.spans].filter(Boolean)),
        reasons([...(chosen?.reasons ?? []), ...question.reasons], question.doubts),
        same > 1 && row(button(format(ngettext("Not a mention in %(same)s place", "Not a mention in all %(same)s places", same), { same }), "⇧R", () => answers.rejectAlike(question), { className: "button quiet", title: gettext("Reject every suggested mention of these same words") })),
      ];
    },
  };
}
