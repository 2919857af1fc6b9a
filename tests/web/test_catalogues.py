"""Each language's catalogues hold every marked sentence, and no other, as it is compiled."""

import re
import shutil
import subprocess
from contextlib import chdir
from io import StringIO

import pytest
from babel.messages.mofile import read_mo
from django.conf import settings
from django.core.management import call_command

from annotator.locations import ASSETS
from tests.pseudolocale import DOMAINS, KEPT
from tests.support import lacking

OFFERED = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
CATALOGUES = [(language, domain) for language in OFFERED for domain in DOMAINS]
MEND = "Run `make translations`, and translate what is new or marked fuzzy."


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """The folder with what `makemessages` finds in the source."""
    if not shutil.which("xgettext"):
        lacking("GNU gettext is not on PATH")
    root, output = tmp_path_factory.mktemp("source"), StringIO()
    for folder in ("annotator", "coref", "templates", "static/js"):
        others = shutil.ignore_patterns("__pycache__", "*.safetensors")
        shutil.copytree(ASSETS / folder, root / folder, ignore=others)
    (root / "locale").mkdir()
    with chdir(root), pytest.MonkeyPatch.context() as patch:
        patch.setattr(settings, "LOCALE_PATHS", [])
        for domain in DOMAINS:
            call_command("makemessages", locale=["hi"], domain=domain, stdout=output, stderr=output)
    assert output.getvalue() == "processing locale hi\n" * 2
    return root / "locale/hi/LC_MESSAGES"


def compiled(path):
    """Maps the forms of each English sentence, after any context, to those of its translation."""

    def forms(given):
        return (given,) if isinstance(given, str) else tuple(given)

    with path.open("rb") as file:
        entries = list(read_mo(file))[1:]
    return {(*filter(None, [one.context]), *forms(one.id)): forms(one.string) for one in entries}


def source(language, domain):
    return ASSETS / f"locale/{language}/LC_MESSAGES/{domain}.po"


@pytest.mark.parametrize(("language", "domain"), CATALOGUES)
def test_no_translation_is_missing_or_stale(marked, language, domain):
    files = (source(language, domain), marked / f"{domain}.po")
    compared = subprocess.run(["msgcmp", *files], capture_output=True, text=True)
    assert (compared.returncode, compared.stderr) == (0, ""), MEND


@pytest.mark.parametrize(("language", "domain"), CATALOGUES)
def test_the_compiled_catalogue_is_that_of_its_source(marked, language, domain, tmp_path):
    po = source(language, domain)
    subprocess.run(["msgfmt", "--check-format", "-o", tmp_path / "new.mo", po], check=True)
    assert compiled(po.with_suffix(".mo")) == compiled(tmp_path / "new.mo"), MEND


def mismatched(catalogue):
    """Lists the translations whose placeholders or tags are not those of the English."""
    return [
        translation
        for english, translations in catalogue.items()
        for translation in translations
        if set(KEPT.findall(translation)) != set(KEPT.findall(english[-1]))
    ]


@pytest.mark.parametrize(("language", "domain"), CATALOGUES)
def test_each_translation_has_the_placeholders_and_tags_of_its_sentence(language, domain):
    assert mismatched(compiled(source(language, domain).with_suffix(".mo"))) == []


@pytest.mark.parametrize("wrong", ["<b>%(naam)s</b>", "<b>%(name)</b>", "%(name)s", "<b></b>"])
def test_a_changed_placeholder_or_tag_is_noticed(wrong):
    assert mismatched({("<b>%(name)s</b>",): (wrong, "<b>%(name)s</b> आए")}) == [wrong]


@pytest.mark.parametrize("language", OFFERED)
def test_a_term_of_the_glossary_has_that_translation(language):
    glossary = (ASSETS / f"locale/{language}/glossary.md").read_text(encoding="utf-8")
    terms = dict(re.findall(r"^\| ([A-Za-z][^|]*?) \| ([^|]+?) \|", glossary, re.M)[1:])
    terms = {
        english.casefold(): word.split()[0] for english, word in terms.items()
    }  # verbs inflect
    found = [
        (english, translations[0])
        for domain in DOMAINS
        for (english, *_plural), translations in compiled(
            source(language, domain).with_suffix(".mo")
        ).items()
        if english.casefold() in terms
    ]
    assert len(found) > 20
    assert [pair for pair in found if not pair[1].startswith(terms[pair[0].casefold()])] == []
