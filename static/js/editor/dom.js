// Small pieces of the page that several panels share.

/** An element. Children that are strings become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const { dataset, ...rest } = properties;
  const made = Object.assign(document.createElement(tag), rest);
  Object.assign(made.dataset, dataset);
  made.append(...children.filter(Boolean));
  return made;
}

export const hint = (...children) => element("p", { className: "hint" }, ...children);

export const row = (...children) => element("div", { className: "actions" }, ...children);

export const button = (name, key, onclick, properties) =>
  element("button", { className: "button", onclick, ...properties }, name, key && element("kbd", {}, key));

export const focusText = () => document.getElementById("text").focus({ preventScroll: true });

export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(6)), (n) => n.toString(16).padStart(2, "0")).join("");

/** Calls `action` once things have been quiet for `delay()` milliseconds. */
export function debounced(action, delay) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, delay());
  };
}

/** Like replaceChildren, but a child that would look the same stays, and needs no new layout. */
export function update(container, children) {
  children.forEach((child, place) => {
    const old = container.children[place];
    if (!old) container.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
  while (container.children.length > children.length) container.lastChild.remove();
}
