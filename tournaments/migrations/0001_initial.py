import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("part", models.SmallIntegerField()),
                ("first_day", models.DateField()),
                ("last_day", models.DateField()),
                ("month", models.SmallIntegerField(db_index=True)),
                ("is_approved", models.BooleanField(default=False)),
                ("is_match", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=200, verbose_name="title")),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="sent")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("faulty", "needs correcting"),
                            ("duplicate", "stopped as a duplicate"),
                            ("waiting", "waiting for approval"),
                            ("sent back", "sent back"),
                            ("approved", "approved"),
                            ("withdrawn", "withdrawn"),
                        ],
                        db_index=True,
                        max_length=9,
                        verbose_name="status",
                    ),
                ),
                ("note", models.TextField(blank=True, verbose_name="officer's note")),
                ("digest", models.CharField(db_index=True, max_length=64)),
                ("month", models.SmallIntegerField(null=True)),
                ("choices", models.JSONField(default=dict)),
                ("is_erased", models.BooleanField(default=False)),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="submissions",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="sent by",
                    ),
                ),
                ("players", models.ManyToManyField(related_name="+", to="players.player")),
            ],
            options={
                "verbose_name": "report",
                "verbose_name_plural": "reports",
            },
        ),
        migrations.CreateModel(
            name="SubmittedFile",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("file_name", models.CharField(max_length=200)),
                ("data", models.BinaryField()),
                ("name", models.CharField(blank=True, max_length=200, verbose_name="name")),
                ("start", models.DateField(blank=True, null=True, verbose_name="first day")),
                ("end", models.DateField(blank=True, null=True, verbose_name="last day")),
                (
                    "submission",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="files", to="tournaments.submission"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("place", models.CharField(blank=True, max_length=200, verbose_name="place")),
                ("start", models.DateField(verbose_name="first day")),
                ("end", models.DateField(verbose_name="last day")),
                (
                    "rate",
                    models.SmallIntegerField(
                        choices=[(0, "Standard"), (1, "Rapid"), (2, "Blitz")], default=0, verbose_name="rate of play"
                    ),
                ),
                ("time_control", models.CharField(blank=True, max_length=200, verbose_name="time control")),
                (
                    "minutes",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Base minutes plus increment seconds: 120 for 90+30. If given, games too fast for their players do not count.",
                        null=True,
                        verbose_name="minutes for 60 moves",
                    ),
                ),
                (
                    "short_standard",
                    models.BooleanField(
                        default=False,
                        help_text="Possible for single events from 2026.",
                        verbose_name="approved for standard at 45+30",
                    ),
                ),
                (
                    "scheduled_games",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="For a match of two players: games after it is decided are not rated. Leave it empty to waive that.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="scheduled games of a match",
                    ),
                ),
                (
                    "is_abroad",
                    models.BooleanField(
                        default=False,
                        help_text="Holds only the games of the federation's own players.",
                        verbose_name="played abroad",
                    ),
                ),
                ("arbiter", models.CharField(blank=True, max_length=200, verbose_name="chief arbiter")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "in progress"),
                            ("submitted", "waiting for approval"),
                            ("sent back", "sent back"),
                            ("approved", "approved"),
                            ("withdrawn", "withdrawn"),
                        ],
                        default="open",
                        editable=False,
                        max_length=9,
                        verbose_name="status",
                    ),
                ),
                ("note", models.TextField(blank=True, editable=False, verbose_name="officer's note")),
                (
                    "festival",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="sections",
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tournaments",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="arbiter's account",
                    ),
                ),
            ],
            options={
                "verbose_name": "tournament",
                "verbose_name_plural": "tournaments",
            },
        ),
        migrations.AddField(
            model_name="submission",
            name="replaces",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tournaments.tournament"
            ),
        ),
        migrations.AddField(
            model_name="submission",
            name="tournaments",
            field=models.ManyToManyField(related_name="submissions", to="tournaments.tournament"),
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("round", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="round")),
                ("date", models.DateField(blank=True, null=True, verbose_name="date")),
                (
                    "result",
                    models.SmallIntegerField(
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
                        ],
                        null=True,
                        verbose_name="result",
                    ),
                ),
                (
                    "black",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="black_games",
                        to="players.player",
                        verbose_name="Black",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="games",
                        to="tournaments.event",
                    ),
                ),
                (
                    "white",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="white_games",
                        to="players.player",
                        verbose_name="White",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "game",
                "verbose_name_plural": "games",
            },
        ),
        migrations.AddField(
            model_name="event",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="events", to="tournaments.tournament"
            ),
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(verbose_name="start number")),
                ("team", models.CharField(blank=True, max_length=120, verbose_name="team")),
                (
                    "adopted_rating",
                    models.SmallIntegerField(
                        blank=True,
                        help_text="Used only if the player has no rating on the start list.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(3999),
                        ],
                        verbose_name="adopted rating",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="players.player",
                        verbose_name="player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "entry",
                "verbose_name_plural": "entries",
            },
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["start", "id"], name="tournament_by_start"),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["end", "id"], name="tournament_by_end"),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["status", "end"], name="tournament_by_status"),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["status", "start", "id"], name="tournament_by_status_start"),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("end__gte", models.F("start"))),
                name="tournament_ends_after_start",
                violation_error_message="The last day cannot be before the first day.",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True), name="tournament_has_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("rate__in", [0, 1, 2])), name="tournament_rate_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("status__in", ["open", "submitted", "sent back", "approved", "withdrawn"])),
                name="tournament_status_known",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["white", "event"], name="game_by_white"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["black", "event"], name="game_by_black"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(fields=("tournament", "round", "white"), name="game_white_once_a_round"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("white", models.F("black")), _negated=True), name="game_not_against_oneself"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("round", None), ("round__range", (1, 500)), _connector="OR"),
                name="game_round_possible",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("black__isnull", False), ("result", None)),
                    models.Q(("black__isnull", False), ("result__range", (0, 8))),
                    models.Q(("black", None), ("result__isnull", False), ("result__range", (9, 12))),
                    _connector="OR",
                ),
                name="game_result_fits_players",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(("last_day__gte", models.F("first_day"))), name="event_ends_after_start"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("adopted_rating__isnull", False)),
                fields=["tournament", "player", "adopted_rating"],
                name="entry_adopted",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("tournament", "player"), name="entry_once"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("adopted_rating", None), ("adopted_rating__range", (1, 3999)), _connector="OR"),
                name="entry_rating_possible",
            ),
        ),
    ]
