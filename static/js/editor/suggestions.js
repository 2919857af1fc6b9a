// One queue for all kinds of suggestion: links, proposed mentions and speech. Each kind has:
//   questions(items)   its own among what the server sent, each with a `key`, `spans` and a `rank`
//   isOpen(q)          whether it still needs an answer
//   now(q)             it, as the layer stands. The rest take what this gives
//   note(q)            how the text shows it
//   offered(q)         what accepting it would choose, as a string
//   pointed(q)         what in the text its card is about
//   commands           what each answer does
//   above(q, limits)   what "accept all above" does with it, if anything. It leaves speech alone
//   card(q)

import { toast } from "../toast.js";
import { offerAcceptingAll } from "./accepting.js";
import { Parts } from "./api.js";
import { offerCast } from "./cast-dialog.js";
import { debounced } from "./dom.js";
import { Guard } from "./guard.js";
import { isDirection } from "./history.js";
import { readingOrder } from "./layer.js";
import { links } from "./links.js";
import { proposals } from "./proposals.js";
import { Questions, pauseFor } from "./questions.js";
import { reading } from "./reading.js";
import { suggestedKey } from "./speeches.js";
import { suggestedSpeech } from "./suggested-speech.js";
import { overlap } from "./text.js";
import { report } from "./tour.js";

const EDITS_REMEMBERED = 50;

/** Where a layer gets no suggestions, their panel says why. */
export function withoutSuggestions() {
  return { keys: {}, ask() {}, jump() {}, tagProposed() {}, speechNear() {} };
}

