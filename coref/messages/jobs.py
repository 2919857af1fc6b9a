"""The stages of background jobs."""

from coref.translation import gettext_noop

SENTENCES: dict[str, str | tuple[str, str]] = {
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
    "stage.writing": gettext_noop("Writing %(split)s as %(format)s"),
}
