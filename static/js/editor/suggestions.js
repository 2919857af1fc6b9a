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
import { debounced } from "./dom.js";
import { readingOrder } from "./layer.js";
import { links } from "./links.js";
import { proposals } from "./proposals.js";
import { Questions, pauseFor } from "./questions.js";

// A key that comes this soon after a refresh was meant for what the card said before.
const TIME_TO_READ_MS = 400;

/** Where a layer gets no suggestions, their panel says why. */
export function withoutSuggestions() {
  return { keys: {}, ask() {}, jump() {}, tagProposed() {} };
}

export function showSuggestions({ text, layer, selection, view, look, move, queue, recent }, address) {
  const [panel, status, order, proposing] = ["suggestions", "resolver", "suggestion-order", "proposing"].map((id) => document.getElementById(id));
  const parts = new Parts(address);
  let [items, all, bySentence, source, asked] = [[], [], new Map(), "", false];
  let unread = null;

  function send(command, spans) {
    queue.send(command, "suggestion");
    if (command.op !== "reject") recent.note(layer.entityOf(layer.mentionAt(spans)));
  }

  const answer = (name) => (question, place = 0) => {
    if (!question?.kind.isOpen(question)) return;
    const tooSoon = unread?.key === question.key && performance.now() < unread.until;
    if (tooSoon && (name === "accept" || unread.replaced)) return toast(gettext("That suggestion has just changed, so look again."));
    const command = question.kind.commands[name]?.(question, place);
    if (command) questions.answer(question, ({ spans }) => send(command, spans));
  };
  const answers = { skip: (question) => questions.skip(question) };
  for (const name of ["accept", "reject", "rejectAlike", "isNew"]) answers[name] = answer(name);
  const [linked, proposed] = [links({ text, layer, view, look }, answers), proposals({ text, layer, selection, view, look }, answers)];

  const questions = new Questions(panel, { layer, selection, move }, {
    isOpen: (question) => question.kind.isOpen(question),
    now: (question) => question.kind.now(question),
    held: () => proposed.adjusted,
    card: (question) => question.kind.card(question),
    point: (question) => view.mark("asked", question ? question.kind.pointed(question) : []),
    underline: () => view.redrawNotes(),
    empty: () => (source ? gettext("No suggestions are waiting. New ones appear as you tag and link.") : ""),
  });

  view.notesIn = (sentence) =>
    (bySentence.get(sentence) ?? []).filter((question) => question.kind.isOpen(question)).map((question) => question.kind.note(question.kind.now(question)));

  function arrange() {
    const of = (kind, given) => kind.questions(given).map((question) => Object.assign(question, { kind }));
    all = [...of(linked, items), ...of(proposed, proposing.checked ? items : [])].sort(readingOrder);
    bySentence = Map.groupBy(all, ({ spans }) => text.sentencesOf(spans)[0]);
    const best = order.value === "best";
    questions.load(best ? all.toSorted((a, b) => b.rank - a.rank) : all, { inReadingOrder: !best });
  }

  const goToCurrent = () => questions.goTo(questions.current);

  function take(fetched) {
    const said = ({ current } = questions) => current && { key: current.key, answer: current.kind.offered(current) };
    const before = said();
    items = fetched;
    arrange();
    const after = said();
    const replaced = before?.key !== after?.key;
    if (before && after && (replaced || before.answer !== after.answer)) unread = { ...after, replaced, until: performance.now() + TIME_TO_READ_MS };
  }

  /** Tags the selection as the person's own answer to the proposal there. False if there is none. */
  function tagProposed(placement) {
    if (!proposed.adjusted) return false;
    const question = proposed.now(proposed.adjusted);
    const tag = () => send(proposed.placing(question, placement), question.spans);
    if (questions.hasLedTo(question)) questions.answer(question, tag);
    else tag();
    return true;
  }

  status.addEventListener("htmx:afterSwap", async () => {
    const latest = status.querySelector("[data-source]").dataset.source;
    if (status.querySelector("[data-outdated]")) refresh(); // the text was corrected, or more of it was analysed
    if (latest === source) return;
    source = latest;
    const fetched = await parts.fetch();
    if (latest !== source) return;
    document.getElementById("suggestion-tools").hidden = false;
    take(fetched ?? items);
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
    keys: Object.fromEntries(Object.entries(answers).map(([name, action]) => [name, onCurrent(action)])),
  };
}
