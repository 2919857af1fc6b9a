// What the guideline checks found, each with a fix and a way to dismiss it. They leave out untagged
// words that the person has not read yet, and any words that a suggestion is asking about.

import { format } from "../i18n.js";
import { Parts } from "./api.js";
import { button, debounced, element, hint, row } from "./dom.js";
import { later } from "./later.js";
import { trackProgress } from "./progress.js";
import { Questions, pauseFor } from "./questions.js";
import { overlap } from "./text.js";

// With its tab closed, only the count shows, and can wait.
const SLOWER_WHEN_HIDDEN = 4;
// Only a reader can mend these, by saying who is meant. The values are what `edit` does with the answer.
const ASKING_WHO = { untagged_pronoun: "put", untagged_noun: "put", only_pronouns: "merge" };

export function showProblems({ text, layer, selection, view, look, move, queue, highlight, edit, recent, entities, panels }, { problems: address, identity }) {
  const [panel, kind] = ["problems", "problem-kind"].map((id) => document.getElementById(id));
  const parts = new Parts(address);
  const readSentences = trackProgress({ text, layer }, identity);
  let [found, checked] = [[], null];
  let wholeText = Boolean(document.getElementById("review")); // its author has called it finished

  const byTitle = (problems) => Map.groupBy(problems, ({ title }) => title);
  const answered = new Set();
  const isOmission = ({ fix }) => fix.op === "add_mention";
  const hasOnlyPronouns = (mention) => mention && layer.mentionsOf(layer.entityOf(mention)).every(({ kind }) => !kind || kind === "pronoun");

  function isOpen(problem) {
    const { key, check, spans } = problem;
    if (answered.has(key)) return false;
    return check === "only_pronouns" ? hasOnlyPronouns(layer.mentionAt(spans)) : !isOmission(problem) || !layer.mentionAt(spans);
  }

  function unsuggested(problems) {
    const bySentence = Map.groupBy(problems, ({ sentence }) => sentence);
    return [...bySentence].flatMap(([sentence, own]) => {
      const suggested = view.notesIn(sentence).flatMap(({ spans }) => spans);
      return own.filter(({ spans }) => !overlap(spans, suggested));
    });
  }

  function arrange() {
    const read = readSentences();
    const due = unsuggested(found.filter((problem) => wholeText || !isOmission(problem) || read.has(problem.sentence)));
    const option = ([title, { length }]) => new Option(`${title} (${length})`, title, false, title === kind.value);
    const options = [new Option(gettext("All checks"), ""), ...Array.from(byTitle(due), option)];
    if (options.map(({ text }) => text).join("") !== kind.textContent) kind.replaceChildren(...options);
    kind.hidden = !due.length;
    questions.load(kind.value ? due.filter(({ title }) => title === kind.value) : due);
  }

  const send = (problem, command) =>
    questions.answer(problem, () => {
      answered.add(problem.key);
      queue.send(command(problem));
    });
  const fix = (problem) => send(problem, () => problem.fix);
  const dismiss = (problem) => send(problem, ({ check, spans }) => ({ op: "dismiss", check, spans }));
  const asksWho = (problem) => problem?.check in ASKING_WHO;

  function sayWho(problem, entity) {
    move.to(problem.spans);
    questions.answer(problem, () => edit[ASKING_WHO[problem.check]](entity));
  }

  function askWho(problem) {
    selection.unmark();
    move.to(problem.spans);
    entities.ask((entity) => sayWho(problem, entity));
  }

  function remedies(problem) {
    const skip = button(gettext("Skip"), "K", () => questions.skip(problem), { className: "button quiet" });
    const leave = button(gettext("Dismiss"), "R", () => dismiss(problem));
    if (!asksWho(problem)) return [row(button(problem.remedy, "A", () => fix(problem), { className: "button accept" }), leave, skip)];
    const own = layer.entityOf(layer.mentionAt(problem.spans));
    const choice = (entity) => element("button", { className: "button", onclick: () => (selection.unmark(), sayWho(problem, entity)) }, ...look.named(entity));
    const choose = layer.entities.size > (own ? 1 : 0) && button(gettext("Say who it is…"), "A", () => askWho(problem), { className: "button accept" });
    const otherwise = own ? [button(problem.remedy, "R", () => dismiss(problem))] : [button(gettext("New entity"), "W", () => fix(problem)), leave];
    return [row(choose, ...otherwise, skip), row(...recent.list().filter((entity) => entity !== own).map(choice))];
  }

  function card(problem) {
    const { title, message, spans } = problem;
    return [element("h3", {}, title), element("button", { onclick: () => move.to(spans) }, look.excerpt(spans, 5)), hint(message), ...remedies(problem)];
  }

  const questions = new Questions(panel, { layer, selection, move }, {
    isOpen,
    card,
    point: (problem) => highlight("asked", problem?.spans ?? []),
    underline: (open) => highlight("problem", panel.hidden ? [] : open.flatMap(({ spans }) => spans)),
    empty: () => (wholeText ? gettext("The checks have found nothing to mend.") : gettext("The checks have found nothing to mend in what you have read so far.")),
  });

  async function check() {
    const version = queue.version;
    const fetched = queue.busy || version === checked ? null : await parts.fetch();
    if (!fetched || queue.busy || queue.version !== version) return; // it runs again when idle
    checked = version;
    found = fetched;
    for (const problem of found) {
      problem.key ??= `${problem.check} ${problem.spans}`;
      problem.sentence ??= text.sentencesOf(problem.spans)[0];
    }
    answered.clear();
    arrange();
    summarise();
  }

  function goThroughAll() {
    [wholeText, kind.value] = [true, ""];
    arrange();
    panels.open(unsuggested(found).length ? "problems" : "suggestions");
    questions.jump(1);
  }

  function summarise() {
    const totals = format(gettext("Mentions: %(mentions)s. Entities: %(entities)s."), { mentions: layer.mentions.size, entities: layer.entities.size });
    const items = Array.from(byTitle(found), ([title, { length }]) => element("li", {}, `${title}: ${length}`));
    const open = items.length ? gettext("In the whole text, the checks still have these open:") : gettext("The checks have nothing open.");
    const offer = items.length ? [element("p", {}, button(gettext("Go through them"), null, goThroughAll, { type: "button", dataset: { close: "" } }))] : [];
    document.getElementById("still-open")?.replaceChildren(element("p", {}, `${totals} ${open}`), element("ul", {}, ...items), ...offer);
  }

  const soon = debounced(check, () => pauseFor(layer) * (panel.hidden && checked !== null ? SLOWER_WHEN_HIDDEN : 1));
  queue.addEventListener("idle", soon);
  view.addEventListener("drawn", debounced(later(arrange), () => pauseFor(layer)));
  kind.addEventListener("change", arrange);
  panel.addEventListener("toggled", () => {
    if (panel.hidden) return;
    arrange();
    check();
  });
  document.getElementById("finish").addEventListener("toggle", () => {
    if (queue.busy || queue.version !== checked) document.getElementById("still-open")?.replaceChildren();
    check();
  });
  soon();

  return {
    jump: (step) => questions.jump(step),
    keys: {
      accept: (place) => !place && (asksWho(questions.current) ? askWho : fix)(questions.current),
      isNew: () => asksWho(questions.current) && isOmission(questions.current) && fix(questions.current),
      reject: () => dismiss(questions.current),
      skip: () => questions.skip(questions.current),
    },
  };
}
