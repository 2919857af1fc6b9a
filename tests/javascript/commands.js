// Seeded random commands, most of which make sense on the layer as it stands.

/** Gives functions that pick at random, the same for the same seed. */
export function createRandom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const below = (limit) => {
    state = Math.imul(state, 1664525) + 1013904223;
    return Math.floor(((state >>> 0) / 2 ** 32) * limit);
  };
  return { below, pick: (things) => things[below(things.length)] };
}

/** `words` are the {spans, text} that may be tagged. */
export function randomCommand({ below, pick }, layer, words, inBatch = false) {
  const mention = () => pick([...layer.mentions.keys()]);
  const entity = () => pick([...layer.entities.keys()]);
  const type = () => pick(["PERSON", "PERSON", "PERSON", "LOCATION", null]);
  const untagged = () => pick(words.filter(({ spans }) => !layer.mentionAt(spans))) ?? pick(words);
  const add = () => ({ op: "add_mention", ...untagged(), type: type() });
  if (layer.mentions.size < 2) return add();
  const speeches = Array.from(layer.attached("speeches").values(), ({ id }) => id);
  const makers = [
    add,
    add,
    () => ({ op: "add_mention", ...untagged(), entity: entity() }),
    () => ({ op: "add_mention", ...pick(words), entity: entity(), type: type() }),
    () => ({ op: "remove_mention", mention: mention() }),
    () => ({ op: "set_spans", mention: mention(), ...untagged() }),
    () => ({ op: "set_kind", mention: mention(), kind: pick(["name", "generic", "pronoun"]) }),
    () => ({ op: "set_type", entity: entity(), type: type() }),
    () => ({ op: "set_canonical", mention: mention() }),
    () => ({ op: "set_members", entity: entity(), members: [entity(), entity()].slice(below(2)) }),
    () => ({ op: "move_mentions", mentions: [mention(), mention()].slice(below(2)), entity: entity() }),
    () => ({ op: "split_entity", mentions: [mention(), mention()].slice(below(2)) }),
    () => ({ op: "link", mention: mention(), antecedent: mention(), type: pick([null, "PERSON"]) }),
    () => ({ op: "reject", mention: mention(), antecedent: pick([null, mention()]) }),
    () => ({ op: "dismiss", check: "not_a_mention", spans: pick(words).spans }),
    () => ({ op: "set_name", entity: entity(), name: pick([null, "Mira", " two\n words "]) }),
    () => ({ op: "set_attribute", entity: entity(), attribute: "gender", value: pick([null, "feminine", "masculine"]) }),
    () => ({ op: "set_note", mention: mention(), ...pick([{ note: "Who?" }, { note: "" }, { unsure: true }]) }),
    () => ({ op: "add_speech", ...pick(words), speaker: entity(), addressee: pick([null, entity()]) }),
    ...(speeches.length ? [() => ({ op: "set_roles", speech: pick(speeches), speaker: entity(), addressee: null }), () => ({ op: "remove_speech", speech: pick(speeches) })] : []),
  ];
  const batch = () => ({ op: "batch", commands: Array.from({ length: 1 + below(4) }, () => randomCommand({ below, pick }, layer, words, true)) });
  return pick(inBatch ? makers : [...makers, batch, batch])();
}
