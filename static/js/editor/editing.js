// What a person can do to the selection. Keys and buttons both call these.

import { toast } from "../toast.js";
import { isZero } from "./text.js";

export function editing({ text, layer, selection, queue, recent, withType, suggestions, review, speaking }) {
  const withMention = (command) => (argument) =>
    selection.mention ? queue.send(command(selection.mention, argument)) : toast(gettext("Select a mention first."));
  const withTargets = (command) => (argument) => {
    if (!selection.targets.length) return toast(gettext("Select a mention first."));
    queue.send(command(selection.targets, argument));
    selection.unmark();
  };

  function add(placement) {
    if (!selection.spans || selection.speech) return toast(gettext("Select some words first."));
    if (suggestions.tagProposed(placement)) return;
    queue.send({ op: "add_mention", ...text.quote(selection.spans), ...placement });
    recent.note(selection.entity);
  }

  /** Moves the start (side 0) or the end (side 1) of the selection, or of its mention. */
  function moveEdge(side, offsetFrom) {
    const spans = structuredClone(selection.spans);
    const span = spans?.at(-side);
    if (!span || isZero(spans)) return;
    span[side] = offsetFrom(span[side]);
    if (!(span[0] < span[1])) return;
    if (selection.speech) speaking.setSpans(spans);
    else if (selection.mention) queue.send({ op: "set_spans", mention: selection.mention.id, ...text.quote(spans) });
    else selection.select(spans);
  }

  function setRole(role, entity) {
    speaking.setRole(role, entity);
    recent.note(entity);
  }

  const removeMentions = withTargets((ids) => {
    const commands = ids.map((mention) => ({ op: "remove_mention", mention }));
    return commands.length === 1 ? commands[0] : { op: "batch", commands };
  });

  /** A dropped pronoun stands at the start of the word that follows it. */
  const zeroBefore = (token) => [[text.tokens[token].start, text.tokens[token].start]];

  function moveZero(step) {
    const spans = zeroBefore(Math.max(0, Math.min(selection.words[0] + step, text.tokens.length - 1)));
    if (!layer.mentionAt(spans)) queue.send({ op: "set_spans", mention: selection.mention.id, ...text.quote(spans) });
  }

  return {
    addZero() {
      if (!selection.spans) return toast(gettext("Select some words first."));
      const spans = zeroBefore(text.tokensOf(selection.spans)[0]);
      if (!layer.mentionAt(spans)) queue.send({ op: "add_mention", ...text.quote(spans) });
      selection.select(spans);
    },
    setType(type) {
      if (!selection.entity) return add({ type });
      queue.send({ op: "set_type", entity: selection.entity.id, type });
      recent.note(selection.entity);
    },
    put(entity) {
      if (selection.speech && !selection.marked.size) return setRole("speaker", entity);
      if (!selection.targets.length) return add({ entity: entity.id });
      const mentions = selection.targets;
      const bySource = Map.groupBy(mentions, (id) => layer.entityOf(layer.mentions.get(id)));
      const emptied = [...bySource.keys()].filter((source) => source !== entity && bySource.get(source).length === layer.idsIn(source.id).size);
      withType([...emptied, entity], (type = entity.type) => {
        const move = { op: "move_mentions", mentions, entity: entity.id };
        queue.send(type === entity.type ? move : { op: "batch", commands: [move, { op: "set_type", entity: entity.id, type }] });
        selection.unmark();
        recent.note(entity);
      });
    },
    merge(entity) {
      const { mention } = selection;
      if (!mention) return toast(gettext("Select a mention first."));
      withType([selection.entity, entity], (type) => queue.send({ op: "link", mention: mention.id, antecedent: entity.canonical, type }));
    },
    member: withMention((mention, { id }) => {
      const members = new Set(layer.entityOf(mention).members).symmetricDifference(new Set([id]));
      return { op: "set_members", entity: mention.entity, members: [...members] };
    }),
    splitOff: withTargets((mentions) => ({ op: "split_entity", mentions })),
    remove: () => (selection.speech && !selection.marked.size ? speaking.remove() : removeMentions()),
    speaker: (entity) => setRole("speaker", entity),
    addressee: (entity) => setRole("addressee", entity),
    makeCanonical: withMention(({ id }) => ({ op: "set_canonical", mention: id })),
    setKind: withMention(({ id }, kind) => ({ op: "set_kind", mention: id, kind })),
    mark: () => (selection.mention ? selection.toggleMark(selection.mention.id) : toast(gettext("Select a mention first."))),
    edgeByWord: (side, step) =>
      isZero(selection.mention?.spans) ? moveZero(step) : moveEdge(side, () => text.tokens[text.tokensOf(selection.spans)[side] + step]?.[side ? "end" : "start"]),
    edgeByLetter: (side, step) => moveEdge(side, (offset) => text.byLetter(offset, step)),
    undo: () => review.undo() || queue.send({ op: "undo" }),
    redo: () => queue.send({ op: "redo" }),
  };
}
