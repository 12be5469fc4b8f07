"""The calculator's answer. For a registered player it is what the list would give, with all that the registry holds."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from elobook.queries.calculator.trial_list import MAY_COUNT, HeldEvent, TrialList, trial_list
from elobook.queries.lines import coming_standings
from elobook.queries.moment import Moment
from elobook.queries.players import Playing
from elobook.queries.public_texts import public_texts
from elobook.queries.standings import read_spans
from elobook.queries.values import TournamentName
from players.models import Player
from ratings.calculator import answer
from ratings.calculator.calculating import calculate, find_target
from ratings.calculator.question import Game, Method, Question, check
from ratings.calculator.results import Results
from ratings.months import Month
from ratings.rules.arithmetic import after_change, weigh_k
from ratings.rules.editions import Rulebook, Unit
from ratings.rules.engine import MadeList
from ratings.rules.layouts import KCode, Outcome, Source, Verdict
from ratings.rules.months import month_of
from tournaments.rates import RATE_SLUGS, Rate, RateName


@dataclass
class OnList:
    """What the list adds to the games asked about, which stand in place of the stored games of `replaces`.

    `total` is the change in all of the list's `games`, which is rounded and added to `base`. `weight` is in percent.
    """

    base: int | None
    games: int
    total: float
    other_games: int
    other_tournaments: list[TournamentName]
    replaces: TournamentName | None
    weight: int
    weighted_k: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer(answer.Answer):
    """`month` is the list that would rate the games. With `on_list`, each new rating is the one on that list."""

    date: datetime.date
    rate: RateName
    month: Month
    on_list: OnList | None = None


def work_out(
    moment: Moment, rulebook: Rulebook, question: Question, player: Player | None, opponents: Sequence[Player | None]
) -> Answer:
    """Whoever is named, as the player or as a game's opponent, has their figures looked up. Raises BadQuestion."""
    check(question)
    month, trial = rulebook.calendar.first_list_for(question.date), None
    if player and not player.is_guest and moment.opening and month > moment.opening:
        trial = trial_list(moment, rulebook, question, player, opponents)
        month = trial.event.month
    listed = _listed(moment, rulebook, question, month, [one.pk for one in (player, *opponents) if one])
    met = {line.opponent: line.opponent_rating or None for line in trial.event.lines} if trial else {}

    def looked_up(game: Game, opponent: Player) -> Game:
        rating, k, is_seed = listed[opponent.pk]
        return Game(met.get(opponent.pk, rating), game.score, game.opponent_k or k, is_seed)

    games = [looked_up(game, one) if one else game for game, one in zip(question.games, opponents, strict=True)]
    question = replace(question, games=games)
    # A K or a method of one's own asks for what no list would do. Neither bears on a first rating.
    is_as_listed = question.method == Method.FIDE and not question.k
    if player and trial and (is_as_listed or not (listed[player.pk].rating or rulebook.at(month).starting_rating)):
        return _on_list(moment, question, trial)
    if player:
        rating, k, is_seed = listed[player.pk]
        question = replace(question, rating=rating, k=question.k or k, is_seed=is_seed)
    return _dated(calculate(question, rulebook), question, month)


def _listed(moment: Moment, rulebook: Rulebook, question: Question, month: int, keys: list[int]) -> dict[int, Playing]:
    """What each player would play on. A list that is not published yet is taken as it stands."""
    calendar, unit = rulebook.calendar, rulebook.at(month).unit
    if unit == Unit.START_LIST:
        source = max(calendar.list_in_force(month_of(question.date)), min(month - 1, moment.opening or 0))
    else:
        source = month if unit.is_running and not moment.is_published(month) else calendar.list_before(month)
    rates, last = {Rate.STANDARD, question.rate}, min(source, moment.published or 0)
    figures = {slot: (span.rating, span.k) for slot, [span] in read_spans(keys, rates, last, last).items()}
    if not moment.is_published(source):
        coming = coming_standings(keys, rates)
        figures |= {(key, rate): (one["rating"], one["k"]) for key, rate, one, _ in coming if one["month"] <= source}

    def playing(key: int) -> Playing:
        (rating, k), (seed, _k) = (figures.get((key, rate), (0, 0)) for rate in (question.rate, Rate.STANDARD))
        return Playing(rating, k) if rating else Playing(seed or None, None, bool(seed))

    return {key: playing(key) for key in keys}


