// @ts-check
// What a person can do about direct speech. Changing a suggested one is their answer to it.

import { toast } from "../toast.js";
import { ROLES, speechKey, suggestedKey } from "./speeches.js";
import { withRole } from "./suggested-speech.js";

/**
 * @import { Layer } from "./layer.js"
 * @import { moving } from "./moving.js"
 * @import { Queue } from "./queue.js"
 * @import { Scheme } from "./scheme.js"
 * @import { Selection } from "./selection.js"
 * @import { Speeches } from "./speeches.js"
 * @import { Roles } from "./suggested-speech.js"
 * @import { Text } from "./text.js"
 * @import { Entity, Spans, Speech } from "./types.js"
 * @import { View } from "./view.js"
 * @typedef {{spans: Spans, roles: Roles, add: (spans: Spans, roles: Roles) => void, refuse: () => void}} Suggested
 */

/** @type {(speech: Speech) => Roles} */
const rolesOf = (speech) => Object.fromEntries(ROLES.map((role) => [role, speech[role] ? { entity: speech[role] } : undefined]));

/**
 * Gives what the selected speech goes by in the text.
 * @param {{selection: Selection, speeches: Speeches}} parts
 */
export function selectedKey({ selection: { speech: spans }, speeches }) {
  const speech = spans && speeches.at(spans);
  return speech ? speechKey(speech) : spans && suggestedKey(spans);
}

/**
 * @param {object} parts
 * @param {Text} parts.text
 * @param {Layer} parts.layer
 * @param {Scheme} parts.scheme
 * @param {Selection} parts.selection
 * @param {Speeches} parts.speeches
 * @param {View} parts.view
 * @param {ReturnType<typeof moving>} parts.move
 * @param {Queue} parts.queue
 * @param {{speechNear: (spans: Spans) => Suggested | undefined}} parts.suggestions
 */
export function speechActions({ text, layer, scheme, selection, speeches, view, move, queue, suggestions }) {
  const send = (/** @type {{op: string} & Record<string, unknown>} */ command) => queue.send(command);
  const marked = () => (selection.speech ? speeches.at(selection.speech) : undefined);
  const suggested = () => (selection.speech ? suggestions.speechNear(selection.speech) : undefined);

  // An undo, a refusal or a refresh may take the selected speech away.
  const leaveIfGone = () => selection.speech && !marked() && String(suggested()?.spans) !== String(selection.speech) && selection.selectWords(text.tokensOf(selection.speech)[0]);
  layer.addEventListener("announced", leaveIfGone);
  view.addEventListener("drawn", () => queueMicrotask(leaveIfGone));

  /** @param {Spans} spans */
  function add(spans) {
    const overlapped = suggestions.speechNear(spans);
    if (overlapped) overlapped.add(spans, overlapped.roles);
    else if (!speeches.at(spans)) send({ op: "add_speech", ...text.quote(spans) });
    if (speeches.at(spans)) move.toSpeech(spans);
  }

  /** Selects the speech that the selection is in, if there is one. */
  function reach() {
    const { spans, speech } = selection;
    const found = !speech && spans && (speeches.around(spans) ?? suggestions.speechNear(spans));
    if (found) move.toSpeech(found.spans);
    return Boolean(speech || found);
  }

  /** Marks the words that a person has picked. One word or a mention stands for its speech, or else for its sentence. */
  function mark() {
    const { spans } = selection;
    if (!spans) return toast(gettext("Select some words first."));
    const [[first, last], [sentence]] = [text.tokensOf(spans), text.sentencesOf(spans)];
    const isMention = selection.mention || view.notesIn(sentence).some((/** @type {{spans: Spans}} */ note) => String(note.spans) === String(spans));
    const picked = first < last && !isMention && !selection.speech && scheme.speakers;
    if (picked) add(spans);
    else if (!reach() && scheme.speakers) add(/** @type {Spans} */ ([text.spanOf(text.sentences[sentence].first, text.sentences[sentence].last)]));
  }

  return {
    /** Speech that came by import can be corrected in any project. */
    isInUse: scheme.speakers || layer.attached("speeches").size > 0,
    mark,

    /** Selects the speech at hand, marking one if need be, and says whether there is one. */
    select() {
      if (!reach()) mark();
      return Boolean(selection.speech);
    },

    /**
     * @param {"speaker" | "addressee"} role
     * @param {Entity | null} entity
     */
    setRole(role, entity) {
      const [speech, suggestion, who] = [marked(), suggested(), entity ? { entity: entity.id } : undefined];
      if (!speech) return suggestion?.add(suggestion.spans, withRole(suggestion.roles, role, who));
      const { speaker, addressee } = withRole(rolesOf(speech), role, who);
      send({ op: "set_roles", speech: speech.id, speaker: speaker?.entity ?? null, addressee: addressee?.entity ?? null });
    },

    /** @param {Spans} spans */
    setSpans(spans) {
      const speech = marked();
      if (!speech) return add(spans);
      if (speeches.at(spans)) return;
      const { id, speaker, addressee } = speech;
      send({ op: "batch", commands: [{ op: "remove_speech", speech: id }, { op: "add_speech", id, ...text.quote(spans), speaker, addressee }] });
      move.toSpeech(spans);
    },

    remove() {
      const speech = marked();
      if (speech) send({ op: "remove_speech", speech: speech.id });
      else suggested()?.refuse();
    },
  };
}
