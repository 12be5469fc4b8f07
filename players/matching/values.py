"""What a report or list says of a person, and what matching makes of it."""

import datetime
from typing import Literal, NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from players.models import Player

IdKind = Literal["fide", "national"]


class Person(NamedTuple):
    name: str
    # A games sheet's cell may be an id or a name.
    name_may_be_id: bool = False
    national_id: str = ""
    # The FIDE column as written.
    fide_id: str = ""
    sex: str = ""
    federation: str = ""
    birth_year: int | None = None
    birth_date: datetime.date | None = None
    rating: int | None = None
    # The club or team.
    club: str = ""
    # Rows of one section are different people. One person may play in several sections.
    section: int = 0
    # The tournament's first day.
    plays_on: datetime.date | None = None


class Doubt(TextChoices):
    NAMESAKES = "namesakes", _("Several players have this name, and nothing tells them apart.")
    SAME_NAME = "same_name", _("A registered player has this name.")
    SIMILAR_NAME = "similar_name", _("The name is close to a registered player's, but not the same.")
    OTHER_BIRTH = "other_birth", _("The registry has another birth year or date for this player.")
    OTHER_ID = "other_id", _("The registry has another id for the player of this name.")
    OTHER_DETAILS = "other_details", _("The registry has another federation or sex for the player of this name.")
    OTHER_RATING = "other_rating", _("The player of this name has a very different rating.")
    GUEST = "guest", _("The player of this name is a guest, and nothing but the name points to them.")
    LEFT = "left", _("The player of this name had left before the tournament.")
    ID_OF_OTHER_NAME = "id_of_other_name", _("The id belongs to a player of another name.")
    IDS_DISAGREE = "ids_disagree", _("The national id and the FIDE id do not belong to the same player.")
    ERASED = "erased", _("The id belongs to a player who has been erased.")
    TWICE = "twice", _("Another row of this report seems to be the same player.")
    CHOSEN_BEFORE = "chosen_before", _("The first of these was chosen last time, but the report could mean another.")


class Match(NamedTuple):
    """Sure with a `player`, doubtful with a `doubt`, and otherwise unknown. Players are given by key."""

    player: int | None = None
    doubt: Doubt | None = None
    # The likeliest first.
    candidates: tuple[int, ...] = ()
    # The row's ids as they were understood, to register a new player with.
    national_id: str = ""
    fide_id: int | None = None
    # The record that has the row's id, where one has. It may have been merged into the player.
    holder: Player | None = None

    @property
    def is_sure(self) -> bool:
        return self.player is not None

    @property
    def is_doubtful(self) -> bool:
        return self.doubt is not None

    @property
    def is_unknown(self) -> bool:
        return self.player is None and self.doubt is None

    @property
    def reason(self) -> str:
        return str(self.doubt.label) if self.doubt else ""
