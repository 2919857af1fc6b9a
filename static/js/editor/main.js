// Puts the editor together. Each part is given only parts that are above it, so there is no cycle.

import { Api } from "./api.js";
import { deferRequests } from "./deferring.js";
import { editDetails } from "./details.js";
import { directionOf } from "./direction.js";
import { editing } from "./editing.js";
import { showEntities } from "./entities.js";
import "./folding.js";
import { highlighter } from "./highlights.js";
import { showInspector } from "./inspector.js";
import { keymap } from "./keymap.js";
import { listenToKeys } from "./keys.js";
import { Layer } from "./layer.js";
import { looks } from "./looks.js";
import { offerTypes } from "./merging.js";
import { moving } from "./moving.js";
import { offerOccurrences } from "./occurrences.js";
import { Outbox } from "./outbox.js";
import { connectPanels } from "./panels.js";
import { keepNumbers, keepPlace } from "./place.js";
import { listenToPointer } from "./pointer.js";
import { showProblems } from "./problems.js";
import { trackRecent } from "./recent.js";
import { connectQueue } from "./saving.js";
import { Scheme } from "./scheme.js";
import { offerSearch } from "./search.js";
import { Selection } from "./selection.js";
import { selectedKey, speechActions } from "./speaking.js";
import { Speeches } from "./speeches.js";
import { showSuggestions, withoutSuggestions } from "./suggestions.js";
import { Text } from "./text.js";
import { offerTour } from "./tour.js";
import { tellOfUnsent } from "./unsent.js";
import { verifying } from "./verifying.js";
import { View } from "./view.js";

if (document.documentElement.classList.contains("unsupported")) throw new Error("unsupported browser");

const data = JSON.parse(document.getElementById("editor-data").textContent);
const { identity, layer: state } = data;
const container = document.getElementById("text");
const language = container.lang;

const text = new Text(data);
const direction = directionOf(container, data.content);
const scheme = new Scheme(data);
const layer = new Layer();
const outbox = new Outbox(localStorage, identity);
const look = looks({ text, layer, scheme, language, direction });
const speeches = new Speeches({ text, layer });
const view = new View(container, { text, layer, look, speeches });
const selection = new Selection(text, layer);
const highlight = highlighter(view);
const move = moving({ text, layer, selection, view });
const find = offerSearch({ text, selection, view, move, highlight });
keepNumbers({ layer }, identity);
layer.reset(state);

/** The parts that a read-only layer lacks. */
function createTools() {
  const api = new Api(data.api);
  const queue = connectQueue({ api, layer, outbox, state, identity, indicator: document.getElementById("save-state") });
  const recent = trackRecent({ layer, selection });
  const withType = offerTypes({ dialog: document.getElementById("merging"), scheme, look });
  const tagOthers = offerOccurrences({ text, layer, selection, look, queue, api });
  const suggestions = data.suggestions ? showSuggestions({ text, layer, selection, view, look, move, queue, recent, scheme, speeches }, data.suggestions) : withoutSuggestions();
  const panels = connectPanels({ queue, view });
  const review = verifying({ text, layer, selection, speeches, queue, view, move, panels });
  const speaking = speechActions({ text, layer, scheme, selection, speeches, view, move, queue, suggestions });
  const edit = editing({ text, layer, selection, queue, recent, withType, suggestions, review, speaking });
  const details = editDetails({ layer, selection, scheme, look, queue });
  deferRequests({ queue });
  return { queue, recent, tagOthers, suggestions, panels, review, edit, details, speaking };
}

const { queue, recent, tagOthers, suggestions, panels, review, edit, details, speaking } = data.editable ? createTools() : {};
const entities = showEntities({ text, layer, selection, view, look, language, move, edit, recent });
const problems = edit && showProblems({ text, layer, selection, view, look, move, queue, highlight, edit, recent, entities, panels }, data);
showInspector(document.getElementById("inspector"), { text, layer, selection, view, scheme, look, edit, details, speaking, recent, entities, tagOthers, suggestions });
tellOfUnsent({ text, layer, scheme, outbox, queue });

selection.addEventListener("change", () => {
  const { mention, speech, spans, marked } = selection;
  highlight("selected", (!mention && !speech && spans) || []);
  highlight("speech", speech ?? []);
  view.mark("chosen", [mention?.id ?? selectedKey({ selection, speeches }) ?? String(spans)]);
  view.mark("kin", layer.idsIn(mention?.entity));
  view.mark("marked", marked);
});
for (const button of document.querySelectorAll("[data-action]")) {
  button.addEventListener("click", { ...edit, find }[button.dataset.action]);
}
listenToPointer({ view, text, layer, selection, edit });
listenToKeys(keymap({ direction, selection, move, entities, find, scheme, edit, details, speaking, recent, tagOthers, panels, suggestions, problems, review }));
layer.announce();
keepPlace({ text, selection, view, move }, identity);
const linked = layer.mentions.get(decodeURIComponent(location.hash.slice(1)));
if (linked) move.to(linked.spans);
queue?.resume();
offerTour();
