"""Builds the responses that send a file, for pages and for the API."""

from collections.abc import Iterator

from django.http import FileResponse, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header

from annotator.exchange.access import require_readable
from annotator.exchange.exports import Export
from annotator.exchange.models import ExportRun
from annotator.jobs import expiry, parts
from annotator.releases.models import Release
from annotator.releases.services import read_parts
from annotator.suggestions.models import TrainedModel
from coref.languages.locales import is_named
from coref.languages.names import WORD

_LONGEST_NAME = 70  # characters, of up to three bytes
_MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "tex": "application/x-tex; charset=utf-8",
    "graphml": "application/graphml+xml",
    "gexf": "application/gexf+xml",
}


def send_export(export: Export) -> HttpResponseBase:
    headers = _attachment(export.filename) | {"Paatra-Notes": str(len(export.notes))}
    is_large = export.is_large
    export.file.seek(0)
    if is_large:
        return FileResponse(export.file, content_type=export.media_type, headers=headers)
    with export.file:
        return HttpResponse(export.file.read(), content_type=export.media_type, headers=headers)


def send_stored_export(run: ExportRun, *, last_time: bool = False) -> StreamingHttpResponse:
    """Sends the file of a run, which is deleted afterwards if this is the `last_time`."""
    require_readable(run)

    def content() -> Iterator[bytes]:
        yield from parts.read_parts(run.temporary_parts.all())
        if last_time:
            expiry.clear(run)

    headers = {"Content-Length": str(run.size), "Paatra-Notes": str(len(run.notes))}
    headers |= _attachment(run.filename)
    return StreamingHttpResponse(content(), run.media_type, headers=headers)


def send_release(release: Release) -> StreamingHttpResponse:
    headers = _attachment(release.filename) | {"Content-Length": str(release.size)}
    return StreamingHttpResponse(read_parts(release), "application/zip", headers=headers)


def send_model(model: TrainedModel) -> HttpResponse:
    language = f"{model.project.language}-" if is_named(model.project.language) else ""
    headers = _attachment(f"paatra-{language}model-{model.number}.json")
    return HttpResponse(bytes(model.file), "application/json", headers=headers)


def send_figures(content: bytes, title: str, extension: str) -> HttpResponse:
    """Sends a table or a network, in a file that is named after the title."""
    name = "-".join(WORD.findall(title))[-_LONGEST_NAME:]
    headers = _attachment(f"{name}.{extension}")
    return HttpResponse(content, _MEDIA_TYPES[extension], headers=headers)


def _attachment(filename: str) -> dict[str, str]:
    return {"Content-Disposition": content_disposition_header(True, filename) or ""}
