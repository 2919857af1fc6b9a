"""Any language has a name, a script and sentence ends. A pack adds what is its own."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from babel import Locale

import coref
from coref import formats
from coref.encoder import shipped
from coref.errors import InputError
from coref.languages import LANGUAGES, language_for, locales
from coref.languages.digests import digest_of
from coref.languages.kinds import kind_of
from coref.languages.segmentation import segment
from coref.mentions.articles import with_articles_joined
from coref.messages import message
from coref.resolvers.link.model import LINKS, LinkModel
from coref.resolvers.link.turns import turns_in
from coref.suggesters import untested
from coref.suggesters.resolution import resolve
from coref.suggestions import Candidate, Options, SuggestedLink, SuggestedMention, Suggestions
from coref.suggestions.model import Model
from coref.text import Span
from coref.text.search import hits
from tests.support import environment, marked

# A bar stands where a sentence ends.
SENTENCES = {
    "ur": "ڈاکٹر اے۔ کیو۔ خان آئے۔| کیا زینب بھی آئی؟| ہاں، وہ آئی۔| اس نے ایم۔ اے۔ کیا ہے۔|"
    " امی نے کہا، ”جلدی آنا۔“| وہ رکی۔۔۔ پھر چل دی۔| ”کون ہے؟“ ابا نے پوچھا۔",
    "mr": "डॉ. जोशी आले.| पु. ल. देशपांडे लेखक होते.| “कुठे?” आईने विचारले.| इ.स. १९४७ मध्ये हे घडले.|"
    " तू जा.| मी येतो.",
    "en": "Mr. Brown met Dr. J. K. Ward at No. 5 at 3 p.m. on Monday.| “Where?” she wondered.|"
    " So did I.| He said no.| See example.org.| “Go!” Tom said.| A. Smith came.| Part I ended.",
    "und": "وہ آیا۔| کیا وہ گئی؟| डॉ. वर्मा आए।| He came.",
    "hy": "Նա եկավ։| Նա գնաց։",
    "am": "እሱ መጣ።| እሷ ሄደች።",
    "zh": "他来了。|「你好！」|她走了。",
}


@pytest.mark.parametrize("code", SENTENCES)
def test_sentences_end_where_the_language_ends_them(code):
    text = segment(SENTENCES[code].replace("|", ""), language_for(code))
    found = [text.content[tokens[0].start : tokens[-1].end] for tokens in text.sentences]
    assert found == [one.strip() for one in SENTENCES[code].split("|")]


@pytest.mark.parametrize(
    ("code", "words"),
    [("en", ["I", "’m", " ", "O’Neil", "'s", " ", "don't"]), ("zh", ["她", "和", "Ada", "来"])],
)
def test_what_can_be_a_mention_is_a_token(code, words):
    assert list(segment("".join(words), language_for(code)).words) == [w for w in words if w != " "]


@pytest.mark.parametrize(
    ("code", "written", "typed"),
    [
        ("ur", "کریم بخش کہاں ہے؟", "كَريم بخـش كهاں ہے?"),
        ("mr", "ॲप वाऱ्यावर", "अ\u0945प वार्\u200dयावर"),
        ("en", "Ada’s son\u2011in-law", "ada's son-in-law"),
    ],
)
def test_search_finds_another_keyboards_spelling(code, written, typed):
    [hit] = hits(segment(written, language_for(code)), typed)
    assert hit.span.of(written) == written


def test_speech_is_found_between_urdus_quotation_marks():
    text = marked("امی نے کہا، ”تم جلدی گھر آنا۔“ پھر ابا بولے، ”ہم بھی ساتھ چلیں گے۔“", "ur").text
    turns = turns_in(text, language_for("ur"))
    assert [text.words[turn.stretches[0].start + 1] for turn in turns] == ["تم", "ہم"]


def test_codes_names_and_directions_come_from_cldr():
    assert list(map(locales.canonical, ["UR", "urd", "PA-arab", "ur-pk"])) == [
        *("ur", "ur", "pa-Arab", "ur-PK")
    ]
    for wrong in ("", "Urdu", "u", "ur_PK", "ur\n", "../hi"):
        with pytest.raises(InputError, match="not a language code"):
            locales.canonical(wrong)
    assert [language_for(code).name() for code in ("bn", "pa-Arab", "und", "qaa")] == [
        *("Bengali", "Punjabi (Arabic)", "Unknown language", "qaa")
    ]
    assert language_for("ur").name("hi") == "उर्दू"
    for code in ("ur", "fa", "he", "ps", "sd", "sd-Deva", "pa", "pa-Arab", "nqo", "ta", "ru"):
        assert language_for(code).direction == Locale.parse(code, sep="-").text_direction
    assert language_for("und").direction == "auto"


def test_a_pack_serves_its_regions_and_not_other_scripts():
    assert language_for("ur-PK").pronouns == LANGUAGES["ur"].pronouns
    assert not language_for("ur-Latn").has_pack
    assert language_for("ne").font == LANGUAGES["hi"].font
    assert [shipped.covers(code) for code in ("ta", "ur-PK", "pa-Arab", "bho", "und", None)] == [
        *(True, True, False, False, False, False)
    ]


@pytest.mark.parametrize("pack", LANGUAGES.values(), ids=LANGUAGES)
def test_a_pack_has_its_own_examples_and_its_fonts_licence(pack):
    assert pack.examples.language == pack.code
    example = pack.examples.nouns_and_pronouns
    assert set(segment(example, pack).normalized) & set(pack.pronouns)
    if pack.font:
        assert pack.font.file.read_bytes().startswith(b"wOF2")
        [licence] = pack.font.file.parent.glob("*LICENSE.txt")
        assert "SIL Open Font License" in licence.read_text()


def test_users_words_keep_their_direction_to_themselves():
    said = str(message("link.outside", source="x", mention="وہ", antecedent="मीरा"))
    assert said == "x says that “\u2068وہ\u2069” is “मीरा”."
    page = formats.write([marked("[زینب|P] آئی۔", "ur")], formats.FORMATS["html"]).data.decode()
    assert '<div class="text" lang="ur" dir="rtl">' in page


@pytest.mark.parametrize(
    ("code", "encoder", "note"),
    [
        ("ur", True, "untested"),
        ("ta", True, "untested"),
        ("ur", False, "untested"),
        ("ta", False, "language_needs_encoder"),
        ("bho", True, "language_not_covered"),
        ("und", True, "unnamed_language"),
    ],
)
def test_an_untested_language_gets_no_probability_and_is_told_why(request, code, encoder, note):
    if encoder:
        request.getfixturevalue("tiny_shipped")
    document = marked("[زینب|P] آئی۔ [زینب|P] نے کہا کہ [وہ|P] خوش ہے۔", code)
    for finds_mentions in (False, True):
        said = resolve(document, options=Options(finds_mentions=finds_mentions))[1]
        assert message(f"note.{note}") in said.notes
        candidates = [one for mention in said.mentions for one in mention.candidates]
        assert {one.probability for one in (*said.links, *said.mentions, *candidates)} <= {None}
    trained = Options(Model("und", {LINKS: LinkModel.unfitted()}))
    said = resolve(document, options=trained)[1]
    assert said.notes == []
    assert said.links[0].probability > 0


def test_without_probabilities_only_the_models_own_answers_remain():
    def mention(probability, best):
        candidates = [Candidate("a", best, ())]
        return SuggestedMention(
            Span(0, 1), None, probability, message("mention.learned"), candidates
        )

    links = [SuggestedLink(*one, ()) for one in (("b", "a", 0.9), ("c", "a", 0.6), ("d", "a", 0.2))]
    mentions = [mention(0.9, 0.9), mention(0.4, 0.4), mention(0.8, 0.1)]
    said = untested.marked(Suggestions(links, mentions, [], ""), "ur", True)
    assert [(one.mention, len(one.doubts)) for one in said.links] == [("b", 0), ("c", 1)]
    assert [(len(m.candidates), len(m.doubts)) for m in said.mentions] == [(1, 0), (1, 1), (0, 0)]


def test_an_article_is_no_mention_of_its_own():
    document = marked("[The|P] [king|P] saw [the|L] old [town|L] and [the palace|L].", "en")
    reason, content = message("mention.learned"), document.text.content
    found = [SuggestedMention(m.spans[0], None, 1, reason) for m in document.annotation.mentions]
    joined = with_articles_joined(document, found)
    assert [one.span.of(content) for one in joined] == ["The king", "town", "the palace"]
    assert with_articles_joined(replace(document, language="hi"), found) == found


_PACK = """
from pathlib import Path
from coref.languages.orthography import Orthography
from coref.languages.pack import Examples, Font, Language

