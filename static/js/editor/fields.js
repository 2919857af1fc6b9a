// @ts-check
// Controls for the values of the selected mention and its entity. What is typed belongs to the mention
// that was selected when the typing began, and is saved as soon as the person turns to anything else.

import { element, focusText } from "./dom.js";

/**
 * @import { Selection } from "./selection.js"
 * @import { Mention } from "./types.js"
 * @typedef {{read: (mention: Mention) => string, write: (mention: Mention, value: string) => void}} Value
 * @typedef {{control: HTMLInputElement | HTMLSelectElement, show: (mention: Mention) => void}} Field
 */

/**
 * @param {Selection} selection
 * @param {Value} value
 * @param {Partial<HTMLInputElement>} properties
 * @returns {Field}
 */
export function textField(selection, { read, write }, properties) {
  const control = element("input", { type: "text", autocomplete: "off", enterKeyHint: "done", ...properties });
  /** @type {Mention | undefined} */
  let shown;
  let typed = false;

  function save() {
    if (!typed || !shown) return;
    typed = false;
    write(shown, control.value);
  }

  /** @param {Mention} mention */
  function show(mention) {
    if (typed) return;
    shown = mention;
    if (control.value !== read(mention)) control.value = read(mention);
  }

  control.addEventListener("input", () => (typed = true));
  control.addEventListener("blur", save);
  control.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    typed &&= event.key === "Enter";
    focusText();
    if (selection.mention && event.key === "Escape") show(selection.mention);
  });
  selection.addEventListener("change", () => {
    // Further letters would otherwise go to another mention.
    if (document.activeElement === control && selection.mention?.id !== shown?.id) queueMicrotask(focusText);
  });
  for (const name of ["beforeunload", "visibilitychange"]) addEventListener(name, save);
  return { control, show };
}

/**
 * A value that is not among the choices shows while the record has it.
 * @param {Selection} selection
 * @param {Value} value
 * @param {[string, string][]} choices Each value with its label.
 * @param {(value: string) => string} labelOf
 * @returns {Field}
 */
export function choiceField(selection, { read, write }, choices, labelOf = (value) => value) {
  const other = new Option();
  const control = element("select", {}, new Option("—", ""), ...choices.map(([value, label]) => new Option(label, value)));
  control.addEventListener("change", () => selection.mention && write(selection.mention, control.value));
  control.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    focusText();
  });
  return {
    control,
    show(mention) {
      const value = read(mention);
      if (!value || choices.some(([one]) => one === value)) other.remove();
      else control.append(Object.assign(other, { value, text: labelOf(value) }));
      if (control.value !== value) control.value = value;
    },
  };
}
