"""Random people take random steps of the whole workflow, and two things must hold after each.

Gold changes only by what someone saw and approved. Every unfinished document is in someone's work.
`PAATRA_WORKFLOW_SEEDS=200` makes a long run of it.
"""

import io
import os
import random
import zipfile
from collections import Counter
from contextlib import suppress
from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection, transaction

from annotator.accounts.access import active_members
from annotator.accounts.models import User
from annotator.accounts.services import set_role
from annotator.corrections.restoration import place_of
from annotator.corrections.services import WouldStrandError, correct_spelling
from annotator.curation import (
    adjudications,
    approval,
    disputes,
    fixes,
    gold,
    reopenings,
    reviews,
    stranded,
)
from annotator.curation.checklists import checklist
from annotator.curation.departures import change_account, hand_on, remove_member
from annotator.curation.models import Adjudication, Dispute, Review
from annotator.curation.open_work import left_behind
from annotator.curation.work import tasks
from annotator.errors import ConflictError
from annotator.layers import assignments, rounds, selectors, verifiers
from annotator.layers.models import Layer
from annotator.layers.services import start_layer, withdraw
from coref.errors import InputError
from coref.text import wording
from tests.cast import edit, import_text, release, submit

RUNS = int(os.environ.get("PAATRA_WORKFLOW_SEEDS", "1"))
SEEDS = range(RUNS) if connection.vendor == "sqlite" else range(RUNS, 2 * RUNS)
STEPS = 110
WORDS = [f"{a}{b}ल" for a in "कगचजत" for b in "मर"]  # distinct, so that words identify a mention
ROLES = {"author": "annotator", "teammate": "annotator", "reviewer": "reviewer"}
REFUSALS = (ConflictError, InputError, PermissionDenied)


def content_of(annotation, content):
    """All that an annotation says, by words and with no ids: each mention's type and chain."""
    words = {m.id: wording(content, m.spans) for m in annotation.mentions}
    return {
        words[m.id]: (annotation.type_of(m), {words[n.id] for n in annotation.chains[m.entity]})
        for m in annotation.mentions
    }


def held_in(layer):
    return content_of(selectors.current(layer), selectors.context(layer).content)