PACK = Language(
    code="dv",
    font=Font("Thaana", Path(__file__).parent / "fonts/thaana.woff2", "U+0780-07BF"),
    examples=Examples("dv", *["[ޢަލީ]"] * 7),
    orthography=Orthography(abbreviations=frozenset({"ޑރ"})),
)
"""
_USE = """
import django, json
django.setup()
from django.contrib.staticfiles import finders
from annotator.pages import fonts, language_field
from coref.languages import language_for
from coref.languages.digests import digest_of
from coref.languages.segmentation import segment
from coref.text.normalization import normalize
print(json.dumps({
    "offered": [code for code, _ in language_field.LanguageField().choices[0][1]],
    "sentences": len(segment("އެއީ ޑރ. ޢަލީ. އޭނާ އައީ.", language_for("dv")).sentences),
    "normalized": normalize("ޢ"),
    "font": bool(finders.find("fonts/thaana.woff2")),
    "sheet": fonts._sheet(),
    "digest": digest_of("hi"),
}))
"""


def test_a_new_pack_is_only_a_folder(tmp_path):
    library = Path(coref.__file__).parent
    shutil.copytree(library, tmp_path / "coref", ignore=shutil.ignore_patterns("*.safetensors"))
    folder = tmp_path / "coref/languages/dhivehi"
    (folder / "fonts").mkdir(parents=True)
    (folder / "fonts/thaana.woff2").touch()
    (folder / "__init__.py").write_text(_PACK, encoding="utf-8")
    (folder / "normalization.json").write_text(json.dumps([{"pattern": "ޢ", "replacement": "އ"}]))
    variables = {"DJANGO_SETTINGS_MODULE": "tests.settings", "PYTHONPATH": str(library.parent)}
    env = environment(tmp_path / "data", **variables)
    command = [sys.executable, "-c", _USE]
    ended = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    found = json.loads(ended.stdout)
    assert found["offered"] == ["hi", "bn", "dv", "en", "mr", "ur"]
    assert (found["sentences"], found["normalized"], found["font"]) == (2, "އ", True)
    assert '[lang|="dv"] { font-family: "Paatra Thaana"' in found["sheet"]
    assert found["digest"] != digest_of("hi")  # so the server normalizes stored texts again


@pytest.mark.parametrize(
    ("code", "words", "kind"),
    [
        ("hi", "इलाहाबाद उच्च न्यायालय", "name"),
        ("hi", "ईस्ट इंडिया कंपनी", "name"),
        ("bn", "ঢাকা বিশ্ববিদ্যালয়ের", "name"),
        ("hi", "एक विदेशी कंपनी", "generic"),
        ("hi", "तेल कंपनियों", "generic"),
        ("hi", "राज्य सरकार", "generic"),
        ("hi", "कंपनी", "generic"),
    ],
)
def test_an_organization_with_its_own_word_has_a_name(code, words, kind):
    [mention] = marked(f"[{words}|O]", code).annotation.mentions
    assert kind_of(mention, words, language_for(code)) == kind
