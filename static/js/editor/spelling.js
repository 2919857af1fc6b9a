// Forms to match on. `fold` follows coref/spelling.py.

const CLASS_NASAL = /ङ्(?=[क-घ])|ञ्(?=[च-झ])|ण्(?=[ट-ढ])|न्(?=[त-ध])|म्(?=[प-भ])/g;

/** As Python's casefold, which keeps the dotless i and makes Cherokee capitals. */
function foldCase(letter) {
  if (/\p{Script=Cherokee}/u.test(letter)) return letter.toUpperCase();
  return letter === "ı" ? letter : letter.toLowerCase().toUpperCase().toLowerCase();
}

export const fold = (words) =>
  words
    .normalize("NFD")
    .replace(/[\u093c\u09bc\u200c\u200d\ufeff]/g, "")
    .replaceAll("\u0901", "\u0902")
    .replaceAll("\u0981", "\u0982")
    .replace(CLASS_NASAL, "\u0902")
    .normalize("NFC")
    .replace(/\p{Cased}/gu, foldCase);

// क to ह. Bengali has the same letters in the same order, one block further on.
const CONSONANTS = "kkggnccjjnttddnttddnnppbbmyrrlllbsssh";
const SAME_SOUND = { q: "k", z: "j", f: "p", v: "b", w: "b", x: "ks" };

/** The consonants of a name, the same from either script and from any likely Roman spelling. */
export function skeleton(words) {
  const roman = fold(words).replace(/[\u0900-\u09ff]/g, (letter) => {
    const place = letter.codePointAt(0) % 0x80;
    return { 0x02: "n", 0x0b: "r", 0x43: "r", 0x4e: "t" }[place] ?? CONSONANTS[place - 0x15] ?? "";
  });
  return roman
    .replace(/[qzfvwx]/g, (letter) => SAME_SOUND[letter])
    .replace(/m(?=[pb])/g, "n")
    .replace(/([kgcjtdpbs])h+/g, "$1")
    .replace(/[^a-z ]|[aeiouy]/g, "")
    .replace(/(.)\1+/g, "$1");
}