class World:
    """`agreed` is the gold as people last saw and approved it, kept apart from the product's."""

    def __init__(self, seed, project, manager):
        self.random, self.project, self.manager = random.Random(seed), project, manager
        self.document = import_text(
            project=project, user=manager, title="कहानी", content=" ".join(WORDS) + "।"
        )
        self.admin = User.objects.create_user("admin", is_staff=True)
        self.by_manager = {"document": self.document, "user": manager}
        self.agreed, self.approved, self.done = None, {}, Counter()
        self.work_lists = {}  # those that have been read since the last change

    def step(self):
        """Mostly someone does their next task, so that runs get far. Anything else may happen."""
        others = (
            *(self.assign, self.begin, self.correct, self.correct, self.reopen, self.reopen),
            *(self.hand_over, self.cancel, self.remove, self.rejoin, self.release, self.withdraw),
        )
        action = self.work if self.random.random() < 0.65 else self.random.choice(others)
        with suppress(*REFUSALS):
            with transaction.atomic():
                self.done[action() or action.__name__] += 1
            self.work_lists = {}

    def check(self):
        found = gold.current(self.document)
        if found:
            value = gold.value_of(found)
            if (now := content_of(value.annotation, value.text.content)) != self.agreed:
                assert now == self.approved.pop(found.snapshot.layer_id, None)
                self.agreed = now
                self.done[f"gold {found.method}"] += 1
            assert value.text.content == self.document.revision.content
        if not found or gold.held_in(self.project).exists():
            assert self.someone_with_work()

    def someone_with_work(self):
        """Lists take long to make, so this reads only as many as it must."""
        members = self.members()
        self.random.shuffle(members)
        for member in sorted(members, key=lambda one: one not in self.work_lists):
            if member not in self.work_lists:
                self.work_lists[member] = tasks(member)
            if self.work_lists[member]:
                return member
        return None

    def members(self):
        return list(active_members(self.project).order_by("pk"))

    def anyone(self):
        return self.random.choice(self.members())

    def chance(self, share):
        return self.random.random() < share

    def work(self):
        if not (user := self.someone_with_work()):
            return self.reopen() or "reopen"
        task = self.random.choice(self.work_lists[user])
        return getattr(self, f"do_{task.kind}")(user, task.target) or task.kind.value

    def do_annotate(self, user, _):
        self.do_continue(user, start_layer(document=self.document, user=user)[0].pk)

    def do_verify(self, user, pk):
        reviews.start_review(layer=Layer.objects.get(pk=pk), user=user)

    def do_adjudicate(self, user, _):
        adjudications.start(document=self.document, user=user)

    def do_revise(self, user, pk):
        review = Review.objects.get(pk=pk)
        if self.chance(0.5) and reviews.fixes_can_be_taken(review):
            reviews.take_fixes(review=review, user=user)
        self.do_continue(user, review.snapshot.layer_id)

    def do_continue(self, user, pk):
        layer = Layer.objects.get(pk=pk)
        for _ in range(self.random.randrange(4) + 3 * (not layer.version)):
            with suppress(InputError):
                self.edit(layer)
        if layer.kind == "review":
            return self.finish_review(layer.review, user)
        if layer.kind == "adjudicated":
            self.sees_and_approves(layer)
            adjudications.approve(adjudication=layer.adjudication, user=user, version=layer.version)
        else:
            submit(layer)
        return None

    def edit(self, layer):
        annotation, text = selectors.current(layer), selectors.text(layer)
        if len(annotation.mentions) < 2 or self.chance(0.4):
            span = self.random.choice(text.tokens[:-1])
            edit(layer, "add_mention", spans=[span], text=span.of(text.content), type="PERSON")
            return
        one, other = self.random.sample(annotation.mentions, 2)
        op, fields = self.random.choice(
            [
                ("remove_mention", {"mention": one.id}),
                ("move_mentions", {"mentions": [one.id], "entity": other.entity}),
                ("set_type", {"entity": one.entity, "type": "LOCATION"}),
            ]
        )
        edit(layer, op, **fields)

    def finish_review(self, review, user):
        """The verifier answers only what the checklist shows."""
        seen = {"review": review, "user": user}
        if (missing := checklist(review).missing) and self.chance(0.5):
            keys = [missing[0].mention.id]
            reviews.put_back(**seen, version=review.layer.version, mentions=keys)
        progress = checklist(review)
        seen["version"] = review.layer.version
        if self.agreed is not None:
            asked = {wording(progress.content, one.mention.spans) for one in progress.missing}
            asked |= {wording(progress.content, one.mention.spans) for one in progress.left_out}
            asked |= {wording(progress.content, one.mention.spans) for one in progress.changes}
            assert self.agreed.keys() - held_in(review.layer).keys() <= asked
        reviews.set_verdicts(**seen, mentions=progress.waiting)
        if progress.annotation.mentions and self.chance(0.3):
            key = self.random.choice(progress.annotation.mentions).id
            fixes.raise_dispute(**seen, mention=key, note="Why?", hard=self.chance(0.5))
        if self.chance(0.3):
            reviews.return_to_author(**seen, note="Again.")
            return "return"
        self.sees_and_approves(review.layer)
        reviews.approve(**seen)
        return "finish review"

    def sees_and_approves(self, layer):
        """Whatever differs from the agreed gold must be in the list that its approver is shown."""
        now, content = held_in(layer), selectors.context(layer).content
        if self.agreed is not None:
            listed = gold.differences(gold.earlier(self.document), layer)
            shown = {wording(content, change.mention.spans) for change in listed}
            for words in self.agreed.keys() | now.keys():
                before, after = self.agreed.get(words), now.get(words)
                if before is None or after is None:
                    assert words in shown
                elif before != after:
                    assert shown & (before[1] | after[1])
        self.approved[layer.pk] = now

    def do_discuss(self, user, pk):
        review = Review.objects.get(pk=pk)
        dispute = self.random.choice(review.disputes.filter(state=Dispute.State.OPEN))
        seen = {"dispute": dispute, "user": user, "version": dispute.version}
        if dispute.hard:
            reviews.resume(review=review, user=user)
            dispute.votes.filter(agrees=False).update(agrees=True)  # they are persuaded
        elif user == review.reviewer and (self.chance(0.5) or user != self.manager):
            disputes.withdraw(**seen)
            self.sees_and_approves_withdrawal(review)
            return "withdraw a fix"
        elif self.chance(0.3):
            disputes.comment(dispute=dispute, user=user, note="No.")
        else:
            disputes.accept(**seen)
        return None

    def sees_and_approves_withdrawal(self, review):
        self.approved[review.layer_id] = held_in(review.layer)

    def do_vote(self, user, pk):
        dispute = Dispute.objects.filter(review=pk, state="open", votes__user=user).first()
        disputes.vote(
            dispute=dispute, user=user, version=dispute.version, agrees=self.chance(0.9), note="So."
        )

    def do_answer(self, user, pk):
        adjudication = Adjudication.objects.get(pk=pk)
        while questions := adjudications.standing(adjudication).outcome.open:
            option = self.random.choice(questions[0].options).key
            adjudications.answer(
                adjudication=adjudication, user=user, question=questions[0].key, option=option
            )
        adjudications.finish(adjudication=adjudication, user=user, edit=True)

    def do_approve(self, user, pk):
        layer = Layer.objects.get(pk=pk)
        self.sees_and_approves(layer)
        approval.approve(layer=layer, user=user, version=layer.version)

    def do_decide(self, user, pk):
        layer = Layer.objects.get(pk=pk)
        item = stranded.stranded_in(layer, user).first()
        if self.chance(0.5):
            return stranded.leave_out(layer=layer, user=user, ids=[item.pk])
        start, end = place_of(item, layer).likeliest
        before = held_in(layer)
        stranded.put_back(
            layer=layer, user=user, id=item.pk, revision=layer.revision_id, start=start, end=end
        )
        assert held_in(layer).keys() == {*before, selectors.context(layer).content[start:end]}
        self.approved[pk] = held_in(layer)
        return "put back"

    def do_assign(self, user, _):
        """The manager does what the document's page offers, and that must get it moving."""
        here = {"layer__document": self.document, "state__in": ("open", "proposed")}
        reopening = gold.open_reopening(self.document)
        if (gone := list(left_behind(self.project))) and self.chance(0.7):
            names = {"username": gone[0].username, "successor": self.anyone().username}
            hand_on(project=self.project, user=user, **names)
        elif review := Review.objects.filter(**here).first():
            reviews.abandon(review=review, user=user)
        elif reopening and reopening.layer.owner != user:
            reopenings.hand_over(**self.by_manager, username=user.username)
        elif stuck := self.document.adjudications.filter(state__in=("open", "editing")).first():
            adjudications.abandon(adjudication=stuck, user=user)
        elif rounds.is_under_way(self.document) and self.chance(0.3):
            rounds.end(**self.by_manager)
        elif self.chance(0.5):
            verifiers.ask(**self.by_manager, username=self.anyone().username)
        else:
            self.assign()

    def assign(self):
        assignments.assign(**self.by_manager, usernames=[self.anyone().username])

    def begin(self):
        start_layer(document=self.document, user=self.anyone())

    def withdraw(self):
        for layer in self.document.layers.filter(state="submitted", owner=self.anyone()):
            withdraw(layer=layer, user=layer.owner)

    def correct(self):
        revision = self.document.revision
        old = self.random.choice(revision.text.words[:-1])
        deleting = self.chance(0.3) and revision.word_count > 6
        new = "" if deleting else f"{old}न"
        asked = self.by_manager | {"revision": revision.pk, "words": old, "replacement": new}
        try:
            correct_spelling(**asked)
            assert not (deleting and old in (self.agreed or ()))
        except WouldStrandError as refusal:
            assert self.document.revision == revision
            correct_spelling(**asked, may_strand=refusal.count)

        def followed(content):
            return {
                new if words == old else words: (
                    kind,
                    {new if w == old else w for w in chain} - {""},
                )
                for words, (kind, chain) in content.items()
                if new or words != old
            }

        if gold.current(self.document) and deleting and old in self.agreed:
            assert not gold.corpus_of(self.project).exists()
        self.agreed = self.agreed and followed(self.agreed)
        self.approved = {pk: followed(content) for pk, content in self.approved.items()}

    def reopen(self):
        username = self.anyone().username if self.chance(0.4) else ""
        layer = reopenings.reopen(**self.by_manager, username=username).layer
        assert held_in(layer) == self.agreed

    def hand_over(self):
        reopenings.hand_over(**self.by_manager, username=self.anyone().username)

    def cancel(self):
        reopenings.cancel(**self.by_manager)

    def remove(self):
        person, before = User.objects.get(username=self.random.choice(list(ROLES))), self.made()
        named = {"project": self.project, "username": person.username}
        if self.chance(0.3):
            change_account(account=person, user=self.admin, active=False)
        elif self.chance(0.3):
            remove_member(**named, user=person)
        else:
            remove_member(**named, user=self.manager, successor=self.anyone().username)
        assert self.made().items() >= before.items()

    def made(self):
        """Gives the gold, and all layers but the one that reopened gold would be put in."""
        reopening = gold.open_reopening(self.document)
        review = reopening and reopening.gold.review
        layers = self.document.layers.exclude(pk=review.snapshot.layer_id if review else None)
        return {"gold": gold.current(self.document)} | {one: held_in(one) for one in layers}

    def rejoin(self):
        User.objects.update(is_active=True)
        for username in ROLES:
            role = ROLES[username] if self.chance(0.8) else self.random.choice(list(ROLES.values()))
            set_role(project=self.project, user=self.manager, username=username, role=role)

    def release(self):
        made = release(self.project, self.manager, version=uuid4().hex, formats=["jsonlines"])
        archive = zipfile.ZipFile(io.BytesIO(b"".join(part.data for part in made.parts.all())))
        [name] = [name for name in archive.namelist() if "/jsonlines/" in name]
        assert made.counts["train"]["mentions"] == len(self.agreed)
        assert all(f'"{words}"' in archive.read(name).decode() for words in self.agreed)


@pytest.mark.parametrize("seed", SEEDS)
def test_gold_changes_only_when_seen_and_no_document_is_forgotten(
    seed, project, manager, author, teammate, reviewer
):
    project.workflow = ("verification", "independent")[seed % 2]
    project.save()
    manager.refresh_from_db()
    world = World(seed, project, manager)
    world.check()
    for _ in range(STEPS):
        world.step()
        world.check()
    assert world.agreed is not None, "the run never came to gold, so it shows little"
