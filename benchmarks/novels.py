"""Large projects that are all gold, with recurring characters. Import it once Django is set up."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice

from django.db import transaction
from django.db.models import Sum

from annotator.accounts.models import Project, User
from annotator.accounts.services import create_project
from annotator.characters.services import merge
from annotator.characters.summaries import ranked
from annotator.characters.works import arrange
from annotator.corpus.services import store_document
from annotator.curation.approval import declare
from annotator.exploring.models import Actor
from annotator.layers.services import create_filled
from annotator.schemes.attributes import define
from benchmarks.corpus import corpus
from benchmarks.team import multiply
from coref.annotation import Annotation
from coref.document import Document
from coref.text import Span, Text

WORDS, DOCUMENTS = 100_000, 2000
_STORED = 50  # documents, of which the rest are copies
_RECURRING = 40
_HERO = "नायक#hero"


@transaction.atomic
def manager() -> User:
    """Gives the manager of the three projects, which it builds if they are not there."""
    if found := User.objects.filter(username="manager").first():
        return found
    user = User.objects.create_user("manager", is_staff=True)
    many = _project(user, "A project", list(islice(_stories(), _STORED)))
    multiply(DOCUMENTS // _STORED)
    heroes = many.characters.filter(key__startswith=_HERO).values_list("pk", flat=True)
    merge(project=many, user=user, characters=list(heroes))
    chapters = _chapters(WORDS)
    _project(user, "A novel in chapters", chapters, work=True)
    _project(user, "A novel as one document", [_joined(chapters)])
    return user


def described(user: User) -> Iterator[tuple[str, dict[str, int | None]]]:
    """Yields each project's size, and the ids for its addresses."""
    for project in Project.objects.order_by("-pk"):
        documents, cast = project.documents.all(), ranked(user, project)
        words = documents.aggregate(n=Sum("revisions__word_count"))["n"]
        mentions = Actor.objects.filter(document__in=documents).aggregate(n=Sum("mentions"))["n"]
        size = (
            f"{project.name}: {len(documents):,} documents, {words:,} words, "
            f"{mentions:,} mentions, {len(cast):,} characters"
        )
        first = documents[0]
        ids = {"project": project.pk, "document": first.pk, "work": first.work_id}
        yield size, ids | {"hero": cast[0], "minor": cast[1]}


def novel(words: int) -> Document:
    """Joins as many stories as give that many words."""
    return _joined(_chapters(words))


def _chapters(words: int) -> list[Document]:
    chapters, stories = [], _stories()
    while words > 0:
        chapters.append(next(stories))
        words -= sum(word[0].isalnum() for word in chapters[-1].text.words)
    return chapters


def _stories() -> Iterator[Document]:
    """The main person of every story is one hero, and the next few are of a recurring cast."""
    for number, story in enumerate(cycle(corpus("hi", "train", "-narrative"))):
        annotation = story.annotation
        people = [one.id for one in annotation.entities if one.type == "PERSON"]
        hero, *others = sorted(people, key=lambda key: -len(annotation.chains[key]))[:5]
        cast = {key: f"पात्र#{(number + 7 * at) % _RECURRING}" for at, key in enumerate(others)}
        entities = [
            replace(one, character=_HERO, attributes={"rank": "first"})
            if one.id == hero
            else replace(one, character=cast.get(one.id))
            for one in annotation.entities
        ]
        yield replace(
            story, name=f"अध्याय {number + 1}", annotation=annotation.updated(entities=entities)
        )


def _project(user: User, name: str, values: list[Document], *, work: bool = False) -> Project:
    project = create_project(user=user, name=name, language="hi")
    define(project=project, user=user, name="rank", of="entity", form="text")
    revisions = [store_document(project=project, user=user, value=value) for value in values]
    if work:
        arrange(
            project=project, user=user, title=name, documents=[r.document_id for r in revisions]
        )
    for value, revision in zip(values, revisions, strict=True):
        revision.document.refresh_from_db()
        made = {"kind": "imported", "annotation": value.annotation, "origin": "import"}
        declare(layer=create_filled(revision=revision, user=user, **made), user=user)
    return project


def _joined(chapters: list[Document]) -> Document:
    """Entities that are one character become one entity."""
    content, sentences, mentions, entities, speeches = "", [], [], {}, []
    for number, chapter in enumerate(chapters):

        def moved(spans: tuple[Span, ...], by: int = len(content)) -> tuple[Span, ...]:
            return tuple(Span(start + by, end + by) for start, end in spans)

        annotation, own = chapter.annotation, f"d{number}"
        ids = {
            one.id: "c" + one.character.partition("#")[2] if one.character else own + one.id
            for one in annotation.entities
        }
        content += chapter.text.content + "\n\n"
        sentences += map(moved, chapter.text.sentences)
        mentions += [
            replace(m, id=own + m.id, entity=ids[m.entity], spans=moved(m.spans), head=None)
            for m in annotation.mentions
        ]
        for one in annotation.entities:
            renamed = replace(one, id=ids[one.id], canonical=own + one.canonical, members=())
            entities.setdefault(renamed.id, renamed)
        speeches += [
            replace(one.with_entities(ids), id=own + one.id, spans=moved(one.spans))
            for one in annotation.speeches
        ]
    annotation = Annotation.of(mentions, entities.values(), speeches=speeches)
    return Document("उपन्यास", Text(content, tuple(sentences)), annotation, "hi")
