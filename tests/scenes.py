"""A project with work at every stage, for the tests that walk every route.

All that a person can type or name in it is `MARKUP`.
"""

from copy import deepcopy
from dataclasses import replace

import pytest
from django.db import connection
from django.utils import timezone
from django.utils.translation import get_language

from annotator.accounts import services as accounts
from annotator.accounts.invitations import invite
from annotator.accounts.models import Project, User
from annotator.accounts.passwords import allow_reset
from annotator.accounts.tokens import create_token
from annotator.characters import services as cast
from annotator.characters.works import arrange
from annotator.corpus.services import store_document
from annotator.corrections.services import correct_spelling
from annotator.curation import adjudications, disputes, fixes, practice
from annotator.curation import reviews as curation
from annotator.curation.reopenings import reopen
from annotator.exchange import services as exchange
from annotator.exchange.options import Options
from annotator.exchange.uploads import Source
from annotator.jobs import runner
from annotator.layers import assignments, verifiers
from annotator.layers.services import start_layer
from annotator.releases.services import USUAL, request_release
from annotator.schemes.attributes import define
from annotator.suggestions import consent
from annotator.suggestions.services import request_suggestions
from coref.llm.endpoint import Endpoint
from coref.suggestions.model import Model
from tests.cast import as_reviewer, confirm_all, edit, hand_in, import_gold, side_with, submit
from tests.support import marked

MARKUP = "</script></textarea></title>\"'><xss xss=1>"
PASSWORD = "the present one"
SCORES = dict.fromkeys(("mentions", "links", "bart", "end_to_end"), 0.5)
TAGGED = f"[मीरा|P:a] आई। [{MARKUP}|P:a] हँसी।"
OTHERWISE = f"[मीरा|P:a] आई। [{MARKUP}|P:b] हँसी।"
DESCRIBED = dict.fromkeys(("source", "genre", "licence"), MARKUP)


