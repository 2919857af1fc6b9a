// On a page of questions: a key presses the first control with its `data-shortcut`, and what
// has `data-reveal` is brought into view. In a text box, Ctrl+Enter presses its form's first button.

let leaving = false;

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !leaving && event.target.matches("textarea")) {
    event.target.form.querySelector("button").click();
  }
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (modified || event.repeat || event.isComposing || event.target.closest("input, textarea, select, dialog")) return;
  const control = document.querySelector(`[data-shortcut="${event.code.replace("Numpad", "Digit")}"]`);
  if (!control) return;
  event.preventDefault();
  // A second key before the next page arrives would answer a question that nobody has seen.
  if (leaving) return;
  if (control.matches("textarea")) control.focus();
  else control.click();
});
addEventListener("beforeunload", () => (leaving = true));
addEventListener("pageshow", () => (leaving = false));

document.fonts.ready.then(() => {
  const wanted = document.querySelector("[data-reveal]");
  const pane = wanted?.closest(".passage");
  if (pane) pane.scrollTop = wanted.offsetTop - pane.clientHeight / 2;
  else wanted?.scrollIntoView({ block: "center" });
});
