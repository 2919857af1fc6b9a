"""A language in which every marked sentence has no ASCII letter, so any that shows is unmarked."""

import re
import string
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

CODE = "qaa"  # reserved for private use
DOMAINS = ("django", "djangojs")
KEPT = re.compile(r"%\(\w+\)[-.\d]*[sdrf]|%[sd%]|\{\w*\}|</?\w+[^>]*>|&\w+;")
LETTERS = "ⓐⓑⓒⓓⓔⓕⓖⓗⓘⓙⓚⓛⓜⓝⓞⓟⓠⓡⓢⓣⓤⓥⓦⓧⓨⓩ"
# The names of keys, formats, measures and programs are the same in every language.
_NAMES = """Paatra UTC Ctrl Shift Enter Esc Delete  CorefUD JSON TSV WebAnno Label Studio brat
doccano jsonlines  MUC CEAFm CEAFe BLANC LEA mln bart  Kruti Dev DevLys Chanakya
Hindi Devanagari"""
_LOCALE = Path(__file__).parent.parent / "locale"
_CIRCLED = str.maketrans(string.ascii_letters, LETTERS * 2)


def circled(sentence):
    pieces = re.split(f"({KEPT.pattern})", sentence)
    return "".join(one if at % 2 else one.translate(_CIRCLED) for at, one in enumerate(pieces))


def write(folder):
    """Writes its catalogues into a folder for `LOCALE_PATHS`."""
    (files := Path(folder) / CODE / "LC_MESSAGES").mkdir(parents=True, exist_ok=True)
    for domain in DOMAINS:
        with (_LOCALE / f"hi/LC_MESSAGES/{domain}.po").open("rb") as file:
            catalogue = read_po(file)
        for one in list(catalogue)[1:]:
            one.flags.discard("fuzzy")
            if one.context == "date format":
                one.string = one.id.replace("M", "F")
            else:
                one.string = tuple(map(circled, one.id)) if one.pluralizable else circled(one.id)
        with (files / f"{domain}.mo").open("wb") as file:
            write_mo(file, catalogue)


def english_in(text):
    """Gives the words of the text that are in ASCII, less names and codes."""
    return set(re.findall(r"(?<![\w./@=-])[A-Za-z]{2,}(?![\w/@=(]|[.-]\w)", text)) - set(
        _NAMES.split()
    )
