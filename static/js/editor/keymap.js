// Every shortcut, with what the list of keys says about it. A key is an `event.code`.

const pair = ([back, forward], action) => ({ [back]: () => action(-1), [forward]: () => action(1) });
const SIDES = { ltr: ["ArrowLeft", "ArrowRight"], rtl: ["ArrowRight", "ArrowLeft"] };
const arrowsIn = (direction) => (modifiers, action) => pair(SIDES[direction].map((key) => modifiers + key), action);
const shownIn = (direction) => (entry) => (direction === "rtl" ? entry.with(0, entry[0].replace("← →", "→ ←")) : entry);
const each = (items, entry) => Object.fromEntries(items.map(entry));

/** Sections of [keys as shown, what they do, bindings]. */
export function keymap({ move, find, direction = "ltr", ...parts }) {
  const arrows = arrowsIn(direction);
  const { selection, entities, edit, details } = parts;
  const showing = (id) => () => document.getElementById(id).showModal();
  const reading = [
    ["← →", gettext("Select the previous or next word"), arrows("", move.toWord)],
    ["Shift ← →", gettext("Shorten or lengthen the selection"), arrows("Shift+", move.extend)],
    ["↑ ↓", gettext("Select the word above or below"), pair(["ArrowUp", "ArrowDown"], move.toLine)],
    ["Shift ↑ ↓", gettext("Go to the previous or next sentence"), pair(["Shift+ArrowUp", "Shift+ArrowDown"], move.toSentence)],
    ["[ ]", gettext("Select the previous or next mention"), pair(["BracketLeft", "BracketRight"], move.toMention)],
    [", .", gettext("Step through the mentions of this entity"), pair(["Comma", "Period"], (step) => move.through(selection.entity, step))],
    ["E", gettext("Find an entity by its name, in its own script or in Roman letters. Enter puts the selection in it"), { KeyE: () => entities.choose("put") }],
    ["1…9", gettext("The same, by its number"), each([..."123456789"], (digit) => [`Digit${digit}`, () => entities.choose("put", digit)])],
    ["/", gettext("Find in the text"), { Slash: find, "Ctrl+KeyF": find }],
    ["G", gettext("Guidelines"), { KeyG: showing("guidelines") }],
    ["?", gettext("These keys"), { "Shift+Slash": showing("keys") }],
    ["Esc", gettext("Select nothing"), { Escape: () => details?.close() || selection.clear() }],
  ];
  const sections = { [gettext("Navigation")]: reading, ...(edit && editingKeys(parts, showing, arrows)) };
  return Object.fromEntries(Object.entries(sections).map(([title, entries]) => [title, entries.map(shownIn(direction))]));
}

