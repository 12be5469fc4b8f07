import secrets

from django.db import migrations, models

import ledger.models


def stamp_the_position(apps, _schema_editor):
    apps.get_model("ledger", "Position").objects.update(stamp=secrets.randbelow(10**15))


class Migration(migrations.Migration):
    dependencies = [("ledger", "0002_delete_audit_index")]

    operations = [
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
    ]
