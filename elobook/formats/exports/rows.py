"""What every export is given."""

from dataclasses import dataclass


@dataclass
class ListRow:
    """There is no birth date, so none can leave. Only a pairing program's file has rows without a rating."""

    rank: int | None
    id: str
    name: str
    rating: int | None
    k: int | None
    games: int
    change: int | None
    inactive: bool
    sex: str | None
    birth_year: int | None
    federation: str | None
    title: str | None
    fide_id: int | None
    club: str | None
    club_id: int | None
    region: str | None
    place: int | None
    year_games: int
    year_change: int | None
    club_code: str | None
    national_title: str | None
    fide_rating: int | None
