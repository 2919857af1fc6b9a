"""The editor's search folds spellings as the server's does."""

import sys
import unicodedata
from itertools import product

from coref.text.normalization import REPLACEMENTS, normalize
from tests.javascript import node

WORDS = [
    *("सुन्दर", "गाँव", "ज़रा", "ज\u093cरा", "क्\u200dष", "सम्बन्ध", "अन्य", "न्\u200dद"),
    *("চাঁদ", "বড়", "ক\u09c7\u09be", "র\u200d্যাব"),
    *("Straße", "STRASSE", "ΟΔΟΣ", "οδος", "ﬁlm", "İstanbul", "Diyarbakır", "E\u0301cole"),
]


def test_both_fold_words_every_character_and_every_nasal_alike():
    everything = map(chr, range(sys.maxunicode + 1))
    characters = [c for c in everything if unicodedata.category(c) not in ("Cn", "Co", "Cs")]
    clusters = map("्".join, product("ङञणनम", map(chr, range(0x915, 0x93A))))
    words = [*WORDS, *characters, *clusters]
    pairs = zip(
        words, node.run("spelling.js", {"words": words, "tables": REPLACEMENTS}), strict=True
    )
    assert [(word, normalized) for word, normalized in pairs if normalized != normalize(word)] == []


def test_a_name_in_roman_letters_has_the_consonants_of_its_own_script():
    names = {
        **{"saheb": "সাহেব", "sahib": "साहब", "bahadur": "बहादुर", "shahid": "शाहिद"},
        **{"azhar": "अज़हर", "bhabhi": "भाभी", "champa": "चम्पा", "rambabu": "রামবাবু"},
        **{"somapur": "सोमापुर", "singh": "सिंह", "ganga": "গঙ্গা", "jadu": "যদু"},
        **{"mohsin": "मोहसिन", "mahmood": "महमूद", "lakshmi": "लक्ष्मी", "ratan": "রতন"},
    }
    request = {"words": [*names, *names.values()], "tables": REPLACEMENTS, "form": "skeleton"}
    forms = node.run("spelling.js", request)
    assert forms[: len(names)] == forms[len(names) :]
    assert len(set(forms)) == len(names) - 1  # only saheb and sahib are one word


def test_a_name_is_also_found_as_it_sounds():
    names = {
        **{"larka": "लड़का", "parhai": "पढ़ाई", "bari": "বাড়ি", "gyan": "ज्ञान"},
        **{"lokkhi": "লক্ষ্মী", "shopon": "স্বপন", "pandit": "पंडित", "daku": "डाकू"},
    }
    request = {"words": [*names, *names.values()], "tables": REPLACEMENTS, "form": "spokenSkeleton"}
    forms = node.run("spelling.js", request)
    assert forms[: len(names)] == forms[len(names) :]
    assert len(set(forms)) == len(names)


def test_the_forms_that_are_stored_stay_as_they_are():
    words = "सुन्दर गाँव ज़रा अन्य न्\u200dद न\u093c्द চাঁদ বড় Straße"
    assert normalize(words) == "सुंदर गांव जरा अन्य ंद ंद চাংদ বড strasse"
