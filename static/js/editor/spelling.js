// Forms to match on. `fold` follows coref/text/normalization.py, whose tables are in the page.

const REPLACEMENTS = JSON.parse(document.getElementById("normalization").textContent).map(([pattern, to]) => [new RegExp(pattern, "gu"), to]);

/** As Python's casefold, which keeps the dotless i and makes Cherokee capitals. */
function foldCase(letter) {
  if (/\p{Script=Cherokee}/u.test(letter)) return letter.toUpperCase();
  return letter === "ı" ? letter : letter.toLowerCase().toUpperCase().toLowerCase();
}

export const fold = (words) =>
  REPLACEMENTS.reduce((plain, [pattern, to]) => plain.replace(pattern, to), words.normalize("NFD"))
    .normalize("NFC")
    .replace(/\p{Cased}/gu, foldCase);

// क to ह. Bengali has the same letters in the same order, one block further on.
const CONSONANTS = "kkggnccjjnttddnttddnnppbbmyrrlllbsssh";
const SAME_SOUND = { q: "k", z: "j", f: "p", v: "b", w: "b", x: "ks" };

/**
 * The consonants of a name, the same from either script and from any likely Roman spelling.
 * The scripts leave a vowel unwritten, so the vowels go before any rule looks at neighbours.
 */
export function skeleton(words) {
  const sounded = fold(words).replace(/[\u0902\u0982](?=[प-भপ-ভ])/g, "m").replace(/(?<![\p{L}\p{M}])য/gu, "j");
  const roman = sounded.replace(/[\u0900-\u09ff]/g, (letter) => {
    const place = letter.codePointAt(0) % 0x80;
    return { 0x02: "n", 0x0b: "r", 0x43: "r", 0x4e: "t" }[place] ?? CONSONANTS[place - 0x15] ?? "";
  });
  return roman
    .replace(/[qzfvwx]/g, (letter) => SAME_SOUND[letter])
    .replace(/[^a-z ]|[aeiouy]/g, "")
    .replace(/([kgcjtdpbsr])h+/g, "$1")
    .replace(/n[gh]+/g, "n")
    .replace(/(.)\1+/g, "$1");
}

// Letters that people also write in Roman as they sound. Matching has lost the dot of ड़ and ড়.
const AS_SPOKEN = [
  [/(?<=[\p{L}\p{M}])(?<![ं्ং্])[डढডঢ](?![्্])/gu, "r"], // लड़का larka, বাড়ি bari
  [/ज्ञ|জ্ঞ/g, "g"], // ज्ञान gyan
  [/ক্ষ(্ম)?/g, "k"], // লক্ষ্মী lokkhi
  [/(?<![মর])্ব/g, ""], // স্বপন shopon
];

/** The skeleton of a name whose Roman spelling follows its sound, and not its letters. */
export const spokenSkeleton = (words) => skeleton(AS_SPOKEN.reduce((spoken, [letters, sound]) => spoken.replace(letters, sound), fold(words)));
