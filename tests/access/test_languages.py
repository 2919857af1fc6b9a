"""On every route, what a person reads follows their language, and nothing else does."""

import re
from collections import defaultdict
from io import BytesIO
from zipfile import ZipFile, is_zipfile

import pytest
from django.apps import apps
from django.utils import translation
from lxml import html

from annotator.accounts.models import User
from tests import pseudolocale
from tests.access.walking import TABLE, Walker
from tests.pseudolocale import CODE, english_in
from tests.scenes import MARKUP

pytestmark = pytest.mark.any_database

TRANSLATED = re.compile(r"[ⓐ-ⓩ]|\\u24[de]")
SHOWN_ATTRIBUTES = {"alt", "aria-label", "data-confirm", "data-label", "placeholder", "title"}
# What the scenes and the table's requests type, besides markup and usernames.
TYPED = {"Stories", "THING", "Walking", "http", "name", "new", "polite", "remark", "story"}


def shown(page):
    """The page's words, less code, what is typed, and a data card, which says it is in English."""
    as_is = "ancestor::*[self::code or self::kbd or self::script or self::textarea or @lang='en']"
    as_is += " or ancestor::select[@name='language']"  # CLDR has no names in this one
    attributes = " | ".join(f"//@{name}" for name in SHOWN_ATTRIBUTES)
    return html.fromstring(f"<div>{page}</div>").xpath(f"//text()[not({as_is})] | {attributes}")


def for_programs(page):
    return html.fromstring(f"<div>{page}</div>".replace("<body", "<p")).xpath(
        "//@class | //@id | //@name | //@href | //@action | //option/@value | //button/@value"
    )


@pytest.fixture(autouse=True)
def in_the_pseudolocale(settings, tmp_path):
    pseudolocale.write(tmp_path)
    settings.LOCALE_PATHS, settings.LANGUAGES = [tmp_path], [("en", "ⓔⓝ"), (CODE, "ⓠⓐⓐ")]
    with translation.override(CODE):
        yield


def contents(data):
    if is_zipfile(BytesIO(data)):
        with ZipFile(BytesIO(data)) as zipped:
            return " ".join(name + contents(zipped.read(name)) for name in zipped.namelist())
    return data.decode(errors="replace")


def is_stored_translated(table, values):
    """A dispute is indexed in every language. The other tables' rows are for one reader each."""
    exempt = re.search(r"(dispute|token|session|importrun|importstep|exportrun)\b", table)
    return not exempt and TRANSLATED.search(repr(values))


def test_pages_follow_the_language_but_files_and_stored_values_do_not(scenes):
    tables = {m._meta.db_table: list(m.objects.values_list()) for m in apps.get_models()}
    assert [table for table, rows in tables.items() if is_stored_translated(table, rows)] == []

    typed = TYPED | {
        *re.findall("[a-z]+", MARKUP),
        *User.objects.values_list("username", flat=True),
    }
    walker, unmarked, translated, pages, files = Walker(scenes, CODE), defaultdict(set), [], 0, 0
    for line in TABLE:
        if line.address.startswith(("/api/v1/docs/", "/language/", "/messages/")):
            continue
        response = walker.send(line, line.allowed[0], follow=not line.in_api)
        translated += [str(line) for sql, row in response.wrote if is_stored_translated(sql, row)]
        if "Content-Disposition" in response or "/schema/" in line.address:
            files += 1
            if TRANSLATED.search(contents(response.body) + str(response.headers)):
                translated.append(str(line))
        elif response.get("Content-Type", "").startswith("text/html"):
            pages += 1
            if TRANSLATED.search(" ".join(for_programs(response.body.decode()))):
                translated.append(str(line))
            for piece in shown(response.body.decode()):
                if words := english_in(piece) - typed:
                    unmarked[" ".join(sorted(words))].add(str(line))
    assert pages > 100
    assert files > 20
    assert translated == []
    assert not unmarked, "\n".join(f"{words}: {min(lines)}" for words, lines in unmarked.items())
