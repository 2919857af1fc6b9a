// @ts-check
// Saves a picture as an SVG file that stands alone, with its fonts in it.

import { FAINT, resize } from "./canvas.js";

// Editors that ignore the fonts in a file look for these by name.
const INSTALLED = '"Noto Sans", "Noto Sans Devanagari", "Noto Sans Bengali", "Nirmala UI", sans-serif';
// eslint-disable-next-line no-control-regex
const NOT_IN_XML = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;
const MARGIN = 12;

/** @param {string} address */
async function dataUrl(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  const bytes = new Uint8Array(await response.arrayBuffer());
  return `data:font/woff2;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
}

/** @param {HTMLElement} section */
export async function save(section) {
  const drawn = /** @type {SVGSVGElement} */ (section.querySelector(".picture svg"));
  const copy = /** @type {SVGSVGElement} */ (drawn.cloneNode(true));
  const svg = d3.select(copy);
  const metas = /** @type {NodeListOf<HTMLMetaElement>} */ (document.querySelectorAll("meta[name=picture-font]"));
  const fonts = await Promise.all(Array.from(metas, (meta) => dataUrl(meta.content)));
  const caption = section.querySelector("[data-caption]")?.textContent;
  const [width, height] = [drawn.width.baseVal.value, drawn.height.baseVal.value + (caption ? 24 : 0)];

  if (caption) svg.append("text").attr("y", height - 6).attr("font-size", 12).attr("fill", FAINT).text(caption);
  for (const link of copy.querySelectorAll("a")) link.setAttribute("href", new URL(link.getAttribute("href") ?? "", location.href).href);
  svg.insert("rect", "*").attr("x", -MARGIN).attr("y", -MARGIN).attr("width", "100%").attr("height", "100%").attr("fill", "white");
  svg.insert("title", "*").text(section.querySelector("h2")?.textContent ?? "");
  resize(svg, width + 2 * MARGIN, height + 2 * MARGIN, -MARGIN);
  svg.attr("aria-hidden", null).attr("fill", "#22211f").attr("lang", drawn.parentElement?.lang ?? null)
    .attr("font-family", `${fonts.map((_font, at) => `Paatra${at}`).join(", ")}, ${INSTALLED}`);

  // The page's security policy would refuse a style element, so it is added to the text.
  const faces = fonts.map((font, at) => `@font-face{font-family:Paatra${at};src:url(${font})}`).join("");
  const markup = new XMLSerializer().serializeToString(copy).replace(NOT_IN_XML, "\ufffd").replace(/<\/svg>$/, `<style>${faces}</style></svg>`);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([markup], { type: "image/svg+xml" }));
  link.download = `${(section.dataset.name?.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["picture"]).join("-").slice(-70)}.svg`;
  link.click();
}
