"""Opening ratings, house rules, published lists and live ratings. Months are month numbers."""

from dataclasses import replace
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ledger.triggers import Guard
from players.models import Player
from ratings import statistics_models  # noqa: F401  (Django finds them here)
from ratings.rules.editions import HIGHEST_K, HOUSE_DEFAULTS, Curve, KRow, Rules, Unit
from ratings.rules.months import EVERY_MONTH, NEVER, spell_month
from tournaments.limits import HIGHEST_RATING, LOWEST_RATING
from tournaments.models import RATE_NAMES, RATING_VALIDATORS

# The end of a revision range that is still open.
CURRENT = 2_000_000_000
# Archived lists are kept apart from the registry's own, in the series `rate + ARCHIVE`.
ARCHIVE = len(RATE_NAMES)

_NEXT_REVISION = "(SELECT COALESCE(MAX(id), 0) + 1 FROM ratings_revision)"
_SEALED = "A published edition cannot be changed. Issue a correction."


def _sealed(table: str, revision: str, same_row: str = "FALSE", may_update: str = "FALSE") -> list[Guard]:
    """Rows enter only as part of the next revision, and then stay."""
    replaces = f"EXISTS (SELECT 1 FROM {table} WHERE id = NEW.id) OR EXISTS (SELECT 1 FROM {table} WHERE {same_row})"
    return [
        Guard("INSERT", _SEALED, f"NEW.{revision} <> {_NEXT_REVISION}", replaces),
        Guard("UPDATE", _SEALED, f"({may_update}) IS NOT TRUE"),
        Guard("DELETE", _SEALED),
    ]


class OpeningRating(models.Model):
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="opening_ratings", db_index=False, verbose_name=_("player")
    )
    rate = models.SmallIntegerField(_("rate of play"), choices=RATE_NAMES)
    month = models.SmallIntegerField(_("list"))
    rating = models.SmallIntegerField(_("rating"), validators=RATING_VALIDATORS)
    k = models.SmallIntegerField(
        "K", null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(HIGHEST_K)]
    )
    career_games = models.PositiveIntegerField(_("rated games so far"), null=True, blank=True)
    inactive = models.BooleanField(_("inactive"), default=False)

    class Meta:
        verbose_name = _("opening rating")
        verbose_name_plural = _("opening ratings")
        indexes = [models.Index(fields=["month", "rate"], name="opening_by_month")]
        constraints = [
            models.UniqueConstraint(fields=["player", "rate", "month"], name="opening_rating_once"),
            models.CheckConstraint(condition=Q(rating__range=(LOWEST_RATING, HIGHEST_RATING)), name="opening_possible"),
        ]

    def __str__(self) -> str:
        return f"{self.player}, {spell_month(self.month)}: {self.rating}"


class FideRating(models.Model):
    """What FIDE's own list says of a player. No rating of the registry rests on it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="fide_rating")
    # The figures are a player's only while the player has this id.
    fide_id = models.PositiveBigIntegerField(_("FIDE id"))
    # The list on which a figure last changed.
    month = models.SmallIntegerField(_("list"))
    title = models.CharField(_("title"), max_length=3, blank=True)
    standard = models.SmallIntegerField(_("Standard"), null=True)
    rapid = models.SmallIntegerField(_("Rapid"), null=True)
    blitz = models.SmallIntegerField(_("Blitz"), null=True)

    class Meta:
        verbose_name = _("FIDE rating")
        verbose_name_plural = _("FIDE ratings")

    def __str__(self) -> str:
        return f"{self.fide_id}, {spell_month(self.month)}"


class FideHistory(models.Model):
    """A player's ratings on one of FIDE's lists. 0 is unrated, and null a rate of play that was not imported."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    fide_id = models.PositiveBigIntegerField()
    month = models.SmallIntegerField()
    standard = models.SmallIntegerField(null=True)
    rapid = models.SmallIntegerField(null=True)
    blitz = models.SmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "fide_id", "month"], name="one_fide_list_a_month")]

    def __str__(self) -> str:
        return f"{self.fide_id}, {spell_month(self.month)}"


def _rule(name: str, label: object, lowest: int, highest: int) -> "models.SmallIntegerField[int, int]":
    limits = [MinValueValidator(lowest), MaxValueValidator(highest)]
    return models.SmallIntegerField(label, default=getattr(HOUSE_DEFAULTS, name), validators=limits)  # type: ignore[arg-type]


def _every_month() -> list[int]:
    return list(EVERY_MONTH)


