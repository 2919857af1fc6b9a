// Puts the editor together. `edit` and what needs it are missing where the layer is read-only.

import { Api } from "./api.js";
import { deferRequests } from "./deferring.js";
import { editing } from "./editing.js";
import { showEntities } from "./entities.js";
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
import { connectQueue } from "./saving.js";
import { offerSearch } from "./search.js";
import { Selection } from "./selection.js";
import { showSuggestions, withoutSuggestions } from "./suggestions.js";
import { Text } from "./text.js";
import { tellOfUnsent } from "./unsent.js";
import { verifying } from "./verifying.js";
import { View } from "./view.js";

const data = JSON.parse(document.getElementById("editor-data").textContent);
const container = document.getElementById("text");

const text = new Text(data);
const layer = new Layer();
const editor = { text, layer, types: data.types, language: container.lang, api: new Api(data.api) };
editor.outbox = new Outbox(localStorage, data.identity);
editor.look = looks(editor);
const view = (editor.view = new View(container, editor));
const selection = (editor.selection = new Selection(text, layer));
editor.highlight = highlighter(view);
editor.move = moving(editor);
editor.find = offerSearch(editor);
keepNumbers(editor, data.identity);
layer.reset(data.layer);

if (data.editable) {
  const indicator = document.getElementById("save-state");
  editor.queue = connectQueue({ ...editor, identity: data.identity, state: data.layer, indicator });
  deferRequests(editor);
  editor.withType = offerTypes({ dialog: document.getElementById("merging"), look: editor.look });
  editor.edit = editing(editor);
  editor.tagOthers = offerOccurrences(editor);
  editor.suggestions = data.suggestions ? showSuggestions(editor, data.suggestions) : withoutSuggestions();
  editor.problems = showProblems(editor, data.problems);
  editor.panels = connectPanels(editor);
  editor.verifying = verifying(editor);
}
tellOfUnsent(editor);
editor.entities = showEntities(editor);
showInspector(document.getElementById("inspector"), editor);

selection.addEventListener("change", () => {
  const { mention, spans, marked } = selection;
  editor.highlight("selected", (!mention && spans) || []);
  view.mark("chosen", [mention?.id ?? String(spans)]);
  view.mark("kin", layer.idsIn(mention?.entity));
  view.mark("marked", marked);
});
for (const button of document.querySelectorAll("[data-action]")) {
  button.addEventListener("click", { ...editor.edit, find: editor.find }[button.dataset.action]);
}
listenToPointer(editor);
listenToKeys(keymap(editor));
layer.announce();
keepPlace(editor, data.identity);
const linked = layer.mentions.get(decodeURIComponent(location.hash.slice(1)));
if (linked) editor.move.to(linked.spans);
editor.queue?.resume();
