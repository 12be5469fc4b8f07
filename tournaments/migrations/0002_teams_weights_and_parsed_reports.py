import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0002_licences_rankings_and_mentions"),
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="KeptApart",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("games", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="KnownHeader",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=32, unique=True)),
                ("fields", models.JSONField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="game",
            name="game_result_fits_players",
        ),
        migrations.AddField(
            model_name="entry",
            name="fide_id",
            field=models.PositiveBigIntegerField(blank=True, null=True, verbose_name="FIDE id"),
        ),
        migrations.AddField(
            model_name="entry",
            name="fide_rating",
            field=models.SmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(3999),
                ],
                verbose_name="FIDE rating",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="black_team",
            field=models.CharField(blank=True, db_default="", default="", max_length=120, verbose_name="Black's team"),
        ),
        migrations.AddField(
            model_name="game",
            name="board",
            field=models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="board"),
        ),
        migrations.AddField(
            model_name="game",
            name="colours_known",
            field=models.BooleanField(db_default=True, default=True, verbose_name="colours are known"),
        ),
        migrations.AddField(
            model_name="game",
            name="white_team",
            field=models.CharField(blank=True, db_default="", default="", max_length=120, verbose_name="White's team"),
        ),
        migrations.AddField(
            model_name="submission",
            name="findings",
            field=models.BinaryField(null=True),
        ),
        migrations.AddField(
            model_name="submittedfile",
            name="choices",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="submittedfile",
            name="names",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="submittedfile",
            name="parsed",
            field=models.BinaryField(default=b""),
        ),
        migrations.AddField(
            model_name="tournament",
            name="deputies",
            field=models.CharField(
                blank=True,
                help_text="Put a semicolon between two names.",
                max_length=1000,
                verbose_name="deputy arbiters",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="organiser",
            field=models.CharField(blank=True, max_length=200, verbose_name="organiser"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="sequence",
            field=models.IntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="weight",
            field=models.PositiveSmallIntegerField(
                default=100,
                help_text="K is multiplied by this: 150 makes every change half as large again. Only under house rules.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(1000),
                ],
                verbose_name="weight in percent",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="result",
            field=models.SmallIntegerField(
                blank=True,
                choices=[
                    (0, "0-1"),
                    (1, "1/2-1/2"),
                    (2, "1-0"),
                    (3, "-+"),
                    (4, "--"),
                    (5, "+-"),
                    (6, "L-W"),
                    (7, "D-D"),
                    (8, "W-L"),
                    (9, "Z"),
                    (10, "H"),
                    (11, "F"),
                    (12, "U"),
                    (13, "0-1/2"),
                    (14, "L-L"),
                    (15, "1/2-0"),
                ],
                null=True,
                verbose_name="result",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("black__isnull", False), ("result", None)),
                    models.Q(("black__isnull", False), ("result__in", [0, 1, 2, 3, 4, 5, 6, 7, 8, 13, 14, 15])),
                    models.Q(("black", None), ("result__in", [9, 10, 11, 12]), ("result__isnull", False)),
                    _connector="OR",
                ),
                name="game_result_fits_players",
            ),
        ),
        migrations.AddField(
            model_name="keptapart",
            name="one",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="keptapart",
            name="other",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.tournament"
            ),
        ),
        migrations.AddConstraint(
            model_name="keptapart",
            constraint=models.UniqueConstraint(fields=("one", "other"), name="kept_apart_once"),
        ),
    ]