class HouseRules(models.Model):
    """The federation's own version of the rules. The fields are those of `Rules`."""

    UNITS = {
        Unit.START_LIST.value: _("with each list, from the ratings of an event's first day"),
        Unit.PREVIOUS_LIST.value: _("with each list, from the list before it"),
        Unit.EVENT.value: _("after each event"),
        Unit.GAME.value: _("after each game"),
    }
    CURVES = {Curve.TABLE.value: _("FIDE's table"), Curve.LOGISTIC.value: _("the logistic curve")}

    since = models.SmallIntegerField(_("first list"), unique=True)
    floor = _rule("floor", _("floor"), 1, 2000)
    k_new = _rule("k_new", _("K of a new player"), 1, HIGHEST_K)
    new_games = _rule("new_games", _("games until a player is no longer new"), 0, 1000)
    k_junior = _rule("k_junior", _("K of a junior"), 1, HIGHEST_K)
    junior_age = _rule("junior_age", _("last year of age as a junior"), 0, 30)
    junior_rating = _rule("junior_rating", _("rating that ends a junior's K"), 1, HIGHEST_RATING)
    k_normal = _rule("k_normal", _("usual K"), 1, HIGHEST_K)
    k_elite = _rule("k_elite", _("K of a top player"), 1, HIGHEST_K)
    elite_rating = _rule("elite_rating", _("rating that makes a top player"), 1, HIGHEST_RATING)
    gap_limit = _rule("gap_limit", _("limit of the rating difference"), 100, 2000)
    first_rating_games = _rule("first_rating_games", _("games for a first rating"), 1, 100)
    imaginary_rating = _rule("imaginary_rating", _("rating of the two imaginary opponents"), 1, 2400)
    starting_rating = _rule("starting_rating", _("starting rating of unrated players (0 for none)"), 0, 2400)
    unit = models.CharField(_("ratings move"), max_length=13, choices=UNITS, default=Unit.START_LIST.value)
    curve = models.CharField(_("expected score from"), max_length=8, choices=CURVES, default=Curve.TABLE.value)
    floor_holds = models.BooleanField(_("the floor holds"), default=False)
    k_table = models.JSONField(_("table of Ks"), default=list, blank=True)
    k_limit = _rule("k_limit", _("limit of K times games (0 for none)"), 0, 10_000)
    list_months = models.JSONField(_("months that have a list"), default=_every_month)
    closing_days = _rule("closing_days", _("days from an event's end to its list"), 1, 60)

    class Meta:
        verbose_name = _("house rules")
        verbose_name_plural = _("house rules")

    def __str__(self) -> str:
        return spell_month(self.since)

    def as_rules(self) -> Rules:
        settings = {name: getattr(self, name) for name in self.settings_of(HOUSE_DEFAULTS)}
        settings |= {"unit": Unit(self.unit), "curve": Curve(self.curve), "list_months": tuple(self.list_months)}
        settings["k_table"] = tuple(KRow(*row) for row in self.k_table)
        return replace(HOUSE_DEFAULTS, since=self.since, dated=self.since, **settings)

    @classmethod
    def settings_of(cls, rules: Rules) -> dict[str, Any]:
        """The values that would store these rules."""
        names = [field.name for field in cls._meta.fields if field.name not in ("id", "since")]
        settings = {name: getattr(rules, name) for name in names}
        settings |= {"unit": rules.unit.value, "curve": rules.curve.value, "list_months": list(rules.list_months)}
        return settings | {"k_table": [list(row) for row in rules.k_table]}


class Revision(models.Model):
    """One publication or correction. It is inserted last, which seals the rows that bear its number."""

    class Kind(models.TextChoices):
        PUBLICATION = "publication", _("publication")
        CORRECTION = "correction", _("correction")
        ARCHIVE = "archive", _("archive")

    id = models.IntegerField(primary_key=True)
    kind = models.CharField(max_length=11, choices=Kind)
    at = models.DateTimeField(default=timezone.now)
    who = models.CharField(max_length=150)
    # Public, and free text: an erasure may have to take a name out of it, so it alone can be updated.
    reason = models.TextField(blank=True)

    guards = [
        Guard("INSERT", _SEALED, "NEW.id > (SELECT COUNT(*) + 1 FROM ratings_revision)", f"NEW.id <> {_NEXT_REVISION}"),
        Guard("UPDATE", _SEALED, "(NEW.id, NEW.kind, NEW.at, NEW.who) <> (OLD.id, OLD.kind, OLD.at, OLD.who)"),
        Guard("DELETE", _SEALED),
    ]

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"


class Edition(models.Model):
    """One version of one list: the standings whose ranges hold its month and revision."""

    series = models.SmallIntegerField()
    month = models.SmallIntegerField()
    number = models.SmallIntegerField()
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="editions")
    rated_players = models.IntegerField()
    active_players = models.IntegerField()
    # Active players by rating, packed by `ratings.storage.histograms`. It gives ranks without counting.
    histogram = models.BinaryField()

    guards = _sealed(
        "ratings_edition", "revision_id", "series = NEW.series AND month = NEW.month AND number = NEW.number"
    )

    class Meta:
        verbose_name = _("list")
        verbose_name_plural = _("lists")
        constraints = [models.UniqueConstraint(fields=["series", "month", "number"], name="edition_once")]

    def __str__(self) -> str:
        return f"{RATE_NAMES[self.rate]} {spell_month(self.month)}/{self.number}"

    @property
    def rate(self) -> int:
        return self.series % ARCHIVE


