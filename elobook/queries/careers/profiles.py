"""All that heads a player's page: ranks, peaks, K and why, title marks."""

import datetime
from dataclasses import dataclass

from elobook.queries import wording
from elobook.queries.careers.career import career_of
from elobook.queries.careers.pools import Pool, pool_after
from elobook.queries.moment import Moment
from elobook.queries.players import Figures, Particulars, cards_from, club_name
from elobook.queries.standings import holding
from elobook.queries.values import ClubName, Reason
from players.licences import keeps_licences, licensed_among
from players.models import Membership, Player, Sex
from ratings.models import ARCHIVE, CURRENT, Edition, FideHistory, FideRating
from ratings.months import Month
from ratings.rules.arithmetic import TITLE_MARKS, TITLES_WITH_NORMS
from ratings.rules.tables import Ints
from ratings.storage.histograms import ranks_by_rating, unpack_histogram
from tournaments.rates import RATE_SLUGS, Rate, RateName

# A title that is further off than this says nothing to a player.
WITHIN_REACH = 100


@dataclass
class FullFigures(Figures):
    """Rank, change and career are those of the list in force. `pool` is for a player with no live rating.

    With `has_seed`, such a player need not fill it, and plays on the standard or starting rating from the first game.
    """

    rate: RateName
    rank: int | None
    active_players: int | None
    change: int | None
    k_reason: Reason | None
    career_games: int
    peak: int | None
    peak_month: Month | None
    live_games: int
    pool: Pool | None
    has_seed: bool


@dataclass
class FullRatings:
    standard: FullFigures
    rapid: FullFigures
    blitz: FullFigures


@dataclass
class Affiliation:
    club: ClubName
    is_main: bool
    joined: datetime.date | None
    left: datetime.date | None


@dataclass
class TitleMark:
    """The rating that a title asks for, against FIDE's standard rating. Only FIDE awards titles.

    FIDE's lists do not give a career's games, so `games_to_go` is 0.
    """

    title: str
    mark: int
    is_reached: bool
    points_to_go: int
    games_to_go: int
    needs_norms: bool


@dataclass
class FideFigures:
    """From FIDE's own lists. `month` is the one on which a figure last changed."""

    month: Month | None
    title: str | None
    standard: int | None
    rapid: int | None
    blitz: int | None


@dataclass
class NationalTitle:
    name: str
    first_day: datetime.date | None
    last_day: datetime.date | None
    is_valid: bool


@dataclass
class Profile(Particulars):
    """`licensed` is of today. It is null for a guest, and in a registry that holds no licences."""

    licensed: bool | None
    awards: list[NationalTitle]
    ratings: FullRatings
    clubs: list[Affiliation]
    title_marks: list[TitleMark]
    fide: FideFigures | None


