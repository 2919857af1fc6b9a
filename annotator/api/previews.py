"""What an upload would store."""

from typing import TypedDict

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import project_for, require_manager
from annotator.api.base import Endpoint
from annotator.api.imports import SORTS, FilesRequest, take_sources
from annotator.api.runs import stopped
from annotator.exchange import services, sizes, uploads
from annotator.exchange.destinations import first_copies
from annotator.exchange.models import ImportRun
from annotator.exchange.options import Options
from annotator.jobs import expiry
from annotator.jobs.waiting import wait_for
from coref.corrections import artifacts
from coref.document import Document
from coref.formats import ImportResult
from coref.text.copies import sketch
from coref.text.excerpts import excerpt


class ArtifactData(TypedDict):
    sort: str
    before: str
    words: str
    after: str


class DocumentPreview(TypedDict):
    title: str
    text: str
    sentences: list[list[list[int]]]
    mentions: int
    metadata: dict[str, str]
    twin: int | None


class FilePreview(TypedDict):
    file: str
    problem: str | None
    notes: list[str]
    debris: list[ArtifactData]
    documents: list[DocumentPreview]


class Previews(TypedDict):
    results: list[FilePreview]


def _artifacts(result: ImportResult) -> list[ArtifactData]:
    texts = [document.text.content for document in result.documents] if result.is_raw else []
    return [
        ArtifactData(sort=sort.name.lower(), before=before, words=words, after=after)
        for content in texts
        for sort, span in artifacts.find(content)
        for before, words, after in [excerpt(content, [span])]
    ]


def _document(document: Document) -> DocumentPreview:
    return DocumentPreview(
        title=document.name,
        text=document.text.content,
        sentences=[[list(token) for token in tokens] for tokens in document.text.sentences],
        mentions=len(document.annotation.mentions),
        metadata=document.metadata,
        twin=None,
    )


def _file(given: ImportResult, clean: list[artifacts.Sort], chapters: bool) -> FilePreview:
    result = uploads.prepared(given, clean, chapters=chapters)
    return FilePreview(
        file=result.path,
        problem=result.problem,
        notes=result.notes,
        debris=_artifacts(given),
        documents=[_document(document) for document in result.documents],
    )


class Preview(Endpoint):
    @extend_schema(request=FilesRequest, responses=Previews)
    def post(self, request: Request, pk: int) -> Response:
        """Read files as an upload would, and store nothing.

        `debris` is all that `clean` could remove. `twin` is a document with the same text.
        """
        project = project_for(self.user, pk)
        require_manager(project, self.user)
        clean = [SORTS[name] for name in self.body["clean"]]
        sources = take_sources(self.body, project)
        if sizes.is_slow_to_read(sources):
            run = services.queue_import(
                project=project,
                user=self.user,
                sources=sources,
                options=Options(),
                preview=ImportRun.Preview.ALWAYS,
            )
            wait_for(run)
            if not run.awaits_confirmation:
                return stopped(run)
            read = services.previewed(run)
            expiry.clear(run)
        else:
            read = list(uploads.read_sources(sources, project))
        files = [_file(result, clean, self.body["chapters"]) for result in read]
        documents = [document for file in files for document in file["documents"]]
        texts = [(n, sketch(document["text"])) for n, document in enumerate(documents)]
        for n, twin in first_copies(project, texts).items():
            documents[n]["twin"] = twin.pk
        return Response(Previews(results=files))


routes = [path("projects/<int:pk>/documents/preview/", Preview.as_view())]
