// One queue for both kinds of suggestion: links, and proposed mentions. Each kind has:
//   questions(items)   its own among what the server sent, each with a `key`, `spans` and a `rank`
//   isOpen(q)          whether it still needs an answer
//   now(q)             it, as the layer stands. The rest take what this gives
//   note(q)            how the text shows it
//   offered(q)         what accepting it would choose, as a string
//   pointed(q)         what in the text its card is about
//   commands           what each answer does
//   above(q, limits)   what "accept all above" does with it, if anything
//   card(q)

import { toast } from "../toast.js";
import { offerAcceptingAll } from "./accepting.js";
import { Parts } from "./api.js";
import { offerCast } from "./cast-dialog.js";
import { debounced } from "./dom.js";
import { Guard } from "./guard.js";
import { readingOrder } from "./layer.js";
import { links } from "./links.js";
import { proposals } from "./proposals.js";
import { Questions, pauseFor } from "./questions.js";
import { reading } from "./reading.js";
import { report } from "./tour.js";

/** Where a layer gets no suggestions, their panel says why. */
export function withoutSuggestions() {
  return { keys: {}, ask() {}, jump() {}, tagProposed() {} };
}

export function showSuggestions({ text, layer, selection, view, look, move, queue, recent, scheme }, address) {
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
  for (const name of ["accept", "reject", "rejectAlike", "isNew"]) answers[name] = answer(name);
  const [linked, proposed] = [links({ text, layer, view, look }, answers), proposals({ text, layer, selection, view, look, scheme }, answers)];

  const questions = new Questions(panel, { layer, selection, move }, {
    isOpen: (question) => question.kind.isOpen(question),
    now: (question) => question.kind.now(question),
    held: () => proposed.adjusted,
    count: (open) => (suggestsMentions() ? shareRead(open) : open.length),
    card: (question) => question.kind.card(question),
    point: (question) => view.mark("asked", question ? question.kind.pointed(question) : []),
    underline: () => view.redrawNotes(),
    empty: () => (source ? gettext("No suggestions are waiting. New ones appear as you tag and link.") : ""),
  });

  const openIn = (sentence) => (bySentence.get(sentence) ?? []).filter((one) => one.kind === proposed && proposed.isOpen(one) && !questions.isSkipped(one));
  const read = reading({ text, layer, selection, view, queue, recent }, {
    questions,
    openIn,
    offered: (question) => proposed.offered(proposed.now(question)),
    confirming: (question) => proposed.isOpen(question) && proposed.confirming(proposed.now(question)),
  });
  const cast = offerCast({ text, layer, look, queue, scheme }, proposed.actors, () => {
    view.container.focus({ preventScroll: true });
    read.begin();
  });
  const suggestsMentions = () => Boolean(status.querySelector("[data-draft]")) && all.some(({ kind }) => kind === proposed);

  /** Most sentences have a suggested mention, so how far the reading has come says more than their number. */
  function shareRead(open) {
    const unread = order.value !== "best" && open.find(({ kind }) => kind === proposed);
    return unread ? `${Math.floor((100 * unread.spans[0][0]) / text.characters.length)}%` : open.length;
  }

  view.notesIn = (sentence) =>
    (bySentence.get(sentence) ?? []).filter((question) => question.kind.isOpen(question)).map((question) => question.kind.note(question.kind.now(question)));

  const arrange = () => read.refresh(load);

  function load() {
    const of = (kind, given) => kind.questions(given).map((question) => Object.assign(question, { kind }));
    all = [...of(linked, items), ...of(proposed, proposing.checked ? items : [])].sort(readingOrder);
    bySentence = Map.groupBy(all, ({ spans }) => text.sentencesOf(spans)[0]);
    const best = order.value === "best";
    questions.load(best ? all.toSorted((a, b) => b.rank - a.rank) : all, { inReadingOrder: !best });
    return all.some(({ kind }) => kind === proposed);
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
    take(fetched ?? items);
    cast.refresh(castState());
    if (asked && !selection.spans) goToCurrent();
    if (asked && !questions.current) toast(gettext("There is nothing more to suggest for now."));
    asked = false;
  });

  const run = () => htmx.trigger(document.getElementById("run"), "run");
  document.getElementById("run").addEventListener("htmx:configRequest", ({ detail }) => {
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
  offerAcceptingAll({ layer, queue }, () => all);

  const onCurrent = (action) => (place) => action(questions.current, place);
  return {
    ask,
    jump: (step) => questions.jump(step),
    tagProposed,
    keys: { ...Object.fromEntries(Object.entries(answers).map(([name, action]) => [name, onCurrent(action)])), confirm: read.confirm },
  };
}
