// Selecting with the mouse or a finger. The browser's own selection is snapped to whole words.

export function listenToPointer({ view, text, layer, selection, edit }) {
  let pressed = false;
  let pressedOn;
  const tokenOf = (word) => Number(word.dataset.token);
  view.container.addEventListener("mousedown", (event) => {
    pressed = event.button === 0;
    pressedOn = event.target.closest(".word");
    if (event.shiftKey) event.preventDefault();
  });

  document.addEventListener("mouseup", (event) => {
    if (!pressed) return;
    pressed = false;
    const word = event.target.closest?.(".word");
    // A save that arrives during the drag redraws the sentence, and moves the browser's anchor.
    const across = word && pressedOn && tokenOf(word) !== tokenOf(pressedOn);
    const dragged = across ? [pressedOn, word].map(tokenOf) : draggedWords();
    const marking = edit && (event.ctrlKey || event.metaKey) && event.target.closest?.(".mention");
    const speech = event.target.closest?.(".speaker");
    if (speech && !across) selection.selectSpeech(JSON.parse(speech.dataset.spans));
    else if (marking) selection.toggleMark(marking.dataset.id);
    else if (dragged) selection.selectWords(...dragged);
    else if (word && event.shiftKey) selection.extendTo(tokenOf(word));
    else if (word && selection.holding) selection.selectWords(tokenOf(word));
    else click(event.target, word);
    getSelection().removeAllRanges();
  });

  // A finger that starts sideways selects, and one that starts up or down scrolls: see touch-action.
  let touchedOn = null;
  view.container.addEventListener("pointerdown", ({ pointerType, target }) => {
    const word = pointerType !== "mouse" && target.closest(".word");
    touchedOn = word ? { first: tokenOf(word), last: tokenOf(word) } : null;
  });
  view.container.addEventListener("contextmenu", (event) => touchedOn && event.preventDefault()); // a long press may begin a drag
  view.container.addEventListener("pointermove", ({ buttons, clientX, clientY }) => {
    const word = touchedOn && buttons && document.elementFromPoint(clientX, clientY)?.closest(".word");
    if (!word || tokenOf(word) === touchedOn.last) return;
    touchedOn.last = tokenOf(word);
    selection.selectWords(touchedOn.first, touchedOn.last);
  });

  document.addEventListener("copy", (event) => {
    if (!selection.spans || !getSelection().isCollapsed || event.target.closest("input, textarea")) return;
    event.clipboardData.setData("text/plain", text.wording(selection.spans));
    event.preventDefault();
  });

  function draggedWords() {
    if (getSelection().isCollapsed) return null;
    const range = getSelection().getRangeAt(0);
    const within = range.commonAncestorContainer;
    const scope = within.parentElement.closest("p") ?? view.container;
    const covers = ({ firstChild: node }) =>
      range.intersectsNode(node) &&
      !(node === range.startContainer && range.startOffset === node.length) &&
      !(node === range.endContainer && range.endOffset === 0);
    const words = [...scope.querySelectorAll(".word")].filter(covers);
    return words.length ? [words[0], words.at(-1)].map(tokenOf) : null;
  }

  /** Each further click goes out to the next mention around the word, and then to the word alone. */
  function click(target, word) {
    const around = [];
    for (let piece = target; (piece = piece.closest(".mention, .proposed")); piece = piece.parentElement) {
      around.push(piece.dataset.id);
    }
    const next = around[around.indexOf(selection.mention?.id ?? String(selection.spans)) + 1];
    if (layer.mentions.has(next)) selection.selectMention(layer.mentions.get(next));
    else if (next) selection.select([next.split(",").map(Number)]);
    else if (word) selection.selectWords(tokenOf(word));
    else if (!around.length && !selection.holding) selection.clear();
  }
}
