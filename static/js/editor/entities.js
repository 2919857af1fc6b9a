// The list of entities: for finding one, going through it, and choosing it for the selection.

import { format, formatNodes } from "../i18n.js";
import { toast } from "../toast.js";
import { EntityFinder } from "./finder.js";
import { later } from "./later.js";
import { EntityRows } from "./rows.js";
import { ROLES } from "./speeches.js";
import { fold } from "./spelling.js";

const PURPOSES = {
  put: { question: gettext("Who is %(words)s?"), verb: gettext("Add") },
  merge: { question: gettext("Which entity is the same as %(words)s?"), verb: gettext("Merge") },
  member: { question: gettext("Who is one of %(words)s? Choose a member again to drop it."), verb: gettext("Choose") },
  speaker: { question: gettext("Who speaks?"), verb: gettext("Choose") },
  addressee: { question: gettext("Who is spoken to?"), verb: gettext("Choose") },
};

const ROWS_AT_A_TIME = Math.ceil(screen.height / 28);

export function showEntities({ text, layer, selection, view, look, language, move, edit, recent }) {
  const [list, filter, order] = ["entities", "entity-filter", "entity-order"].map((id) => document.getElementById(id));
  const [choosing, noMatch, nobody] = ["choosing", "no-match", "nobody"].map((id) => document.getElementById(id));
  const rows = new EntityRows({ layer, selection, view, look, edit }, pick, (entity) => (asking ? pick(entity) : move.through(entity)));
  const finder = new EntityFinder({ text, layer, look });
  const stale = new Set();
  let [purpose, shown, active, limit] = ["put", [], 0, ROWS_AT_A_TIME];
  // While the list asks a question: the spans that it is about, and any function that takes the answer.
  let asking = null;
  let touched = false;

  const size = (entity) => layer.idsIn(entity.id).size;
  const collator = new Intl.Collator(language);
  const ORDERS = {
    number: (a, b) => (size(b) > 1) - (size(a) > 1),
    count: (a, b) => size(b) - size(a),
    name: (a, b) => collator.compare(finder.nameOf(a), finder.nameOf(b)),
    type: (a, b) => collator.compare(look.typeOf(a), look.typeOf(b)),
  };

  function catchUp() {
    for (const id of stale) finder.forget(id);
    if (stale.size) rows.update(stale);
    stale.clear();
  }

  function arrange() {
    catchUp();
    const query = fold(filter.value.trim());
    const latest = document.activeElement === filter && edit ? recent.list().reverse() : [];
    const rank = (entity) => (query ? 10 * finder.score(entity, query) : 10) + latest.indexOf(entity) + 1;
    const compare = ORDERS[order.value];
    shown = Array.from(layer.entities.values(), (entity) => ({ entity, rank: rank(entity), number: layer.numberOf(entity) }))
      .filter(({ rank }) => rank >= 10)
      .sort((a, b) => b.rank - a.rank || compare(a.entity, b.entity) || a.number - b.number)
      .map(({ entity }) => entity);
    draw();
    activate(active);
  }

  /** Moves only the rows that are out of place, so that none loses the focus. */
  function draw() {
    const items = shown.slice(0, limit).map((entity) => rows.of(entity));
    const wanted = new Set(items);
    for (const item of [...list.children]) if (!wanted.has(item)) item.remove();
    let next = list.firstChild;
    items.forEach((item, place) => {
      if (next && next !== item && next.nextSibling === item && items[place + 1] !== next) next = item;
      if (next === item) next = next.nextSibling;
      else list.insertBefore(item, next);
    });
    document.getElementById("entity-count").textContent = layer.entities.size || "";
    document.getElementById("no-entities").hidden = layer.entities.size > 0;
    const typed = filter.value.trim();
    noMatch.textContent = typed && !shown.length ? format(gettext("No entity matches “%(typed)s”."), { typed }) : "";
    rows.showSelection();
  }

  const choices = () => shown.filter((entity) => !edit || entity !== selection.entity || selection.marked.size);

  function activate(place) {
    list.querySelector(".active")?.classList.remove("active");
    if (document.activeElement !== filter) return;
    active = Math.max(0, Math.min(place, choices().length - 1));
    const item = choices()[active] && rows.of(choices()[active]);
    item?.classList.add("active");
    item?.scrollIntoView({ block: "nearest" });
  }

  function setPurpose(name, question = null) {
    asking = question;
    choosing.hidden = !asking;
    nobody.hidden = !ROLES.includes(name);
    list.parentElement.classList.toggle("asking", Boolean(asking));
    rows.verb = PURPOSES[name].verb;
    purpose = name;
  }

  function pick(entity) {
    view.container.focus({ preventScroll: true }); // where a dialog gives the focus back
    if (asking?.answer) asking.answer(entity);
    else if (edit && (selection.spans || selection.marked.size)) edit[purpose](entity);
    else move.through(entity);
    leave();
  }

  function leave() {
    filter.value = "";
    setPurpose("put");
    view.container.focus({ preventScroll: true });
    arrange();
  }

  filter.addEventListener("input", () => {
    active = 0;
    arrange();
  });
  order.addEventListener("change", arrange);
  filter.addEventListener("keydown", (event) => {
    const action = {
      Enter: () => choices()[active] && pick(choices()[active]),
      Escape: leave,
      Delete: !nobody.hidden && !filter.value && (() => pick(null)),
      ArrowDown: () => activate(active + 1),
      ArrowUp: () => activate(active - 1),
    }[event.key];
    const digit = event.code.match(/^Digit(\d)$/)?.[1];
    if (event.isComposing || !(action || digit)) return;
    event.preventDefault();
    if (action) return action();
    filter.setRangeText(digit, filter.selectionStart, filter.selectionEnd, "end"); // not ३ under a Hindi layout
    arrange();
  });
  const arrangeSoon = later(() => stale.size && arrange());
  layer.addEventListener("change", ({ detail }) => {
    for (const id of detail.entities) stale.add(id);
    arrangeSoon();
  });
  list.addEventListener("scroll", () => {
    if (limit >= shown.length || list.scrollTop + 1.5 * list.clientHeight < list.scrollHeight) return;
    limit += ROWS_AT_A_TIME;
    arrange();
  });

  selection.addEventListener("change", later(() => rows.showSelection()));
  selection.addEventListener("change", () => asking && asking.about !== String(selection.spans) && leave());
  choosing.querySelector("button").addEventListener("click", leave);
  nobody.addEventListener("click", () => pick(null));
  for (const name of ["pointerdown", "keydown"]) document.addEventListener(name, ({ pointerType }) => (touched = pointerType === "touch"), { capture: true });
  setPurpose("put");

  /** Opens the list for typing. Enter then does `name`, one of PURPOSES, with the first entity. */
  function choose(name, typed = "", answer = null) {
    const { spans, entity, marked } = selection;
    if (name === "put" && edit && selection.speech && !marked.size) return choose("speaker", typed);
    if (name !== "put" && !ROLES.includes(name) && !entity) return toast(gettext("Select a mention first."));
    setPurpose(name, { about: String(spans), answer });
    const words = name === "put" || !entity ? spans && look.words(text.wording(spans)) : look.named(entity);
    const about = edit && words && (name !== "put" || !marked.size);
    choosing.querySelector("span").replaceChildren(...(about ? formatNodes(PURPOSES[name].question, { words }) : [gettext("Choose an entity.")]));
    [filter.value, active] = [typed, 0];
    if (!touched) filter.focus(); // a keyboard on the screen would cover the list
    arrange();
  }

  return {
    choose,
    /** Asks who the selection is, and gives the chosen entity to `answer`. */
    ask: (answer) => choose("put", "", answer),
  };
}
