import django.core.serializers.json
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="FideRating",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="fide_rating",
                        serialize=False,
                        to="players.player",
                    ),
                ),
                ("fide_id", models.PositiveBigIntegerField(verbose_name="FIDE id")),
                ("month", models.SmallIntegerField(verbose_name="list")),
                ("title", models.CharField(blank=True, max_length=3, verbose_name="title")),
                ("standard", models.SmallIntegerField(null=True, verbose_name="Standard")),
                ("rapid", models.SmallIntegerField(null=True, verbose_name="Rapid")),
                ("blitz", models.SmallIntegerField(null=True, verbose_name="Blitz")),
            ],
            options={
                "verbose_name": "FIDE rating",
                "verbose_name_plural": "FIDE ratings",
            },
        ),
        migrations.CreateModel(
            name="FormerLive",
            fields=[
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("live_id", models.BigIntegerField()),
                ("player_id", models.IntegerField()),
                ("rate", models.SmallIntegerField()),
                ("rating", models.SmallIntegerField()),
                ("k", models.SmallIntegerField()),
                ("inactive_from", models.SmallIntegerField()),
                ("games", models.IntegerField()),
                ("previous", models.SmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="HouseRules",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("since", models.SmallIntegerField(unique=True, verbose_name="first list")),
                (
                    "floor",
                    models.SmallIntegerField(
                        default=1400,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="floor",
                    ),
                ),
                (
                    "k_new",
                    models.SmallIntegerField(
                        default=40,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="K of a new player",
                    ),
                ),
                (
                    "new_games",
                    models.SmallIntegerField(
                        default=30,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="games until a player is no longer new",
                    ),
                ),
                (
                    "k_junior",
                    models.SmallIntegerField(
                        default=40,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="K of a junior",
                    ),
                ),
                (
                    "junior_age",
                    models.SmallIntegerField(
                        default=18,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="last year of age as a junior",
                    ),
                ),
                (
                    "junior_rating",
                    models.SmallIntegerField(
                        default=2300,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(3999),
                        ],
                        verbose_name="rating that ends a junior's K",
                    ),
                ),
                (
                    "k_normal",
                    models.SmallIntegerField(
                        default=20,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="usual K",
                    ),
                ),
                (
                    "k_elite",
                    models.SmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="K of a top player",
                    ),
                ),
                (
                    "elite_rating",
                    models.SmallIntegerField(
                        default=2400,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(3999),
                        ],
                        verbose_name="rating that makes a top player",
                    ),
                ),
                (
                    "gap_limit",
                    models.SmallIntegerField(
                        default=400,
                        validators=[
                            django.core.validators.MinValueValidator(100),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="limit of the rating difference",
                    ),
                ),
                (
                    "first_rating_games",
                    models.SmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="games for a first rating",
                    ),
                ),
                (
                    "imaginary_rating",
                    models.SmallIntegerField(
                        default=1800,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2400),
                        ],
                        verbose_name="rating of the two imaginary opponents",
                    ),
                ),
                (
                    "starting_rating",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(2400),
                        ],
                        verbose_name="starting rating of unrated players (0 for none)",
                    ),
                ),
            ],
            options={
                "verbose_name": "house rules",
                "verbose_name_plural": "house rules",
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.IntegerField(primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[("publication", "publication"), ("correction", "correction"), ("archive", "archive")],
                        max_length=11,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("who", models.CharField(max_length=150)),
                ("reason", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="BookBlock",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.IntegerField()),
                ("rate", models.SmallIntegerField()),
                ("month", models.SmallIntegerField()),
                ("listed", models.BinaryField()),
                ("glicko", models.BinaryField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("month", "number", "rate"), name="book_block_once")],
            },
        ),
        migrations.CreateModel(
            name="ListStatistics",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rate", models.SmallIntegerField()),
                ("month", models.SmallIntegerField()),
                ("tally", models.JSONField()),
                ("summary", models.JSONField(null=True)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("rate", "month"), name="list_statistics_once")],
            },
        ),
        migrations.CreateModel(
            name="Merge",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("undo", models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder)),
                (
                    "drop",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="merge", to="players.player"
                    ),
                ),
                (
                    "keep",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="merges", to="players.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Live",
            fields=[
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("rate", models.SmallIntegerField()),
                ("rating", models.SmallIntegerField()),
                ("k", models.SmallIntegerField()),
                ("inactive_from", models.SmallIntegerField()),
                ("games", models.IntegerField()),
                ("previous", models.SmallIntegerField()),
                ("calculation", models.BinaryField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="live_ratings",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["rate", "-rating", "player"], name="live_by_rating"),
                    models.Index(fields=["rate", "previous"], name="live_by_previous"),
                ],
                "constraints": [models.UniqueConstraint(fields=("player", "rate"), name="live_once")],
            },
        ),
        migrations.CreateModel(
            name="OpeningRating",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "rate",
                    models.SmallIntegerField(
                        choices=[(0, "Standard"), (1, "Rapid"), (2, "Blitz")], verbose_name="rate of play"
                    ),
                ),
                ("month", models.SmallIntegerField(verbose_name="list")),
                (
                    "rating",
                    models.SmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(3999),
                        ],
                        verbose_name="rating",
                    ),
                ),
                (
                    "k",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="K",
                    ),
                ),
                ("career_games", models.PositiveIntegerField(blank=True, null=True, verbose_name="rated games so far")),
                ("inactive", models.BooleanField(default=False, verbose_name="inactive")),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="opening_ratings",
                        to="players.player",
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "opening rating",
                "verbose_name_plural": "opening ratings",
                "indexes": [models.Index(fields=["month", "rate"], name="opening_by_month")],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "rate", "month"), name="opening_rating_once"),
                    models.CheckConstraint(condition=models.Q(("rating__range", (1, 3999))), name="opening_possible"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("series", models.SmallIntegerField()),
                ("month", models.SmallIntegerField()),
                ("number", models.SmallIntegerField()),
                ("rated_players", models.IntegerField()),
                ("active_players", models.IntegerField()),
                ("histogram", models.BinaryField()),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="editions", to="ratings.revision"
                    ),
                ),
            ],
            options={
                "verbose_name": "list",
                "verbose_name_plural": "lists",
                "constraints": [models.UniqueConstraint(fields=("series", "month", "number"), name="edition_once")],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("series", models.SmallIntegerField()),
                ("month_from", models.SmallIntegerField()),
                ("month_to", models.SmallIntegerField()),
                ("revision_from", models.IntegerField()),
                ("revision_to", models.IntegerField()),
                ("rating", models.SmallIntegerField()),
                ("k", models.SmallIntegerField()),
                ("k_reason", models.SmallIntegerField()),
                ("inactive_from", models.SmallIntegerField()),
                ("career", models.IntegerField()),
                ("highest", models.SmallIntegerField()),
                ("pool_since", models.SmallIntegerField()),
                ("outcome", models.SmallIntegerField()),
                ("games", models.IntegerField()),
                ("previous", models.SmallIntegerField()),
                ("base", models.SmallIntegerField()),
                ("total", models.IntegerField()),
                ("lift", models.SmallIntegerField()),
                ("pool_games", models.IntegerField()),
                ("pool_points", models.IntegerField()),
                ("pool_sum", models.IntegerField()),
                ("calculation", models.BinaryField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="standings",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["series", "month_from"], name="standing_by_month"),
                    models.Index(fields=["series", "month_to"], name="standing_by_end"),
                    models.Index(
                        fields=[
                            "series",
                            "-rating",
                            "player",
                            "month_from",
                            "month_to",
                            "revision_from",
                            "revision_to",
                            "inactive_from",
                        ],
                        name="standing_by_rating",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "series", "month_to", "revision_to"), name="standing_once"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("month_from__lt", models.F("month_to"))), name="standing_spans_a_month"
                    ),
                ],
            },
        ),
    ]
