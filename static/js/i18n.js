// @ts-check
// Fills the %(name)s places of a translated sentence. Django's catalog defines gettext and ngettext.

/**
 * @param {string} sentence
 * @param {Record<string, string | number>} values
 */
export const format = (sentence, values) => interpolate(sentence, values, true);

/**
 * The same, as children for an element, where some values are elements themselves.
 * @param {string} sentence
 * @param {Record<string, string | Node | (string | Node)[]>} values
 */
export const formatNodes = (sentence, values) => sentence.split(/%\((\w+)\)s/).flatMap((part, place) => (place % 2 ? values[part] : part));
