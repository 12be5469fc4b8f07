import django.core.validators
import django.db.models.deletion
import django.db.models.functions.comparison
import django.db.models.functions.text
from django.db import migrations, models

import ledger.prefixes


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=120, unique=True, verbose_name="name")),
                ("region", models.CharField(blank=True, db_index=True, max_length=80, verbose_name="region")),
            ],
            options={
                "verbose_name": "club",
                "verbose_name_plural": "clubs",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "national_id",
                    models.CharField(
                        blank=True,
                        help_text="The federation's own id. Leave it empty and the registry gives one. It never changes.",
                        max_length=32,
                        unique=True,
                        verbose_name="id",
                    ),
                ),
                ("name", models.CharField(help_text="Surname first: Anker, Rolf", max_length=120, verbose_name="name")),
                (
                    "sex",
                    models.CharField(
                        blank=True, choices=[("F", "female"), ("M", "male")], max_length=1, verbose_name="sex"
                    ),
                ),
                (
                    "birth_year",
                    models.SmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1800),
                            django.core.validators.MaxValueValidator(2200),
                        ],
                        verbose_name="birth year",
                    ),
                ),
                (
                    "birth_date",
                    models.DateField(
                        blank=True, help_text="Never shown in public.", null=True, verbose_name="birth date"
                    ),
                ),
                (
                    "federation",
                    models.CharField(
                        blank=True,
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z]{3}\\Z", "Give FIDE's three capital letters, such as NOR."
                            )
                        ],
                        verbose_name="federation",
                    ),
                ),
                (
                    "title",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("GM", "GM"),
                            ("IM", "IM"),
                            ("FM", "FM"),
                            ("CM", "CM"),
                            ("WGM", "WGM"),
                            ("WIM", "WIM"),
                            ("WFM", "WFM"),
                            ("WCM", "WCM"),
                        ],
                        max_length=3,
                        verbose_name="title",
                    ),
                ),
                ("fide_id", models.PositiveBigIntegerField(blank=True, null=True, verbose_name="FIDE id")),
                (
                    "left_on",
                    models.DateField(
                        blank=True,
                        help_text="For one who has died or moved away: inactive on every later list.",
                        null=True,
                        verbose_name="leaving date",
                    ),
                ),
                (
                    "is_guest",
                    models.BooleanField(
                        default=False,
                        help_text="Of another federation: plays on an adopted rating and is on no list.",
                        verbose_name="guest",
                    ),
                ),
                (
                    "is_withheld",
                    models.BooleanField(
                        default=False,
                        help_text="The name leaves public pages, search, the API and exports.",
                        verbose_name="name withheld",
                    ),
                ),
                ("is_erased", models.BooleanField(default=False, editable=False, verbose_name="erased")),
                (
                    "merged_into",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="merged_records",
                        to="players.player",
                        verbose_name="merged into",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
        ),
        migrations.CreateModel(
            name="Namesakes",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "newer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="players.player"
                    ),
                ),
                (
                    "older",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="NameKey",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", ledger.prefixes.BytewiseText()),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("start", models.DateField(blank=True, null=True, verbose_name="joined")),
                ("end", models.DateField(blank=True, null=True, verbose_name="left")),
                ("is_main", models.BooleanField(default=True, verbose_name="main club")),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to="players.club",
                        verbose_name="club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="players.player",
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "membership",
                "verbose_name_plural": "memberships",
            },
        ),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_names",
                        to="players.player",
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "former name",
                "verbose_name_plural": "former names",
            },
        ),
        migrations.CreateModel(
            name="RememberedChoice",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("description", models.CharField(max_length=32)),
                ("newest_player", models.IntegerField()),
                ("name", models.CharField(blank=True, db_default="", max_length=120)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="remembered_choices",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Resemblance",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "ground",
                    models.SmallIntegerField(
                        choices=[
                            (0, "Alike in name, and born on the same day"),
                            (1, "Alike in name, and born in the same year"),
                            (2, "Alike in name, and a birth year is missing"),
                        ]
                    ),
                ),
                ("mark", ledger.prefixes.BytewiseText()),
                (
                    "newer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="players.player"
                    ),
                ),
                (
                    "older",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="players.player"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["birth_year", "sex"], name="player_by_birth_year"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["birth_date"], name="player_by_birth_date"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(condition=models.Q(("is_guest", True)), fields=["id"], name="guest_players"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("is_erased", False), ("is_withheld", True)), fields=["id"], name="player_withheld"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                condition=models.Q(("fide_id__isnull", False)),
                fields=("fide_id",),
                name="player_fide_id_once",
                violation_error_message="Another player has this FIDE id.",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(("national_id", ""), _negated=True), name="player_has_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(condition=models.Q(("name", ""), _negated=True), name="player_has_name"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(condition=models.Q(("sex__in", ["", "F", "M"])), name="player_sex_known"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("birth_date", None),
                    models.Q(
                        (
                            "birth_year",
                            django.db.models.functions.comparison.Cast(
                                django.db.models.functions.text.Left(
                                    django.db.models.functions.comparison.Cast("birth_date", models.TextField()), 4
                                ),
                                models.IntegerField(),
                            ),
                        ),
                        ("birth_year__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="player_birth_year_fits_date",
                violation_error_message="The birth year is not that of the birth date.",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(("merged_into", models.F("id")), _negated=True), name="player_not_merged_into_self"
            ),
        ),
        migrations.AddConstraint(
            model_name="namesakes",
            constraint=models.UniqueConstraint(fields=("older", "newer"), name="namesakes_once"),
        ),
        migrations.AddConstraint(
            model_name="namesakes",
            constraint=models.CheckConstraint(
                condition=models.Q(("older__lt", models.F("newer"))), name="namesakes_in_order"
            ),
        ),
        migrations.AddIndex(
            model_name="namekey",
            index=models.Index(fields=["key", "player"], name="players_by_name_key"),
        ),
        migrations.AddIndex(
            model_name="membership",
            index=models.Index(fields=["club", "end", "start", "is_main", "player"], name="membership_by_club"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.CheckConstraint(
                condition=models.Q(("start", None), ("end", None), ("end__gt", models.F("start")), _connector="OR"),
                name="membership_ends_after_start",
                violation_error_message="A membership must end after it starts.",
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                condition=models.Q(("end", None), ("is_main", True)),
                fields=("player",),
                name="one_current_main_club",
                violation_error_message="A player has one main club at a time.",
            ),
        ),
        migrations.AddConstraint(
            model_name="rememberedchoice",
            constraint=models.UniqueConstraint(fields=("description", "player"), name="choice_remembered_once"),
        ),
        migrations.AddIndex(
            model_name="resemblance",
            index=models.Index(fields=["ground", "-newer", "-older"], name="likeliest_first"),
        ),
        migrations.AddIndex(
            model_name="resemblance",
            index=models.Index(fields=["mark"], name="resemblance_by_mark"),
        ),
    ]
