import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Award",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("first_day", models.DateField(blank=True, null=True, verbose_name="first day")),
                ("last_day", models.DateField(blank=True, null=True, verbose_name="last day")),
                ("name", models.CharField(max_length=40, verbose_name="national title")),
            ],
            options={
                "verbose_name": "national title",
                "verbose_name_plural": "national titles",
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Federation",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(blank=True, max_length=120, verbose_name="name")),
                (
                    "code",
                    models.CharField(
                        blank=True,
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z]{3}\\Z", "Give FIDE's three capital letters, such as NOR."
                            )
                        ],
                        verbose_name="code",
                    ),
                ),
                ("time_zone", models.CharField(blank=True, max_length=64, verbose_name="time zone")),
            ],
            options={
                "verbose_name": "federation",
            },
        ),
        migrations.CreateModel(
            name="Licence",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("first_day", models.DateField(blank=True, null=True, verbose_name="first day")),
                ("last_day", models.DateField(blank=True, null=True, verbose_name="last day")),
            ],
            options={
                "verbose_name": "licence",
                "verbose_name_plural": "licences",
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField(verbose_name="text")),
                ("is_theirs", models.BooleanField(verbose_name="about this player")),
            ],
        ),
        migrations.CreateModel(
            name="Ranking",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("slug", models.SlugField(allow_unicode=True, max_length=80, unique=True, verbose_name="address")),
                ("rate", models.CharField(max_length=8, verbose_name="rate of play")),
                ("filters", models.JSONField(default=dict, verbose_name="filters")),
                (
                    "home_position",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="position on the home page"),
                ),
            ],
            options={
                "verbose_name": "ranking",
                "verbose_name_plural": "rankings",
            },
        ),
        migrations.AddField(
            model_name="club",
            name="code",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="The federation's own number for the club.",
                max_length=20,
                verbose_name="code",
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                models.Func("national_id", template="LTRIM(UPPER(%(expressions)s), '0')"), name="player_by_plain_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="club",
            constraint=models.UniqueConstraint(
                condition=models.Q(("code", ""), _negated=True), fields=("code",), name="club_code_once"
            ),
        ),
        migrations.AddField(
            model_name="award",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="awards",
                to="players.player",
                verbose_name="player",
            ),
        ),
        migrations.AddField(
            model_name="licence",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="licences",
                to="players.player",
                verbose_name="player",
            ),
        ),
        migrations.AddField(
            model_name="mention",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="mentions",
                to="players.player",
                verbose_name="player",
            ),
        ),
        migrations.AddConstraint(
            model_name="award",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("first_day", None), ("last_day", None), ("last_day__gte", models.F("first_day")), _connector="OR"
                ),
                name="award_days_in_order",
            ),
        ),
        migrations.AddConstraint(
            model_name="licence",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("first_day", None), ("last_day", None), ("last_day__gte", models.F("first_day")), _connector="OR"
                ),
                name="licence_days_in_order",
            ),
        ),
    ]
