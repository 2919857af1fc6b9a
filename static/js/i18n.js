// @ts-check
// Fills the %(name)s places of a translated sentence. Django's catalog defines gettext and ngettext.

// The blocks that Unicode keeps for scripts that run right to left.
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** @param {string} words */
export const hasRightToLeft = (words) => RIGHT_TO_LEFT.test(words);

/**
 * Keeps words that run right to left from reordering what they are put in.
 * @template T
 * @param {T} value
 */
export const isolated = (value) => (typeof value === "string" && hasRightToLeft(value) ? `\u2068${value}\u2069` : value);

/**
 * @param {string} sentence
 * @param {Record<string, string | number>} values
 */
export const format = (sentence, values) => interpolate(sentence, Object.fromEntries(Object.entries(values).map(([name, value]) => [name, isolated(value)])), true);

/**
 * The same, as children for an element, where some values are elements themselves.
 * @param {string} sentence
 * @param {Record<string, string | Node | (string | Node)[]>} values
 */
export const formatNodes = (sentence, values) => sentence.split(/%\((\w+)\)s/).flatMap((part, place) => (place % 2 ? isolated(values[part]) : part));
