"""Why a pretrained model cannot be had."""

from coref.translation import gettext_noop

SENTENCES: dict[str, str | tuple[str, str]] = {
    "download.failed": gettext_noop("%(name)s could not be downloaded. Check the connection."),
    "download.damaged": gettext_noop("%(name)s was damaged on its way, so it was not kept."),
    "download.disk_full": gettext_noop("%(name)s could not be downloaded, as the disk is full."),
    "download.unwritable": gettext_noop(
        "%(name)s could not be downloaded, as its folder cannot be written."
    ),
    "encoder.missing": gettext_noop("The encoder has not been downloaded yet."),
    "encoder.offline": gettext_noop("Nothing is downloaded while PAATRA_OFFLINE is set."),
    "encoder.damaged": gettext_noop(
        "The encoder’s files were damaged. They are removed, and must be downloaded again."
    ),
    "encoder.other_folder": gettext_noop(
        "The folder in PAATRA_ENCODER_DIR must hold the file %(file)s of %(name)s, at revision "
        "%(revision)s. No other encoder fits the shipped model."
    ),
    "encoder.bad_name": gettext_noop("“%(name)s” is neither a folder nor an encoder’s name."),
    "encoder.unreadable": gettext_noop(
        "“%(name)s” is not a text encoder with a tokenizer and safetensors weights."
    ),
}