function editingKeys({ selection, scheme, edit, details, speaking, recent, entities, tagOthers, panels, suggestions, problems, review }, showing, arrows) {
  const inPanel = (name, ...parameters) => () => ({ suggestions, problems, review })[panels.shown]?.keys[name]?.(...parameters);
  const jumping = (id, { jump }) => (step) => {
    panels.open(id);
    jump(step);
  };
  const putInRecent = (place) => () => {
    const entity = recent.list()[place];
    if (entity) edit.put(entity);
  };
  const types = scheme.types.filter(({ key }) => key);
  const chooseRole = (role) => () => speaking.select() && entities.choose(role);
  const ask = () => {
    panels.open("suggestions");
    suggestions.ask();
  };
  return {
    [gettext("Tagging")]: [
      [types.map(({ key }) => key.replace("Shift+", "⇧")).join(" "), gettext("Tag as a new entity of that type, or change the entity’s type"), each(types, ({ name, key }) => [key.replace(/.$/, "Key$&"), () => edit.setType(name)])],
      ["Shift 1…4", gettext("Put the selection in a recent entity"), each([0, 1, 2, 3], (place) => [`Shift+Digit${place + 1}`, putInRecent(place)])],
      ["T", gettext("Tag every other occurrence"), { KeyT: tagOthers }],
      ...(scheme.droppedPronouns ? [["0", gettext("Put a dropped pronoun before the word"), { Digit0: edit.addZero }]] : []),
      ["D", gettext("Keep this part, and select a further part of a discontinuous mention"), { KeyD: () => selection.hold() }],
      ["Ctrl ← →", gettext("Move the start by a word"), arrows("Ctrl+", (step) => edit.edgeByWord(0, step))],
      ["Ctrl Shift ← →", gettext("Move the end by a word"), arrows("Ctrl+Shift+", (step) => edit.edgeByWord(1, step))],
      ["- =", gettext("Move the end by a letter, to leave out a case ending"), pair(["Minus", "Equal"], (step) => edit.edgeByLetter(1, step))],
      ["Shift - =", gettext("Move the start by a letter"), pair(["Shift+Minus", "Shift+Equal"], (step) => edit.edgeByLetter(0, step))],
      ["Ctrl Z", gettext("Undo; with Shift, redo"), { "Ctrl+KeyZ": edit.undo, "Ctrl+Shift+KeyZ": edit.redo, "Ctrl+KeyY": edit.redo }],
    ],
    [gettext("Repairing")]: [
      ["F2", gettext("Rename the entity"), { F2: details.rename }],
      ["\\", gettext("Write a note, or fill in other details"), { Backslash: details.open }],
      ["Shift \\", gettext("Say that you are unsure of the mention"), { "Shift+Backslash": details.toggleUnsure }],
      ["C", gettext("Make it the main (canonical) mention"), { KeyC: edit.makeCanonical }],
      ["X", gettext("Mark the mention, to move or remove several at once. Ctrl and a click does the same"), { KeyX: edit.mark }],
      ["N", gettext("Split the mention, or the marked ones, off into a new entity"), { KeyN: edit.splitOff }],
      ["M", gettext("Merge this entity into another"), { KeyM: () => entities.choose("merge") }],
      ["U", gettext("Add or drop a member of a plural entity"), { KeyU: () => entities.choose("member") }],
      ["Delete", gettext("Remove what is selected, or the marked mentions"), { Delete: edit.remove, Backspace: edit.remove }],
    ],
    ...(speaking.isInUse && {
      [gettext("Speech")]: [
        ["'", gettext("Select the speech here, or mark the selected words or their sentence as speech"), { Quote: speaking.mark }],
        [";", gettext("Say who speaks; with Shift, who is spoken to"), { Semicolon: chooseRole("speaker"), "Shift+Semicolon": chooseRole("addressee") }],
        ["Shift '", gettext("Accept suggested speech with the second candidate as its addressee"), { "Shift+Quote": inPanel("otherAddressee") }],
      ],
    }),
    [gettext("Suggestions and checks")]: [
      ["S", gettext("Suggest mentions and links"), { KeyS: ask }],
      ["Enter", gettext("Confirm the sentence as it is shown, and go on"), { Enter: inPanel("confirm") }],
      ["J", gettext("Jump to the next suggestion; with Shift, the previous"), pair(["Shift+KeyJ", "KeyJ"], jumping("suggestions", suggestions))],
      ["H", gettext("Jump to the next problem that the checks found; with Shift, the previous"), pair(["Shift+KeyH", "KeyH"], jumping("problems", problems))],
      ["A", gettext("Accept the suggestion, or fix the problem"), { KeyA: inPanel("accept") }],
      ["Shift A S", gettext("Accept the second or the third candidate"), { "Shift+KeyA": inPanel("accept", 1), "Shift+KeyS": inPanel("accept", 2) }],
      ["R", gettext("Reject the link or the suggested mention, or dismiss the problem"), { KeyR: inPanel("reject") }],
      ["Shift R", gettext("Reject every suggested mention of the same words"), { "Shift+KeyR": inPanel("rejectAlike") }],
      ["W", gettext("Say that the mention is a new actor"), { KeyW: inPanel("isNew") }],
      ["K", gettext("Skip it for now"), { KeyK: inPanel("skip") }],
      ["B", gettext("Accept all the suggestions above a probability"), { KeyB: () => document.querySelector("#suggestion-tools:not([hidden]) [data-dialog]")?.click() }],
      ["Ctrl Enter", gettext("Submit, or finish the review"), { "Ctrl+Enter": showing("finish") }],
    ],
    ...review.sections,
  };
}