export function showSuggestions({ text, layer, selection, view, look, move, queue, recent, scheme, speeches }, address) {
  const [panel, status, order, proposing] = ["suggestions", "resolver", "suggestion-order", "proposing"].map((id) => document.getElementById(id));
  const parts = new Parts(address);
  let [items, all, bySentence, source, asked] = [[], [], new Map(), "", false];
  const guard = new Guard();
  let replaced = false; // whether the last change brought another question, and not just another answer
  let touched = false; // whether the person has begun to work in the text
  view.container.addEventListener("pointerdown", () => (touched = true));
  layer.addEventListener("change", ({ detail }) => (touched ||= detail.mentions.size > 0));

  function send(command, spans, origin = "suggestion") {
    queue.send(command, origin);
    view.redrawNotes();
    if (command.op !== "reject") recent.note(layer.entityOf(layer.mentionAt(spans)));
  }

  const answer = (name) => (question, place = 0) => {
    if (!question?.kind.isOpen(question)) return;
    if ((name === "accept" || replaced) && guard.refuses(question.key)) return;
    const command = question.kind.commands[name]?.(question, place);
    if (!command) return;
    const isFix = name !== "accept" || place > 0;
    questions.answer(question, ({ spans }) => send(command, spans), isFix ? read.afterFix : read.after);
    if (isFix) report("fix");
  };
  const answers = { skip: (question) => questions.skip(question, read.after) };
  for (const name of ["accept", "reject", "rejectAlike", "isNew", "otherAddressee"]) answers[name] = answer(name);
  const proposed = proposals({ text, layer, selection, view, look, scheme, speeches }, answers);
  const linked = links({ text, layer, view, look }, proposed.actors, answers);
  const spoken = suggestedSpeech({ text, layer, view, look, speeches }, proposed, answers);

  const questions = new Questions(panel, { layer, selection, move }, {
    isOpen: (question) => question.kind.isOpen(question),
    now: (question) => question.kind.now(question),
    held: () => (selection.speech ? { key: suggestedKey(selection.speech) } : proposed.adjusted),
    count: (open) => (suggestsMentions() ? shareRead(open) : open.length),
    card: (question) => question.kind.card(question),
    point: (question) => view.mark("asked", question ? question.kind.pointed(question) : []),
    underline: () => view.redrawNotes(),
    empty: () => (source ? gettext("No suggestions are waiting. New ones appear as you tag and link.") : ""),
  });

  const openIn = (sentence) => (bySentence.get(sentence) ?? []).filter((one) => one.kind !== linked && one.kind.isOpen(one) && !questions.isSkipped(one));
  const isDraft = () => Boolean(status.querySelector("[data-draft]"));
  const read = reading({ text, layer, selection, view, queue, recent }, {
    questions,
    openIn,
    isDraft,
    offered: (question) => question.kind.offered(question.kind.now(question)),
    confirming: (question) => question.kind.isOpen(question) && question.kind.confirming(question.kind.now(question)),
  });
  const cast = offerCast({ text, layer, look, queue, scheme }, proposed.actors, () => {
    view.container.focus({ preventScroll: true });
    read.begin();
  });
  const suggestsMentions = () => isDraft() && all.some(({ kind }) => kind === proposed);

  /** Of the sentences that have anything tagged or suggested, the share with nothing left to confirm. */
  function shareRead(open) {
    const sentenceOf = ({ spans }) => text.sentencesOf(spans)[0];
    const unread = new Set(open.filter(({ kind }) => kind !== linked).map(sentenceOf));
    // Beside a model that is untested, a percentage would be taken for its score.
    if (order.value === "best" || !unread.size || status.querySelector(".untested")) return open.length;
    const { size } = new Set([...layer.mentions.values(), ...layer.attached("speeches").values()].map(sentenceOf)).union(unread);
    return `${Math.floor((100 * (size - unread.size)) / size)}%`;
  }

  const present = (sentence, speech) =>
    (bySentence.get(sentence) ?? []).filter((one) => (one.kind === spoken) === speech && one.kind.isOpen(one)).map((one) => one.kind.now(one));
  view.notesIn = (sentence) => present(sentence, false).map((question) => question.kind.note(question));
  view.suggestedSpeechIn = (sentence) => present(sentence, true).map(spoken.note);

  /** The suggested speech that has any of these words, and the ways to answer it. */
  function speechNear(words) {
    const question = present(text.sentencesOf(words)[0], true).find(({ spans }) => overlap(spans, words));
    const add = (spans, roles) => send(spoken.adding(spans, roles), spans, "typed");
    return question && { spans: question.spans, roles: spoken.rolesOf(question), add, refuse: () => answers.reject(question) };
  }

  const arrange = () => read.refresh(load);

  function load() {
    const of = (kind, given) => kind.questions(given).map((question) => Object.assign(question, { kind }));
    const mentions = of(proposed, proposing.checked ? items : []); // the other kinds follow its actors
    all = [...of(spoken, items), ...of(linked, items), ...mentions].sort(readingOrder);
    bySentence = Map.groupBy(all, ({ spans }) => text.sentencesOf(spans)[0]);
    const best = order.value === "best";
    questions.load(best ? all.toSorted((a, b) => b.rank - a.rank) : all, { inReadingOrder: !best });
    return all.some(({ kind }) => kind !== linked);
  }

  const goToCurrent = () => questions.goTo(questions.current);

  function take(fetched) {
    const said = ({ current } = questions) => current && { key: current.key, answer: current.kind.offered(current) };
    const before = said();
    items = fetched;
    arrange();
    const after = said();
    if (!before || !after || (before.key === after.key && before.answer === after.answer)) return;
    replaced = before.key !== after.key;
    guard.noteChange(after.key);
  }

  /** Tags the selection as the person's own answer to the proposal there. False if there is none. */
  function tagProposed(placement) {
    const question = proposed.adjusted ? proposed.now(proposed.adjusted) : proposed.replacedBy(selection.spans, placement);
    if (!question) return false;
    const ownLink = placement.entity && !question.actors.some(({ entity }) => entity === placement.entity);
    const tag = () => send(proposed.placing(question, placement), question.spans, ownLink ? "typed" : "suggestion");
    report("fix");
    if (questions.hasLedTo(question)) questions.answer(question, tag, read.afterFix);
    else tag();
    return true;
  }

  // A run leaves out what is tagged, and builds on it. So an undo brings back the suggestions from
  // before its edit, and any run that was under way is not shown.
  const beforeEdit = new Map();
  let rewound = false;
  queue.addEventListener("sent", ({ detail: { key, command, origin } }) => {
    if (!isDirection(command.op)) beforeEdit.set(key, { items, spans: origin !== "typed" && selection.spans });
    if (beforeEdit.size > EDITS_REMEMBERED) beforeEdit.delete(beforeEdit.keys().next().value);
    const before = command.op === "undo" && beforeEdit.get(command.target);
    if (!before?.items?.length) return;
    [items, rewound] = [before.items, true];
    arrange();
    if (before.spans) questions.goTo(all.find(({ spans }) => String(spans) === String(before.spans)) ?? before);
  });

  status.addEventListener("htmx:afterSwap", async () => {
    const latest = status.querySelector("[data-source]").dataset.source;
    if (status.querySelector("[data-outdated]")) refresh(); // the text was corrected, or more of it was analysed
    if (status.querySelector("[data-start]")) ask();
    const castState = () => ({ unasked: suggestsMentions() && !touched, complete: !status.querySelector("[data-unfinished]") });
    if (latest === source) return cast.refresh(castState());
    source = latest;
    const fetched = await parts.fetch();
    if (latest !== source) return;
    document.getElementById("suggestion-tools").hidden = false;
    take((!rewound && fetched) || items);
    cast.refresh(castState());
    if (asked && !selection.spans) goToCurrent();
    if (asked && !questions.current) toast(gettext("There is nothing more to suggest for now."));
    asked = false;
  });

  const run = () => htmx.trigger(document.getElementById("run"), "run");
  document.getElementById("run").addEventListener("htmx:configRequest", ({ detail }) => {
    rewound = false;
    detail.parameters.near = selection.spans?.[0][0] ?? text.tokens[view.firstVisible].start;
  });
  const refresh = debounced(() => source && !queue.busy && run(), () => pauseFor(layer));
  const ask = () => {
    asked = true;
    run();
  };
  queue.addEventListener("idle", refresh);
  panel.addEventListener("click", ({ target }) => target.closest("#suggest") && ask());
  proposing.addEventListener("change", () => {
    arrange();
    run();
  });
  order.addEventListener("change", () => {
    arrange();
    if (order.value === "best") selection.clear();
    goToCurrent();
  });
  offerAcceptingAll({ layer, queue }, () => all.filter(({ kind }) => kind !== spoken));

  const onCurrent = (action) => (place) => action(questions.current, place);
  return {
    ask,
    jump: (step) => questions.jump(step),
    tagProposed,
    speechNear,
    keys: { ...Object.fromEntries(Object.entries(answers).map(([name, action]) => [name, onCurrent(action)])), confirm: read.confirm },
  };
}
