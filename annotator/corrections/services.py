"""Makes a manager's corrections to a text. Each makes a revision, and every layer follows it.

`revision` is the id of the revision that the manager saw, and `may_strand` is how many mentions
they have agreed to strand.
"""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotator.accounts.access import require_manager
from annotator.accounts.models import User
from annotator.corpus.models import Document, TextRevision
from annotator.corpus.services import lock_text, store_revision
from annotator.corrections.layers import move_layers
from annotator.corrections.models import StrandedMention
from annotator.errors import ConflictError
from annotator.layers.access import layers_for
from coref.corrections import sentences
from coref.corrections.edits import Edit, Shift
from coref.corrections.inflections import inflected_forms
from coref.corrections.replacements import occurrences, respell
from coref.corrections.rows import carry_rows
from coref.errors import InputError
from coref.languages import language_for
from coref.messages import Message, message
from coref.text import Text

LONGEST_WORDS = 200


class WouldStrandError(ConflictError):
    """A correction needs confirming. `shown` are those of the `count` that the manager may see."""

    def __init__(self, count: int, shown: list[StrandedMention]) -> None:
        sentence = ngettext(
            "This would take %(count)s mention out of its layer. Nothing was changed yet.",
            "This would take %(count)s mentions out of their layers. Nothing was changed yet.",
            count,
        )
        super().__init__(sentence % {"count": count})
        self.count, self.shown = count, shown


@transaction.atomic
def correct_spelling(
    *,
    document: Document,
    user: User,
    revision: int,
    words: str,
    replacement: str,
    at: Collection[int] | None = None,
    inflected: bool = False,
    may_strand: float = 0,
) -> TextRevision:
    """Replaces the occurrences that start at these offsets, or all. With nothing, deletes them.

    With `inflected`, the words count where they have an ending too, and keep it.
    """
    old = _current(document, user, revision)
    found = _replacements(old, words, replacement, inflected)
    runs = {old.text.tokens[run.start].start: run for run in found}
    if at is not None:
        if not at:
            raise InputError(_("Choose at least one place to correct."))
        if missing := set(at) - runs.keys():
            raise InputError(
                _("“%(words)s” does not start at offset %(offset)s. Offsets count code points.")
                % {"words": words, "offset": min(missing)}
            )
        runs = {start: runs[start] for start in at}
    chosen = {run: found[run] for run in runs.values()}
    return _respell(old, user, chosen, replacement, words, may_strand)


@transaction.atomic
def unify_variants(
    *,
    document: Document,
    user: User,
    revision: int,
    variants: Sequence[str],
    spelling: str,
    inflected: bool = False,
    may_strand: float = 0,
) -> TextRevision:
    """Gives every occurrence of the variants this one spelling."""
    old = _current(document, user, revision)
    others = [variant for variant in dict.fromkeys(variants) if variant != spelling]
    if not others or not spelling.strip():
        raise InputError(_("Choose a spelling to keep, and at least one other to replace with it."))
    runs: dict[range, str] = {}
    for variant in others:
        runs |= _replacements(old, variant, spelling, inflected)
    return _respell(old, user, runs, spelling, "”, “".join(others), may_strand)


@transaction.atomic
def split_sentence(*, document: Document, user: User, revision: int, at: int) -> TextRevision:
    """Starts a new sentence with the word at this offset."""
    old = _current(document, user, revision)
    text = sentences.split(old.text, at)
    number = sum(sentence[0].start < at for sentence in text.sentences)
    word = text.sentences[number][0].of(text.content)
    return _revise(old, user, text, (), message("correction.split", number=number, word=word))


@transaction.atomic
def join_sentences(*, document: Document, user: User, revision: int, at: int) -> TextRevision:
    """Joins the sentence at this offset to the one before it."""
    old = _current(document, user, revision)
    text = sentences.join(old.text, at)
    number = sum(sentence[0].start < at for sentence in text.sentences)
    return _revise(
        old, user, text, (), message("correction.joined", first=number, second=number + 1)
    )


def _current(document: Document, user: User, seen: int) -> TextRevision:
    require_manager(document.project, user)
    lock_text(document)
    current = document.revision
    if current.pk != seen:
        raise ConflictError(
            _(
                "The text has been corrected since you saw it. Nothing was changed. "
                "Reload and try again."
            )
        )
    return current


def _replacements(
    revision: TextRevision, words: str, replacement: str, inflected: bool
) -> dict[range, str]:
    language = language_for(revision.document.project.language)
    runs = dict.fromkeys(occurrences(revision.text, words), replacement)
    for form in inflected_forms(revision.text, words, language) if inflected else ():
        runs[form.run] = form.respelled(replacement, language)
    if not runs:
        raise InputError(
            _("“%(words)s” is not in the text, as whole words within one sentence.")
            % {"words": words}
        )
    return runs


def _respell(
    old: TextRevision,
    user: User,
    runs: dict[range, str],
    replacement: str,
    words: str,
    may_strand: float,
) -> TextRevision:
    language = language_for(old.document.project.language)
    text, edits = respell(old.text, runs, language, recut=not old.treebank)
    code = "correction.changed" if replacement.strip() else "correction.deleted"
    new = _revise(
        old, user, text, edits, message(code, old=words, new=replacement, count=len(runs))
    )
    stranded = StrandedMention.objects.filter(revision=new)
    if (count := stranded.count()) > may_strand:
        shown = stranded.filter(layer__in=layers_for(user)).select_related("layer__owner")
        raise WouldStrandError(count, list(shown))
    return new


def _revise(
    old: TextRevision, user: User, text: Text, edits: tuple[Edit, ...], summary: Message
) -> TextRevision:
    text.validate()
    new = store_revision(
        document=old.document,
        number=old.number + 1,
        text=text,
        treebank=carry_rows(old.blocks, old.text, text, Shift(edits, text.content)),
        edits=edits,
        summary=summary,
        corrected_by=user,
    )
    move_layers(old=old, new=new, user=user)
    return new
