// @ts-check
// Marks the page of a browser that cannot run the editor. It is not a module, and keeps to old syntax,
// so that such a browser can run this.

document.documentElement.classList.toggle(
  "unsupported",
  !(
    "noModule" in HTMLScriptElement.prototype &&
    "Segmenter" in Intl &&
    "groupBy" in Map &&
    "union" in Set.prototype &&
    "symmetricDifference" in Set.prototype &&
    "showPopover" in HTMLElement.prototype &&
    "ContentVisibilityAutoStateChangeEvent" in window &&
    "highlights" in CSS &&
    CSS.supports("color", "light-dark(red, red)")
  )
);