def _dated(worked: answer.Answer, question: Question, month: int) -> Answer:
    figures = {field.name: getattr(worked, field.name) for field in fields(worked)}
    return Answer(**figures, date=question.date, rate=RATE_SLUGS[question.rate], month=Month(month))


def _on_list(moment: Moment, question: Question, trial: TrialList) -> Answer:
    """The steps are those of the games by themselves, and every rating that they lead to is the list's."""
    rules = trial.rulebook.at(trial.event.month)
    opponents = np.array([game.opponent_rating or rules.starting_rating for game in question.games], int)
    given = Results(list(question.games), counts=opponents > 0)
    made = trial.make(opponents * given.is_known, given.half_points[None])
    worked = _dated(_by_themselves(question, trial, made), question, trial.event.month)
    standing = trial.standings(made)[0]
    rating = int(standing["rating"])

    if worked.first_rating:
        verdicts = made.sides.verdict[trial.own_sides(made)].tolist()
        games = [
            replace(game, verdict=Verdict(verdicts[at])) if given.is_known[at] else game
            for at, game in enumerate(worked.games)
        ]
        pool = trial.pool(made)
        is_under_floor = bool(pool and pool.steps and pool.steps.rating < rules.floor)
        worked = replace(worked, games=games, first_rating=pool, new_rating=rating or None)
    else:
        is_under_floor = bool(standing["outcome"] == Outcome.UNDER_FLOOR)
        reached = rating or int(after_change(standing["base"], standing["total"]))
        worked = replace(worked, new_rating=worked.new_rating and (reached or worked.new_rating))

    counts = np.array([game.verdict in MAY_COUNT for game in worked.games], bool)
    scores = Results(list(question.games), counts).prospects
    ratings = trial.standings(trial.make(opponents * counts, scores))["rating"][: len(scores)].tolist()
    prospects = [replace(one, new_rating=new or None) for one, new in zip(worked.prospects, ratings, strict=True)]
    worked = replace(worked, prospects=prospects, is_under_floor=is_under_floor, on_list=_added(moment, trial, made))
    return replace(worked, target=find_target(question.target, worked))


def _by_themselves(question: Question, trial: TrialList, made: MadeList) -> answer.Answer:
    """On the rating and the K that the list gives the player in this event."""
    entries, own = made.sides.entries, made.sides.entry[trial.own_sides(made)]
    first, month = own[0], trial.event.month
    rating, k = int(entries.rating[first]), int(entries.k[first])
    if entries.source[first] in (Source.NONE, Source.STARTING_RATING):
        question = replace(question, rating=None)
    else:
        question = replace(question, rating=rating, is_seed=bool(entries.is_on_seed[first]))
    if not rating:
        return calculate(question, trial.rulebook)
    if trial.rulebook.at(month).unit == Unit.GAME:
        # K is chosen afresh for each game.
        past = next((standing for standing in reversed(trial.before) if standing["rate"] == trial.rate), {})
        career, highest = past.get("career", 0), past.get("highest") or None
        question = replace(question, career_games=career, highest_rating=highest, birth_year=trial.birth_year or None)
        return calculate(question, trial.rulebook)
    used = int(made.sides.results.limited_k[first]) or int(weigh_k(entries.k[first], entries.weight[first]))
    worked = calculate(replace(question, k=used), trial.rulebook)
    return replace(worked, full_k=k, k_reason=KCode(int(entries.k_reason[first])))


def _added(moment: Moment, trial: TrialList, made: MadeList) -> OnList:
    def name(event: HeldEvent) -> TournamentName:
        return TournamentName(event.tournament, public_texts(moment)(event.name))

    sides, own = made.sides, made.sides.entry[trial.own_sides(made)[0]]
    standing = trial.standings(made)[0]
    is_other = np.isin(sides.verdict[: sides.count], (Verdict.COUNTED, Verdict.POOLED))
    is_other[trial.own_sides(made)] = False
    others = [trial.events[place] for place in np.unique(sides.event[: sides.count][is_other])]
    return OnList(
        base=int(standing["base"]) or None,
        games=int(standing["games"]),
        total=int(standing["total"]) / 100,
        other_games=int(is_other.sum()),
        other_tournaments=list({event.tournament: name(event) for event in others}.values()),
        replaces=name(trial.event) if trial.event.lines else None,
        weight=int(sides.entries.weight[own]),
        weighted_k=int(weigh_k(sides.entries.k[own], sides.entries.weight[own])),
    )