class Stage:
    """Each method gives the objects of one part of the work, by their names in the table."""

    def __init__(self, project, manager, author, teammate, reviewer):
        self.project, self.manager = project, manager
        self.author, self.teammate, self.reviewer = author, teammate, reviewer

    def accounts(self):
        outsider = User.objects.create_user("outsider", starts_projects=True)
        User.objects.create_user("administrator", is_staff=True)
        outsider.set_password(PASSWORD)
        User.objects.update(password=outsider.password)
        forgetful = User.objects.create_user("forgetful")
        accounts.configure_project(
            project=self.project, user=self.manager, name=MARKUP, guidelines=MARKUP
        )
        define(project=self.project, user=self.manager, name="remark", of="mention", form="text")
        invitation, secret = invite(project=self.project, user=self.manager, role="annotator")
        self._document().assignments.create(user=User.objects.create_user("gone"))
        return {
            "project": self.project,
            "unmanaged": Project.objects.create(name=MARKUP, language="hi"),
            "elsewhere": accounts.create_project(user=outsider, name="Other", language="hi"),
            "account": forgetful,
            "reset_secret": allow_reset(account=forgetful, user=None),
            "invitation": invitation,
            "invitation_secret": secret,
            "token": create_token(user=self.author, name=MARKUP)[0],
        }

    def annotating(self):
        layer = self._tagged()
        edit(layer, "add_mention", id="came", spans=[[5, 7]], text="आई", type="PERSON")
        document = layer.document
        correct_spelling(
            document=document,
            user=self.manager,
            revision=document.revision.pk,
            words="आई",
            replacement="",
            may_strand=1,
        )
        layer.refresh_from_db()
        blind = self._document()
        blind.project.workflow = "independent"
        assignments.assign(document=blind, user=self.manager, usernames=["author", "teammate"])
        blind.project.workflow = "verification"
        return {
            "fresh": self._document(),
            "blind": blind,
            "untouched": start_layer(document=self._document(), user=self.author)[0],
            "open": layer,
            "stranded": layer.stranded.get(),
            "run": request_suggestions(layer=layer, user=self.author),
            "submitted": self._submitted(),
        }

    def verifying(self):
        checking, proposed, returned, settled = (self._corrected() for _ in range(4))
        as_reviewer(fixes.raise_dispute, proposed, mention="meera", note=MARKUP, hard=True)
        as_reviewer(curation.approve, proposed, note=MARKUP)
        as_reviewer(curation.return_to_author, returned, note=MARKUP)
        as_reviewer(curation.approve, settled)
        disputes.accept_all(review=settled, user=self.author, version=settled.layer.version)
        offered, first = self._submitted(), self._corrected()
        verifiers.ask(document=offered.document, user=self.author, username="teammate")
        as_reviewer(curation.return_to_author, first, note="Again")
        edit(first.snapshot.layer, "remove_mention", mention="marked")
        submit(first.snapshot.layer)
        return {
            "offered": offered,
            "again": curation.start_review(layer=first.snapshot.layer, user=self.reviewer),
            "checking": checking,
            "draft": checking.disputes.get(),
            "proposed": proposed,
            "dispute": proposed.disputes.get(hard=False),
            "hard_case": proposed.disputes.get(hard=True),
            "returned": returned,
            "gold": settled.layer.document,
        }

    def adjudicating(self):
        asking, answered, editing = (
            adjudications.start(document=self._twice(), user=self.reviewer) for _ in range(3)
        )
        side_with(0, answered)
        side_with(0, editing)
        adjudications.finish(adjudication=editing, user=self.reviewer, edit=True)
        question = adjudications.standing(asking).outcome.open[0]
        return {
            "twice": self._twice(),
            "asking": asking,
            "question": question,
            "option": question.options[0],
            "side": asking.sources[0].layer.owner.username,
            "answered": answered,
            "decision": answered.decisions.first(),
            "editing": editing,
        }

    def publishing(self):
        golds = [import_gold(self.project, self.manager, TAGGED, **DESCRIBED) for _ in range(3)]
        practice.set_practice(document=golds[0].document, user=self.manager, practice=True)
        asked = USUAL | {"version": "1", "licence": MARKUP, "description": MARKUP}
        run = request_release(project=self.project, user=self.manager, **asked)
        runner.perform(run.pk)
        model = self.project.trained_models.create(
            number=1,
            file=Model("hi").dumps(),
            encoder=MARKUP,
            scores=SCORES,
            rival_scores=SCORES,
            created_by=self.manager,
            adopted_at=timezone.now(),
        )
        document = import_gold(self.project, self.manager, TAGGED).document
        reopened = reopen(document=document, user=self.manager, note=MARKUP).layer
        edit(reopened, "remove_mention", mention=reopened.mentions.latest("pk").key)
        submit(reopened)
        return {
            "reopened": reopened,
            "practised": hand_in(golds[0].document, self.author, OTHERWISE),
            "release": self.project.releases.get(),
            "model": model,
        }

    def casting(self):
        texts = (f"[{MARKUP}|P] {verb}।" for verb in ("आया", "गया", "बैठा"))
        golds = [import_gold(self.project, self.manager, text, **DESCRIBED) for text in texts]
        by = {"project": self.project, "user": self.manager}
        work = arrange(**by, title=MARKUP, documents=[gold.document_id for gold in golds])
        first, second, third = work.characters.all()
        described = {"other_names": [MARKUP + "2"], "description": MARKUP, "identifier": MARKUP}
        return {
            "work": work,
            "character": cast.describe(**by, character=first, **described),
            "namesake": cast.describe(**by, character=third),
            "absent": cast.describe(**by, name=MARKUP),
            "merge": cast.merge(**by, characters=[first.pk, second.pk]),
            "appearance": first.appearances.last(),
        }

    def exchanging(self):
        by = {"project": self.project, "user": self.manager}
        sources = [Source(MARKUP, TAGGED.encode(), pasted=True)]
        runs = {
            "export": exchange.queue_export(**by, scope="everything", to="conll2012"),
            **{
                name: exchange.queue_import(**by, sources=sources, options=Options(), preview=when)
                for name, when in (("import", "never"), ("previewed", "texts"))
            },
        }
        for run in runs.values():
            runner.perform(run.pk)
        return runs | {"exporting": exchange.queue_export(**by, scope="gold", to="json")}

    def _document(self):
        value = replace(marked(TAGGED), name=MARKUP, metadata=DESCRIBED)
        return store_document(project=self.project, user=self.manager, value=value).document

    def _tagged(self):
        layer, _ = start_layer(document=self._document(), user=self.author)
        edit(layer, "add_mention", id="meera", spans=[[0, 4]], text="मीरा", type="PERSON")
        spans = [[9, 9 + len(MARKUP)]]
        edit(layer, "add_mention", id="marked", spans=spans, text=MARKUP, type="PERSON")
        edit(layer, "set_name", entity="emeera", name=MARKUP)
        edit(layer, "set_note", mention="meera", note=MARKUP)
        edit(layer, "set_attribute", mention="meera", attribute="remark", value=MARKUP)
        return layer

    def _submitted(self):
        submit(layer := self._tagged())
        return layer

    def _corrected(self):
        review = curation.start_review(layer=self._submitted(), user=self.reviewer)
        edit(review.layer, "set_type", entity="emarked", type="LOCATION")
        confirm_all(review)
        as_reviewer(fixes.raise_dispute, review, mention="marked", note=MARKUP)
        return review

    def _twice(self):
        document = self._document()
        hand_in(document, self.author, TAGGED)
        hand_in(document, self.teammate, OTHERWISE)
        return document


_kept = {}  # by language: the statements that put the rows back, and the objects


@pytest.fixture
def scenes(jobs_waiting, settings, project, manager, author, teammate, reviewer):
    """Setting them takes seconds, so on SQLite later tests get a copy of the first one's rows."""
    settings.LANGUAGE_MODEL = Endpoint("http://llm.invalid/v1", MARKUP)  # no job runs to ask it
    language = get_language()
    if language not in _kept:
        found = _set(Stage(project, manager, author, teammate, reviewer))
        if connection.vendor == "sqlite":
            rows = [line for line in connection.connection.iterdump() if line.startswith("INSERT")]
            _kept[language] = rows, deepcopy(found)
        return found
    rows, found = _kept[language]
    emptying = [f'DELETE FROM "{table}"' for table in connection.introspection.table_names()]
    counters = [row for row in rows if row.startswith('INSERT INTO "sqlite_sequence"')]
    for statement in [*emptying, *rows, "DELETE FROM sqlite_sequence", *counters]:
        connection.connection.execute(statement)
    project.refresh_from_db()
    return deepcopy(found) | {"project": project}


def _set(stage):
    consent.turn_on(project=stage.project, user=stage.manager, address="http://llm.invalid/v1")
    parts = (
        stage.accounts,
        stage.annotating,
        stage.verifying,
        stage.adjudicating,
        stage.publishing,
        stage.casting,
        stage.exchanging,
    )
    found = {name: thing for part in parts for name, thing in part().items()}
    return found | {"markup": MARKUP, "password": PASSWORD}
