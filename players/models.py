"""Players, their clubs, licences and awards, and the federation that they make up."""

import datetime

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Cast, Left
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from ledger.prefixes import BytewiseText
from players.ids import given_id

TITLES = ("GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM")
EARLIEST_BIRTH_YEAR, LATEST_BIRTH_YEAR = 1800, 2200
FEDERATION_CODE = RegexValidator(r"^[A-Z]{3}\Z", _("Give FIDE's three capital letters, such as NOR."))
# Django's ExtractYear is a Python function on SQLite, which would shut other programs out of the file.
_YEAR_OF_BIRTH_DATE = Cast(Left(Cast("birth_date", models.TextField()), 4), models.IntegerField())
# `ids.plain_id`, in the database.
PLAIN_ID = models.Func("national_id", template="LTRIM(UPPER(%(expressions)s), '0')")


class Sex(models.TextChoices):
    FEMALE = "F", _("female")
    MALE = "M", _("male")


class Player(models.Model):
    national_id = models.CharField(
        _("id"),
        max_length=32,
        unique=True,
        blank=True,
        help_text=_("The federation's own id. Leave it empty and the registry gives one. It never changes."),
    )
    name = models.CharField(_("name"), max_length=120, help_text=_("Surname first: Anker, Rolf"))
    sex = models.CharField(_("sex"), max_length=1, choices=Sex, blank=True)
    birth_year = models.SmallIntegerField(
        _("birth year"),
        null=True,
        blank=True,
        validators=[MinValueValidator(EARLIEST_BIRTH_YEAR), MaxValueValidator(LATEST_BIRTH_YEAR)],
    )
    birth_date = models.DateField(_("birth date"), null=True, blank=True, help_text=_("Never shown in public."))
    federation = models.CharField(_("federation"), max_length=3, blank=True, validators=[FEDERATION_CODE])
    title = models.CharField(_("title"), max_length=3, choices=[(title, title) for title in TITLES], blank=True)
    fide_id = models.PositiveBigIntegerField(_("FIDE id"), null=True, blank=True)
    left_on = models.DateField(
        _("leaving date"),
        null=True,
        blank=True,
        help_text=_("For one who has died or moved away: inactive on every later list."),
    )
    is_guest = models.BooleanField(
        _("guest"), default=False, help_text=_("Of another federation: plays on an adopted rating and is on no list.")
    )
    is_withheld = models.BooleanField(
        _("name withheld"), default=False, help_text=_("The name leaves public pages, search, the API and exports.")
    )
    is_erased = models.BooleanField(_("erased"), default=False, editable=False)
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, editable=False, related_name="merged_records", verbose_name=_("merged into")
    )

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(PLAIN_ID, name="player_by_plain_id"),
            models.Index(fields=["birth_year", "sex"], name="player_by_birth_year"),
            models.Index(fields=["birth_date"], name="player_by_birth_date"),
            models.Index(fields=["id"], condition=Q(is_guest=True), name="guest_players"),
            models.Index(fields=["id"], condition=Q(is_withheld=True, is_erased=False), name="player_withheld"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["fide_id"],
                condition=Q(fide_id__isnull=False),
                name="player_fide_id_once",
                violation_error_message=_("Another player has this FIDE id."),
            ),
            models.CheckConstraint(condition=~Q(national_id=""), name="player_has_id"),
            models.CheckConstraint(condition=~Q(name=""), name="player_has_name"),
            models.CheckConstraint(condition=Q(sex__in=["", *Sex.values]), name="player_sex_known"),
            models.CheckConstraint(
                condition=Q(birth_date=None) | Q(birth_year__isnull=False, birth_year=_YEAR_OF_BIRTH_DATE),
                name="player_birth_year_fits_date",
                violation_error_message=_("The birth year is not that of the birth date."),
            ),
            models.CheckConstraint(condition=~Q(merged_into=F("id")), name="player_not_merged_into_self"),
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.national_id})"

    @classmethod
    def highest_key(cls) -> int:
        return cls.objects.aggregate(key=models.Max("pk"))["key"] or 0

    @property
    def kept(self) -> "Player":
        """The record that stands for this one today: another, if it was merged."""
        return self.merged_into or self

    @property
    def has_given_id(self) -> bool:
        """Whether the id is the registry's, for want of one of the federation's."""
        return self.national_id.startswith(given_id(self.pk))

    @property
    def public_name(self) -> str:
        return gettext("Name withheld") if self.is_withheld else self.name


