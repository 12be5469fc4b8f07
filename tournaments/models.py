"""Tournaments, who entered them, and their games."""

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from players.models import Player
from tournaments.limits import HIGHEST_RATING, LOWEST_RATING, MAX_ROUNDS, MAX_WEIGHT
from tournaments.rates import Rate
from tournaments.results import Result
from tournaments.submissions import KnownHeader, Submission, SubmittedFile  # noqa: F401  (Django finds them here)

RATE_NAMES = {Rate.STANDARD.value: _("Standard"), Rate.RAPID.value: _("Rapid"), Rate.BLITZ.value: _("Blitz")}
RATING_VALIDATORS = [MinValueValidator(LOWEST_RATING), MaxValueValidator(HIGHEST_RATING)]


class Status(models.TextChoices):
    IN_PROGRESS = "open", _("in progress")
    SUBMITTED = "submitted", _("waiting for approval")
    SENT_BACK = "sent back", _("sent back")
    APPROVED = "approved", pgettext_lazy("tournament", "approved")
    WITHDRAWN = "withdrawn", _("withdrawn")


class Tournament(models.Model):
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=200)
    place = models.CharField(pgettext_lazy("tournament", "place"), max_length=200, blank=True)
    start = models.DateField(_("first day"))
    end = models.DateField(_("last day"))
    rate = models.SmallIntegerField(_("rate of play"), choices=RATE_NAMES, default=Rate.STANDARD.value)
    time_control = models.CharField(_("time control"), max_length=200, blank=True)
    minutes = models.PositiveSmallIntegerField(
        _("minutes for 60 moves"),
        null=True,
        blank=True,
        help_text=_(
            "Base minutes plus increment seconds: 120 for 90+30. "
            "If given, games too fast for their players do not count."
        ),
    )
    short_standard = models.BooleanField(
        _("approved for standard at 45+30"), default=False, help_text=_("Possible for single events from 2026.")
    )
    scheduled_games = models.PositiveSmallIntegerField(
        _("scheduled games of a match"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_(
            "For a match of two players: games after it is decided are not rated. Leave it empty to waive that."
        ),
    )
    weight = models.PositiveSmallIntegerField(
        _("weight in percent"),
        default=100,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_WEIGHT)],
        help_text=_("K is multiplied by this: 150 makes every change half as large again. Only under house rules."),
    )
    is_abroad = models.BooleanField(
        _("played abroad"), default=False, help_text=_("Holds only the games of the federation's own players.")
    )
    arbiter = models.CharField(_("chief arbiter"), max_length=200, blank=True)
    deputies = models.CharField(
        _("deputy arbiters"), max_length=1000, blank=True, help_text=_("Put a semicolon between two names.")
    )
    organiser = models.CharField(_("organiser"), max_length=200, blank=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="tournaments",
        verbose_name=_("arbiter's account"),
    )
    status = models.CharField(_("status"), max_length=9, choices=Status, default=Status.IN_PROGRESS, editable=False)
    note = models.TextField(_("officer's note"), blank=True, editable=False)
    # The festival's first section, on every section that was uploaded with it, that one included.
    festival = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="sections")
    # Tournaments of one day are rated in order of this, then as stored. Those of release 0.1.0, which went by their
    # names, have that order in numbers under 0.
    sequence = models.IntegerField(default=0, editable=False)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        indexes = [
            models.Index(fields=["start", "id"], name="tournament_by_start"),
            models.Index(fields=["end", "id"], name="tournament_by_end"),
            models.Index(fields=["status", "end"], name="tournament_by_status"),
            models.Index(fields=["status", "start", "id"], name="tournament_by_status_start"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(end__gte=F("start")),
                name="tournament_ends_after_start",
                violation_error_message=_("The last day cannot be before the first day."),
            ),
            models.CheckConstraint(condition=~Q(name=""), name="tournament_has_name"),
            models.CheckConstraint(condition=Q(rate__in=list(RATE_NAMES)), name="tournament_rate_known"),
            models.CheckConstraint(condition=Q(status__in=Status.values), name="tournament_status_known"),
        ]

    def __str__(self) -> str:
        return self.name