def profile(moment: Moment, player: Player) -> Profile:
    rulebook, current, career = moment.rulebook, moment.current, career_of(moment, player)
    stays = list(Membership.objects.filter(player=player).select_related("club"))
    held = [stay for stay in stays if (stay.start or moment.today) <= moment.today < (stay.end or datetime.date.max)]
    live = {(player.pk, rate.value): standing["rating"] for rate in Rate for standing in career.coming(rate)}
    clubs = {stay.player_id: stay.club for stay in held if stay.is_main}
    [card] = cards_from(moment, [player], career.spans, live, clubs)
    histograms = _histograms(current, [rate for rate in Rate if getattr(card.ratings, rate.slug).official])

    def in_full(rate: Rate) -> FullFigures:
        figures: Figures = getattr(card.ratings, rate.slug)
        slots = [(player.pk, rate.value), *((record, rate + ARCHIVE) for record in career.records)]
        spans = [span for slot in slots for span in career.spans.get(slot, ())]
        rated = [span for span in spans if span.rating and span.revision_to == CURRENT]
        peak = max(rated, key=lambda span: (span.rating, -span.month_from), default=None)
        official = holding(career.spans.get(slots[0], ()), current)
        published, to_come, active = career.published(rate), career.coming(rate), histograms.get(rate)
        standing = next((each for each in reversed(published) if each["month"] <= (current or 0)), {})
        last_month = max([moment.next_list, *(standing["month"] for standing in to_come)])
        rules, is_unrated = rulebook.at(last_month), not (figures.live or player.is_guest)
        return FullFigures(
            **vars(figures),
            rate=RATE_SLUGS[rate],
            rank=None if active is None or figures.inactive else int(ranks_by_rating(active)[figures.official]),
            active_players=None if active is None else int(active.sum()),
            change=official.change_on(current) if official and current else None,
            k_reason=wording.k_reason(standing.get("k_reason", 0) if official else 0, rulebook.at(current or 0)),
            career_games=standing.get("career", 0),
            peak=peak.rating if peak else None,
            peak_month=Month(peak.month_from) if peak else None,
            live_games=sum(standing["games"] for standing in to_come),
            pool=pool_after(published + to_come, last_month, rules) if is_unrated else None,
            has_seed=is_unrated and bool(rules.starting_rating or card.ratings.standard.live),
        )

    fide, needs_licence = _fide_figures(player), not player.is_guest and keeps_licences()
    return Profile(
        **vars(card) | {"ratings": FullRatings(*map(in_full, Rate))},
        clubs=_affiliations(stays),
        title_marks=_title_marks(player, fide),
        fide=fide,
        licensed=bool(licensed_among([player.pk], moment.today)) if needs_licence else None,
        awards=[
            NationalTitle(award.name, award.first_day, award.last_day, award.since <= moment.today <= award.until)
            for award in sorted(player.awards.all(), key=lambda award: (award.since, award.pk), reverse=True)
        ],
    )


def _histograms(month: int | None, rates: list[Rate]) -> dict[int, Ints]:
    """By rate of play, how many active players hold each rating in a list's newest edition."""
    editions = Edition.objects.filter(series__in=rates, month=month or 0).order_by("number")
    return {rate: unpack_histogram(packed) for rate, packed in editions.values_list("series", "histogram")}


def _affiliations(stays: list[Membership]) -> list[Affiliation]:
    newest_first = sorted(stays, key=lambda stay: (stay.end or datetime.date.max, stay.is_main), reverse=True)
    return [Affiliation(club_name(stay.club), stay.is_main, stay.start, stay.end) for stay in newest_first]


def _title_marks(player: Player, fide: FideFigures | None) -> list[TitleMark]:
    """Above the player's title: the highest mark that FIDE's rating has reached, and those within reach."""
    if not fide or not (rating := fide.standard):
        return []
    held = max(TITLE_MARKS.get(title or "", 0) for title in (player.title, fide.title))
    marks = {
        title: mark
        for title, mark in sorted(TITLE_MARKS.items(), key=lambda item: item[1])
        if mark > held and (player.sex == Sex.FEMALE or not title.startswith("W"))
    }
    reached = max((mark for mark in marks.values() if mark <= rating), default=0)
    return [
        TitleMark(title, mark, mark <= rating, max(mark - rating, 0), 0, title in TITLES_WITH_NORMS)
        for title, mark in marks.items()
        if reached <= mark <= rating + WITHIN_REACH
    ]


def _fide_figures(player: Player) -> FideFigures | None:
    """None for a withheld player, whom three ratings would identify on FIDE's site."""
    if player.is_withheld or not player.fide_id:
        return None
    if (stored := FideRating.objects.filter(player=player, fide_id=player.fide_id).first()) is None:
        return None
    return FideFigures(Month(stored.month), stored.title or None, stored.standard, stored.rapid, stored.blitz)


def fide_history(player: Player, rate: Rate) -> list[tuple[int, int | None]]:
    """The month and rating of each imported list, oldest first. As `_fide_figures`, none of a withheld player."""
    if player.is_withheld or not player.fide_id:
        return []
    lists = FideHistory.objects.filter(player=player, fide_id=player.fide_id).order_by("month")
    return [(month, rating or None) for month, rating in lists.values_list("month", rate.slug) if rating is not None]