class Club(models.Model):
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=120, unique=True)
    region = models.CharField(_("region"), max_length=80, blank=True, db_index=True)
    code = models.CharField(
        _("code"),
        max_length=20,
        blank=True,
        default="",
        db_default="",
        help_text=_("The federation's own number for the club."),
    )

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["code"], condition=~Q(code=""), name="club_code_once")]

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    """A player belongs to a club from `start` up to, but not on, `end`. An empty bound is open."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships", verbose_name=_("player"))
    club = models.ForeignKey(Club, models.PROTECT, related_name="memberships", db_index=False, verbose_name=_("club"))
    start = models.DateField(_("joined"), null=True, blank=True)
    end = models.DateField(_("left"), null=True, blank=True)
    is_main = models.BooleanField(_("main club"), default=True)

    class Meta:
        verbose_name = _("membership")
        verbose_name_plural = _("memberships")
        indexes = [models.Index(fields=["club", "end", "start", "is_main", "player"], name="membership_by_club")]
        constraints = [
            models.CheckConstraint(
                condition=Q(start=None) | Q(end=None) | Q(end__gt=F("start")),
                name="membership_ends_after_start",
                violation_error_message=_("A membership must end after it starts."),
            ),
            models.UniqueConstraint(
                fields=["player"],
                condition=Q(is_main=True, end=None),
                name="one_current_main_club",
                violation_error_message=_("A player has one main club at a time."),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player}, {self.club}"


class Dated(models.Model):
    """What a player holds from `first_day` up to and on `last_day`. An empty bound is open."""

    first_day = models.DateField(_("first day"), null=True, blank=True)
    last_day = models.DateField(_("last day"), null=True, blank=True)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=Q(first_day=None) | Q(last_day=None) | Q(last_day__gte=F("first_day")),
                name="%(class)s_days_in_order",
            )
        ]

    @property
    def since(self) -> datetime.date:
        return self.first_day or datetime.date.min

    @property
    def until(self) -> datetime.date:
        return self.last_day or datetime.date.max


class Licence(Dated):
    """The right to play, which a player pays for. No rating rests on it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="licences", verbose_name=_("player"))

    class Meta(Dated.Meta):
        verbose_name = _("licence")
        verbose_name_plural = _("licences")

    def __str__(self) -> str:
        return f"{self.first_day or '…'} – {self.last_day or '…'}"


class Award(Dated):
    """A national title or category."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="awards", verbose_name=_("player"))
    name = models.CharField(_("national title"), max_length=40)

    class Meta(Dated.Meta):
        verbose_name = _("national title")
        verbose_name_plural = _("national titles")

    def __str__(self) -> str:
        return self.name


class Federation(models.Model):
    """The one row with what an officer has set. Read it through `players.federation`."""

    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=120, blank=True)
    code = models.CharField(_("code"), max_length=3, blank=True, validators=[FEDERATION_CODE])
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)

    class Meta:
        verbose_name = _("federation")

    def __str__(self) -> str:
        return self.name


class Ranking(models.Model):
    """A list's filters, saved under a name."""

    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=80)
    slug = models.SlugField(_("address"), max_length=80, unique=True, allow_unicode=True)
    rate = models.CharField(_("rate of play"), max_length=8)
    # By the names that the API gives them.
    filters = models.JSONField(_("filters"), default=dict)
    home_position = models.PositiveSmallIntegerField(_("position on the home page"), null=True, blank=True)

    class Meta:
        verbose_name = _("ranking")
        verbose_name_plural = _("rankings")

    def __str__(self) -> str:
        return self.name


class FormerName(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names", verbose_name=_("player"))
    name = models.CharField(_("name"), max_length=120)

    class Meta:
        verbose_name = _("former name")
        verbose_name_plural = _("former names")

    def __str__(self) -> str:
        return self.name


class Mention(models.Model):
    """Whether a public text speaks of a withheld player, where its words alone do not settle that."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mentions", verbose_name=_("player"))
    text = models.TextField(_("text"))
    is_theirs = models.BooleanField(_("about this player"))

    def __str__(self) -> str:
        return self.text


class NameKey(models.Model):
    """The name index: a present or former name's words by their sound, in one of several orders."""

    key = BytewiseText()
    # Derived rows, written by the hundred thousand, where checking the key would triple the time.
    player = models.ForeignKey(Player, models.CASCADE, db_constraint=False, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["key", "player"], name="players_by_name_key")]

    def __str__(self) -> str:
        return self.key


class RememberedChoice(models.Model):
    """The player whom an officer picked for a report's row."""

    # A digest of all that the row said about the person.
    description = models.CharField(max_length=32)
    player = models.ForeignKey(Player, models.CASCADE, related_name="remembered_choices")
    # The officer cannot have ruled out anyone registered after the player with this key.
    newest_player = models.IntegerField()
    # As the row spelt it, so that withholding and erasing know this spelling too.
    name = models.CharField(max_length=120, blank=True, db_default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["description", "player"], name="choice_remembered_once")]

    def __str__(self) -> str:
        return f"{self.description}: {self.player_id}"


class Ground(models.IntegerChoices):
    BIRTH_DATE = 0, _("Alike in name, and born on the same day")
    BIRTH_YEAR = 1, _("Alike in name, and born in the same year")
    NAME = 2, _("Alike in name, and a birth year is missing")


class Resemblance(models.Model):
    """Two records that may be one person's. Derived, by `players.duplicates`."""

    older = models.ForeignKey(Player, models.CASCADE, related_name="+")
    newer = models.ForeignKey(Player, models.CASCADE, related_name="+")
    ground = models.SmallIntegerField(choices=Ground)
    # What the two share: a birthday, or the sounds of two words.
    mark = BytewiseText()

    class Meta:
        indexes = [
            models.Index(fields=["ground", "-newer", "-older"], name="likeliest_first"),
            models.Index(fields=["mark"], name="resemblance_by_mark"),
        ]

    def __str__(self) -> str:
        return f"{self.older_id} ~ {self.newer_id}"


class Namesakes(models.Model):
    """An officer's word that two records are two people's."""

    older = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    newer = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["older", "newer"], name="namesakes_once"),
            models.CheckConstraint(condition=Q(older__lt=F("newer")), name="namesakes_in_order"),
        ]

    def __str__(self) -> str:
        return f"{self.older_id} ≠ {self.newer_id}"
