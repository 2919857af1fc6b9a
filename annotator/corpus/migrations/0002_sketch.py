from typing import Any

from django.db import migrations, models

from coref.text.copies import sketch


def sketch_texts(apps: Any, editor: Any) -> None:
    revisions = apps.get_model("corpus", "TextRevision").objects
    for pk in list(revisions.values_list("pk", flat=True)):
        row = revisions.filter(pk=pk)
        row.update(sketch=sketch(row.values_list("content", flat=True).get()))


class Migration(migrations.Migration):
    dependencies = (("corpus", "0001_initial"),)

    operations = (
        migrations.AddField("textrevision", "sketch", models.BinaryField(default=b"")),
        migrations.RunPython(sketch_texts, migrations.RunPython.noop),
    )
