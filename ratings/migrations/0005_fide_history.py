import django.db.models.deletion
from django.db import migrations, models


def begin_with_the_stored_figures(apps, _schema_editor):
    FideHistory = apps.get_model("ratings", "FideHistory")
    columns = ("player_id", "fide_id", "month", "standard", "rapid", "blitz")
    stored = apps.get_model("ratings", "FideRating").objects.values(*columns)
    FideHistory.objects.bulk_create((FideHistory(**row) for row in stored), batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0005_mentions_of_withheld_players"),
        ("ratings", "0004_recover_withheld_texts"),
    ]

    operations = [
        migrations.CreateModel(
            name="FideHistory",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("fide_id", models.PositiveBigIntegerField()),
                ("month", models.SmallIntegerField()),
                ("standard", models.SmallIntegerField(null=True)),
                ("rapid", models.SmallIntegerField(null=True)),
                ("blitz", models.SmallIntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "fide_id", "month"), name="one_fide_list_a_month")
                ],
            },
        ),
        migrations.RunPython(begin_with_the_stored_figures, migrations.RunPython.noop),
    ]
