from typing import Any

import django.utils.timezone
from django.db import migrations, models

import ledger.models


def stamp_the_position(apps: Any, _schema_editor: Any) -> None:
    apps.get_model("ledger", "Position").objects.update(stamp=ledger.models.new_stamp())


class Migration(migrations.Migration):
    dependencies = [("ledger", "0001_initial")]

    operations = [
        migrations.DeleteModel("AuditBlock"),
        migrations.AddField("position", "stamp", models.BigIntegerField(default=0)),
        # In two steps, so that the items already announced get no stamp and keep their cursors.
        migrations.AddField("announcement", "stamp", models.BigIntegerField(null=True)),
        migrations.AlterField(
            "announcement", "stamp", models.BigIntegerField(null=True, default=ledger.models.new_stamp)
        ),
        migrations.AlterField(
            "announcement",
            "kind",
            models.CharField(
                choices=[
                    ("publication", "Publication"),
                    ("edition", "Edition"),
                    ("merge", "Merge"),
                    ("unmerge", "Unmerge"),
                    ("erasure", "Erasure"),
                    ("withholding", "Withholding"),
                ],
                max_length=11,
            ),
        ),
        migrations.RunPython(stamp_the_position, migrations.RunPython.noop),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("attempt", models.CharField(max_length=16)),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("leads_to", models.TextField(blank=True)),
            ],
        ),
    ]
