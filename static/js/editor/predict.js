// What a command will do, so that it shows before the server has answered, or while it is away.
// The server's answer replaces the guess. The real rules are in coref/editing.

import { Draft, Refusal, defaultCanonical, refuseUnless } from "./draft.js";

/** The delta that the command would make, or null if the server is going to refuse it. */
export function predict(layer, command) {
  const draft = new Draft(layer);
  try {
    for (const step of command.commands ?? [command]) COMMANDS[step.op](step, draft);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
  return draft.finish();
}

const onOneLine = (text) => (text ?? "").trim().split(/\s+/).join(" ");

const COMMANDS = {
  add_mention({ id, spans, type, entity }, draft) {
    refuseUnless(!draft.findMention(id) && !draft.isTagged(spans));
    if (entity) refuseUnless(draft.entity(entity).type === type || !type);
    else draft.start({ id: `e${id}`, type: type ?? null, canonical: id, members: [] });
    draft.put({ id, spans, entity: entity ?? `e${id}`, kind: null });
  },
  remove_mention: ({ mention }, draft) => draft.remove(mention),
  set_spans({ mention, spans }, draft) {
    refuseUnless(!draft.isTagged(spans));
    draft.put({ ...draft.mention(mention), spans, base: undefined });
  },
  set_kind({ mention, kind }, draft) {
    draft.put({ ...draft.mention(mention), kind });
    draft.offerCanonical(draft.mention(mention));
  },
  set_type: ({ entity, type }, draft) => draft.update(entity, { type }),
  set_members({ entity, members }, draft) {
    refuseUnless(members.every((id) => id !== entity && draft.findEntity(id)));
    draft.update(entity, { members });
  },
  set_canonical: ({ mention }, draft) => draft.chooseCanonical(draft.mention(mention)),
  move_mentions: ({ mentions, entity }, draft) => draft.move(mentions, draft.entity(entity).id),
  split_entity({ id, mentions }, draft) {
    const canonical = defaultCanonical(mentions.map((mention) => draft.mention(mention))).id;
    draft.start({ id, type: draft.entityOf(mentions[0]).type, canonical, members: [] });
    draft.move(mentions, id);
  },
  link({ mention, antecedent, type }, draft) {
    const [source, target] = [draft.entityOf(mention), draft.entityOf(antecedent)];
    refuseUnless(source !== target && (type || !source.type || !target.type || source.type === target.type));
    draft.merge(source, target);
    if (type) draft.update(target.id, { type });
  },
  reject({ mention, antecedent }, draft) {
    const rejection = { mention: draft.mention(mention).id, other: antecedent ? draft.mention(antecedent).id : null };
    refuseUnless(!new Draft(draft.layer).contradicts(rejection));
    draft.attach("rejections", rejection);
  },
  set_name: ({ entity, name }, draft) => draft.update(entity, { name: onOneLine(name) || null }),
  set_character: ({ entity, character }, draft) => draft.update(entity, { character: character || null }),
  set_attribute({ entity, mention, attribute, value }, draft) {
    const record = entity ? draft.entity(entity) : draft.mention(mention);
    const given = Object.entries({ ...record.attributes, [attribute]: onOneLine(value) });
    const attributes = Object.fromEntries(given.filter(([, one]) => one));
    if (entity) draft.update(entity, { attributes });
    else draft.put({ ...record, attributes });
  },
  set_note({ mention, note, unsure }, draft) {
    const old = draft.mention(mention);
    draft.put({ ...old, note: onOneLine(note ?? old.note), unsure: unsure ?? old.unsure });
  },
  add_speech({ id, spans, speaker = null, addressee = null }, draft) {
    refuseUnless(!draft.speeches.has(id) && ![...draft.speeches.values()].some((one) => String(one.spans) === String(spans)));
    draft.putSpeech({ id, spans, speaker, addressee });
  },
  set_roles: ({ speech, speaker, addressee }, draft) => draft.putSpeech({ ...draft.speech(speech), speaker, addressee }),
  remove_speech: ({ speech }, draft) => draft.speeches.delete(draft.speech(speech).id),
  dismiss: ({ check, spans }, draft) => draft.attach("dismissals", { check, spans }),
};
