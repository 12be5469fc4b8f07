from typing import Any

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import ratings.models


def begin_with_the_stored_figures(apps: Any, _schema_editor: Any) -> None:
    FideHistory = apps.get_model("ratings", "FideHistory")
    columns = ("player_id", "fide_id", "month", "standard", "rapid", "blitz")
    stored = apps.get_model("ratings", "FideRating").objects.values(*columns)
    FideHistory.objects.bulk_create((FideHistory(**row) for row in stored), batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial"), ("ratings", "0001_initial")]

    operations = [
        # The statistics' tables hold nothing of their own, so they are made anew, and fill once the server runs.
        migrations.DeleteModel("BookBlock"),
        migrations.DeleteModel("ListStatistics"),
        migrations.CreateModel(
            name="ListStatistics",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rate", models.SmallIntegerField()),
                ("month", models.SmallIntegerField()),
                ("summary", models.JSONField()),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("rate", "month"), name="list_statistics_once")]},
        ),
        migrations.CreateModel(
            name="StatisticsBasis",
            fields=[
                ("revision", models.IntegerField(primary_key=True, serialize=False)),
                ("white_edges", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="StrengthBlock",
            fields=[
                ("number", models.IntegerField(primary_key=True, serialize=False)),
                ("present", models.BinaryField()),
                ("past", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="houserules",
            name="closing_days",
            field=models.SmallIntegerField(
                default=3,
                validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(60)],
                verbose_name="days from an event's end to its list",
            ),
        ),
        migrations.AddField(
            model_name="houserules",
            name="curve",
            field=models.CharField(
                choices=[("table", "FIDE's table"), ("logistic", "the logistic curve")],
                default="table",
                max_length=8,
                verbose_name="expected score from",
            ),
        ),
        migrations.AddField(
            model_name="houserules",
            name="floor_holds",
            field=models.BooleanField(default=False, verbose_name="the floor holds"),
        ),
        migrations.AddField(
            model_name="houserules",
            name="k_limit",
            field=models.SmallIntegerField(
                default=700,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(10000),
                ],
                verbose_name="limit of K times games (0 for none)",
            ),
        ),
        migrations.AddField(
            model_name="houserules",
            name="k_table",
            field=models.JSONField(blank=True, default=list, verbose_name="table of Ks"),
        ),
        migrations.AddField(
            model_name="houserules",
            name="list_months",
            field=models.JSONField(default=ratings.models._every_month, verbose_name="months that have a list"),
        ),
        migrations.AddField(
            model_name="houserules",
            name="unit",
            field=models.CharField(
                choices=[
                    ("start-list", "with each list, from the ratings of an event's first day"),
                    ("previous-list", "with each list, from the list before it"),
                    ("event", "after each event"),
                    ("game", "after each game"),
                ],
                default="start-list",
                max_length=13,
                verbose_name="ratings move",
            ),
        ),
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