class Entry(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries", verbose_name=_("player"))
    number = models.PositiveIntegerField(_("start number"))
    # The team that a new game is played for, unless the game names another. Tables go by the games.
    team = models.CharField(_("team"), max_length=120, blank=True)
    # As the report gave them, to be sent on to FIDE. No rating here rests on them.
    fide_id = models.PositiveBigIntegerField(_("FIDE id"), null=True, blank=True)
    fide_rating = models.SmallIntegerField(_("FIDE rating"), null=True, blank=True, validators=RATING_VALIDATORS)
    adopted_rating = models.SmallIntegerField(
        _("adopted rating"),
        null=True,
        blank=True,
        validators=RATING_VALIDATORS,
        help_text=_("Used only if the player has no rating on the start list."),
    )

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        indexes = [
            models.Index(
                fields=["tournament", "player", "adopted_rating"],
                name="entry_adopted",
                condition=Q(adopted_rating__isnull=False),
            )
        ]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="entry_once"),
            models.CheckConstraint(
                condition=Q(adopted_rating=None) | Q(adopted_rating__range=(LOWEST_RATING, HIGHEST_RATING)),
                name="entry_rating_possible",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number}. {self.player}"


class Event(models.Model):
    """Results that are approved and rated together: a whole tournament, or one month of a long one."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="events")
    # The month number in which its games were played, or 0 for the tournament as a whole.
    part = models.SmallIntegerField()
    first_day = models.DateField()
    last_day = models.DateField()
    # The list that rates it, or would if it were approved now. The opening list and earlier ones rate nothing.
    month = models.SmallIntegerField(db_index=True)
    is_approved = models.BooleanField(default=False)
    is_match = models.BooleanField(default=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(last_day__gte=F("first_day")), name="event_ends_after_start")]

    def __str__(self) -> str:
        return f"{self.tournament}, {self.first_day} – {self.last_day}"


class Game(models.Model):
    """A bye has no Black. A game still to be played has no result, and only a result belongs to an event."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="games", db_index=False)
    event = models.ForeignKey(Event, models.RESTRICT, null=True, editable=False, related_name="games")
    round = models.PositiveSmallIntegerField(_("round"), null=True, blank=True)
    date = models.DateField(_("date"), null=True, blank=True)
    white = models.ForeignKey(
        Player, models.PROTECT, related_name="white_games", db_index=False, verbose_name=_("White")
    )
    black = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="black_games",
        db_index=False,
        verbose_name=_("Black"),
    )
    result = models.SmallIntegerField(
        _("result"), null=True, blank=True, choices=[(result.value, result.spelling) for result in Result]
    )
    # In a match of two teams. A board that one team left empty is the other's bye, and names both.
    board = models.PositiveSmallIntegerField(_("board"), null=True, blank=True)
    white_team = models.CharField(_("White's team"), max_length=120, blank=True, db_default="", default="")
    black_team = models.CharField(_("Black's team"), max_length=120, blank=True, db_default="", default="")
    # False where the report did not say who had White, so that the two players stand in either order.
    colours_known = models.BooleanField(_("colours are known"), db_default=True, default=True)

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [
            models.Index(fields=["white", "event"], name="game_by_white"),
            models.Index(fields=["black", "event"], name="game_by_black"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "white"], name="game_white_once_a_round"),
            models.CheckConstraint(condition=~Q(white=F("black")), name="game_not_against_oneself"),
            models.CheckConstraint(
                condition=Q(round=None) | Q(round__range=(1, MAX_ROUNDS)), name="game_round_possible"
            ),
            models.CheckConstraint(
                condition=Q(black__isnull=False, result=None)
                | Q(black__isnull=False, result__in=[one.value for one in Result if not one.is_bye])
                | Q(black=None, result__isnull=False, result__in=[one.value for one in Result if one.is_bye]),
                name="game_result_fits_players",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.white} – {self.black}" if self.black_id else str(self.white)


class KeptApart(models.Model):
    """An officer's word that so many like games, of two tournaments or within one, are different games."""

    one = models.ForeignKey(Tournament, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    games = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["one", "other"], name="kept_apart_once")]

    def __str__(self) -> str:
        return f"{self.one} – {self.other}"
