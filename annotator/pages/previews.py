"""Shows what an import would store.

Until it is confirmed, the files travel inside the page's form.
"""

from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from django.core import signing
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotator.accounts.models import Project
from annotator.exchange import uploads
from annotator.exchange.destinations import first_copies
from annotator.exchange.uploads import Source
from coref.corrections import artifacts
from coref.errors import InputError
from coref.formats import ImportResult
from coref.formats.io import limits
from coref.languages import damage, language_for
from coref.text.copies import sketch
from coref.text.excerpts import excerpt

_REMOVE = {
    artifacts.Sort.REFERENCE: gettext_lazy("Remove reference numbers"),
    artifacts.Sort.BULLET: gettext_lazy("Remove bullets"),
    artifacts.Sort.EDIT_LINK: gettext_lazy("Remove edit links"),
    artifacts.Sort.WIKITEXT: gettext_lazy("Remove wikitext"),
}
_FILES_SHOWN = 20
_SENTENCES_SHOWN = 200
_PLACES_SHOWN = 200
_LARGEST = 12 * limits.MIB  # packed, it must still fit in a request


def pack(sources: Sequence[Source]) -> str:
    """Encodes and signs the files for a form field, where a browser would change line endings."""
    fields = [(source.name, b64encode(source.data).decode(), source.pasted) for source in sources]
    return signing.dumps(fields, salt=__name__, compress=True)


def unpack(packed: str) -> list[Source]:
    try:
        fields = signing.loads(packed, salt=__name__) if packed else []
    except signing.BadSignature:
        raise InputError(_("The preview came back damaged. Add the texts again.")) from None
    return [Source(name, b64decode(data), pasted) for name, data, pasted in fields]


def preview(
    project: Project, sources: Sequence[Source], clean: Collection[artifacts.Sort]
) -> dict[str, Any] | None:
    """Returns the preview's context, or None if there is no raw text or too much to send back."""
    if sum(len(source.data) for source in sources) > _LARGEST:
        return None
    items, files, raw = [], 0, False
    counts = Counter[artifacts.Sort]()
    for files, result in enumerate(uploads.read_sources(sources, project), start=1):
        raw = raw or result.is_raw
        found = artifacts.find(result.documents[0].text.content) if result.is_raw else []
        counts.update(sort for sort, _ in found)
        if files <= _FILES_SHOWN:
            items.append(_item(result, clean))
    if not raw:
        return None
    texts = [(n, item["sketch"]) for n, item in enumerate(items) if "sketch" in item]
    for n, document in first_copies(project, texts).items():
        items[n]["copy_of"] = document
    return {
        "items": items,
        "more": files - len(items),
        "sorts": [
            (sort, _REMOVE[sort], counts[sort], sort in clean)
            for sort in artifacts.Sort
            if counts[sort]
        ],
        "packed": pack(sources),
    }


def _item(given: ImportResult, clean: Collection[artifacts.Sort]) -> dict[str, Any]:
    result = uploads.cleaned(given, clean)
    item: dict[str, Any] = {"result": result}
    if given.is_raw:
        content = given.documents[0].text.content
        found = artifacts.find(content)
        shown = found[:_PLACES_SHOWN]
        item["artifacts"] = [(excerpt(content, [span]), sort in clean) for sort, span in shown]
        item["artifact_count"] = len(found)
    if result.is_raw:
        [document] = result.documents
        text = document.text
        sentences = text.sentence_tokens[:_SENTENCES_SHOWN]
        places = damage.find(text.content, language_for(document.language))
        damaged = {token for span, _ in places for token in text.tokens_in(span)}
        item["sentences"] = [[(text.words[t], t in damaged) for t in run] for run in sentences]
        item["sentence_count"] = len(text.sentences)
        item["sketch"] = sketch(text.content)
    return item
