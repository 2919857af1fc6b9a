"""The stages of background jobs, and why one failed."""

from coref.translation import gettext_noop, ngettext_lazy

SENTENCES: dict[str, str | tuple[str, str]] = {
    "failure.memory": gettext_noop("The server ran out of memory."),
    "failure.disk_full": gettext_noop("The server’s disk is full."),
    "failure.locked": gettext_noop("The database was locked by other work."),
    "failure.database": gettext_noop("The database failed, or could not be reached."),
    "failure.unexpected": gettext_noop("Something went wrong in Paatra (%(kind)s)."),
    "failure.in_the_log": gettext_noop("The server’s log has the details, under run %(run)d."),
    "failure.killed": gettext_noop(
        "At every attempt, the worker’s process was ended from outside or crashed. The "
        "system’s log says whether it was killed for lack of memory."
    ),
    "failure.late": gettext_noop("This took longer than its time limit, so it was stopped."),
    "failure.other_version": gettext_noop("Another version of Paatra queued this. Start it again."),
    "failure.upload": gettext_noop("The files could not all be stored. Add them again."),
    "stage.waiting": gettext_noop("Waiting for a worker"),
    "stage.retrying": gettext_noop("Waiting to try again"),
    "stage.downloading_parser": gettext_noop("Downloading the parser"),
    "stage.fetching_encoder": gettext_noop("Fetching the encoder, which is downloaded only once"),
    "stage.parsing": gettext_noop("Parsing the text, which is done only once"),
    "stage.embedding": gettext_noop("Embedding the text, which is done only once"),
    "stage.mentions": gettext_noop("Looking for mentions"),
    "stage.links": gettext_noop("Looking for links"),
    "stage.reading_gold": gettext_noop("Reading the gold"),
    "stage.parsing_gold": gettext_noop("Parsing any text that has no parse yet"),
    "stage.embedding_gold": gettext_noop("Embedding the texts, each only once"),
    "stage.scoring": gettext_noop("Scoring on documents that are left out in turn"),
    "stage.comparing": gettext_noop("Scoring the suggesters"),
    "stage.language_model": gettext_noop(
        "The language model is reading document %(number)s of %(total)s"
    ),
    "stage.language_model_busy": gettext_noop("Waiting to ask the language model again"),
    "stage.training": gettext_noop("Training on all the gold"),
    "stage.reading_files": gettext_noop("Reading the files"),
    "stage.read_documents": ngettext_lazy(
        "Reading the files: %(count)s document so far",
        "Reading the files: %(count)s documents so far",
    ),
    "stage.adding": gettext_noop("Adding to the project: %(number)s of %(total)s"),
    "stage.exporting": gettext_noop("Writing the file"),
    "stage.writing": gettext_noop("Writing %(split)s as %(format)s"),
}
