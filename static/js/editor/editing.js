// What a person can do to the selection. Keys and buttons both call these.

import { toast } from "../toast.js";
import { readingOrder } from "./layer.js";

const RECENT = 4;

export function editing(editor) {
  const { text, layer, selection, queue, withType } = editor;
  let used = [];
  const selected = (spans) => ({ spans, text: spans.map((span) => text.slice(...span)).join(" ") });
  const withMention = (command) => (argument) =>
    selection.mention ? queue.send(command(selection.mention, argument)) : toast("Select a mention first.");
  const withTargets = (command) => (argument) => {
    if (!selection.targets.length) return toast("Select a mention first.");
    queue.send(command(selection.targets, argument));
    selection.unmark();
  };
  const noteUse = (entity) => entity && (used = [entity.id, ...used].slice(0, 200));

  /** The entities last tagged or added to, the latest first. Then those last mentioned before the selection. */
  function recent() {
    const others = (ids) => [...new Set(ids)].filter((id) => layer.entities.has(id) && id !== selection.entity?.id);
    let ids = others(used);
    const { spans } = selection;
    if (ids.length < RECENT && spans) {
      const earlier = [...layer.mentions.values()].filter((mention) => readingOrder(mention, { spans }) < 0);
      ids = others([...ids, ...earlier.sort(readingOrder).reverse().map(({ entity }) => entity)]);
    }
    return ids.slice(0, RECENT).map((id) => layer.entities.get(id));
  }

  function add(placement) {
    if (!selection.spans) return toast("Select some words first.");
    if (editor.suggestions.tagProposed(placement)) return;
    queue.send({ op: "add_mention", ...selected(selection.spans), ...placement });
    noteUse(selection.entity);
  }

  /** Moves the start (side 0) or the end (side 1) of the selection, or of its mention. */
  function moveEdge(side, offsetFrom) {
    const spans = structuredClone(selection.spans);
    const span = spans?.at(-side);
    if (!span) return;
    span[side] = offsetFrom(span[side]);
    if (!(span[0] < span[1])) return;
    if (selection.mention) queue.send({ op: "set_spans", mention: selection.mention.id, ...selected(spans) });
    else selection.select(spans);
  }

  return {
    selected,
    noteUse,
    recent,
    setType(type) {
      if (!selection.entity) return add({ type });
      queue.send({ op: "set_type", entity: selection.entity.id, type });
      noteUse(selection.entity);
    },
    put(entity) {
      if (!selection.targets.length) return add({ entity: entity.id });
      const mentions = selection.targets;
      const bySource = Map.groupBy(mentions, (id) => layer.entityOf(layer.mentions.get(id)));
      const emptied = [...bySource.keys()].filter((source) => source !== entity && bySource.get(source).length === layer.idsIn(source.id).size);
      withType([...emptied, entity], (type = entity.type) => {
        const move = { op: "move_mentions", mentions, entity: entity.id };
        queue.send(type === entity.type ? move : { op: "batch", commands: [move, { op: "set_type", entity: entity.id, type }] });
        selection.unmark();
        noteUse(entity);
      });
    },
    merge(entity) {
      const { mention } = selection;
      if (!mention) return toast("Select a mention first.");
      withType([selection.entity, entity], (type) => queue.send({ op: "link", mention: mention.id, antecedent: entity.canonical, type }));
    },
    member: withMention((mention, { id }) => {
      const members = new Set(layer.entityOf(mention).members).symmetricDifference(new Set([id]));
      return { op: "set_members", entity: mention.entity, members: [...members] };
    }),
    splitOff: withTargets((mentions) => ({ op: "split_entity", mentions })),
    remove: withTargets((ids) => {
      const commands = ids.map((mention) => ({ op: "remove_mention", mention }));
      return commands.length === 1 ? commands[0] : { op: "batch", commands };
    }),
    makeCanonical: withMention(({ id }) => ({ op: "set_canonical", mention: id })),
    setKind: withMention(({ id }, kind) => ({ op: "set_kind", mention: id, kind })),
    mark: () => (selection.mention ? selection.toggleMark(selection.mention.id) : toast("Select a mention first.")),
    edgeByWord: (side, step) =>
      moveEdge(side, () => text.tokens[text.tokensOf(selection.spans)[side] + step]?.[side ? "end" : "start"]),
    edgeByLetter: (side, step) => moveEdge(side, (offset) => text.byLetter(offset, step)),
    undo: () => editor.verifying.undo() || queue.send({ op: "undo" }),
    redo: () => queue.send({ op: "redo" }),
  };
}