FIGURES = (
    *("rating", "k", "k_reason", "inactive_from", "career", "highest", "pool_since", "outcome", "games"),
    *("previous", "base", "total", "lift", "pool_games", "pool_points", "pool_sum"),
)
_FROZEN = ("id", "player_id", "series", "month_from", "revision_from", *FIGURES, "calculation")
_ONLY_CLOSES = f"""
    ({", ".join(f"NEW.{name}" for name in _FROZEN)}) = ({", ".join(f"OLD.{name}" for name in _FROZEN)})
    AND OLD.revision_to = {CURRENT} AND (
        NEW.month_to = OLD.month_to AND NEW.revision_to = {_NEXT_REVISION}
        OR NEW.revision_to = {CURRENT} AND OLD.month_to = {NEVER} AND NEW.month_to > (
            SELECT COALESCE(MAX(month), 0) FROM ratings_edition WHERE series = OLD.series))
"""


class Standing(models.Model):
    """A player's figures on the lists [month_from, month_to), in the revisions [revision_from, revision_to).

    The figures are those of `ratings.rules.layouts.STANDING`; a rating of 0 is none.
    """

    player = models.ForeignKey(Player, models.PROTECT, related_name="standings", db_index=False)
    series = models.SmallIntegerField()
    month_from = models.SmallIntegerField()
    month_to = models.SmallIntegerField()
    revision_from = models.IntegerField()
    revision_to = models.IntegerField()
    rating = models.SmallIntegerField()
    k = models.SmallIntegerField()
    k_reason = models.SmallIntegerField()
    inactive_from = models.SmallIntegerField()
    career = models.IntegerField()
    highest = models.SmallIntegerField()
    pool_since = models.SmallIntegerField()
    outcome = models.SmallIntegerField()
    games = models.IntegerField()
    previous = models.SmallIntegerField()
    base = models.SmallIntegerField()
    total = models.IntegerField()
    lift = models.SmallIntegerField()
    pool_games = models.IntegerField()
    pool_points = models.IntegerField()
    pool_sum = models.IntegerField()
    calculation = models.BinaryField()

    guards = _sealed(
        "ratings_standing",
        "revision_from",
        "player_id = NEW.player_id AND series = NEW.series"
        " AND month_to = NEW.month_to AND revision_to = NEW.revision_to",
        may_update=_ONLY_CLOSES,
    )

    class Meta:
        indexes = [
            models.Index(fields=["series", "month_from"], name="standing_by_month"),
            models.Index(fields=["series", "month_to"], name="standing_by_end"),
            models.Index(
                fields=[
                    *("series", "-rating", "player"),
                    *("month_from", "month_to", "revision_from", "revision_to", "inactive_from"),
                ],
                name="standing_by_rating",
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["player", "series", "month_to", "revision_to"], name="standing_once"),
            models.CheckConstraint(condition=Q(month_from__lt=F("month_to")), name="standing_spans_a_month"),
        ]

    def __str__(self) -> str:
        return f"{self.player_id}, {spell_month(self.month_from)}: {self.rating}"


class Live(models.Model):
    """What the lists still to come would say of a player, if all that is entered were approved."""

    # Every publication and correction writes all the rows anew.
    id = models.BigAutoField(primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="live_ratings", db_index=False)
    rate = models.SmallIntegerField()
    rating = models.SmallIntegerField()
    k = models.SmallIntegerField()
    inactive_from = models.SmallIntegerField()
    # Over all the lists to come, against the last published one.
    games = models.IntegerField()
    previous = models.SmallIntegerField()
    # Each coming list's standing and lines, packed by `ratings.storage.packing`.
    calculation = models.BinaryField()

    class Meta:
        indexes = [
            models.Index(fields=["rate", "-rating", "player"], name="live_by_rating"),
            models.Index(fields=["rate", "previous"], name="live_by_previous"),
        ]
        constraints = [models.UniqueConstraint(fields=["player", "rate"], name="live_once")]

    def __str__(self) -> str:
        return f"{self.player_id}: {self.rating}"


class FormerLive(models.Model):
    """A `Live` row that has been replaced, kept for a while for those who are paging through the live list."""

    id = models.BigAutoField(primary_key=True)
    live_id = models.BigIntegerField()
    player_id = models.IntegerField()
    rate = models.SmallIntegerField()
    rating = models.SmallIntegerField()
    k = models.SmallIntegerField()
    inactive_from = models.SmallIntegerField()
    games = models.IntegerField()
    previous = models.SmallIntegerField()

    def __str__(self) -> str:
        return f"{self.player_id}: {self.rating}"


class Merge(models.Model):
    """A merge that stands, with what undoing it needs."""

    drop = models.OneToOneField(Player, models.PROTECT, related_name="merge")
    keep = models.ForeignKey(Player, models.PROTECT, related_name="merges")
    undo = models.JSONField(encoder=DjangoJSONEncoder)

    def __str__(self) -> str:
        return f"{self.drop_id} → {self.keep_id}"
