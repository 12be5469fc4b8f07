"""The engine's reasons, in words for players."""

from enum import Enum

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from elobook.queries.rules_in_words import who_fits
from elobook.queries.values import Reason
from ratings.months import Month
from ratings.rules.editions import Rules, Unit
from ratings.rules.layouts import KReason, Outcome, Source, Verdict


class Unrated(Enum):
    """Why a game never reached the engine."""

    NOT_PLAYED_YET = gettext_noop("The game has not been played yet.")
    BYE = gettext_noop("A bye is not rated.")
    FORFEIT = gettext_noop("A forfeit is not rated: no move was played.")
    UNRATED_RESULT = gettext_noop("The result was reported as not to be rated.")
    WITHDRAWN = gettext_noop("The tournament was withdrawn, so none of its games is rated.")
    BEFORE_OPENING = gettext_noop("Played before the registry's opening list, whose ratings include it already.")
    NOT_RATED_YET = gettext_noop("The game is on no list yet.")


K_REASONS = {
    KReason.ELITE: gettext_noop("Has been rated %(elite_rating)s or more on a list."),
    KReason.JUNIOR: gettext_noop(
        "A junior, until the end of the year of turning %(junior_age)s, who has never been rated %(junior_rating)s."
    ),
    KReason.NEW: gettext_noop("New to the list: rated games so far are fewer than %(new_games)s."),
    KReason.NORMAL: gettext_noop("The usual K of an established player who has never been rated %(elite_rating)s."),
    KReason.FLAT: gettext_noop("Until October 2022 everyone had the same K in rapid and blitz."),
    KReason.SEED: gettext_noop("Played on a seed, having no rating yet."),
}
SOURCES = {
    Source.START_LIST: gettext_noop("From the list of %(list)s, in force on the event's first day."),
    Source.STANDARD_LIST: gettext_noop("A seed: the standard rating on the list of %(list)s."),
    Source.ADOPTED: gettext_noop("A seed: the rating that an officer adopted for this event."),
    Source.STARTING_RATING: gettext_noop("A seed: the federation's starting rating for unrated players."),
    Source.PREVIOUS_LIST: gettext_noop("From the list of %(previous)s, having been unrated when the event began."),
    Source.LIST_BEFORE: gettext_noop("From the list of %(previous)s, the last before this one."),
    Source.EARLIER_UNITS: gettext_noop("The rating after the player's earlier games on this list."),
}
VERDICTS = {
    Verdict.COUNTED: gettext_noop("The game counts."),
    Verdict.POOLED: gettext_noop("The game counts towards a first rating."),
    Verdict.OPPONENT_UNRATED: gettext_noop("The opponent had no rating to play on."),
    Verdict.GAP_TOO_WIDE: gettext_noop(
        "In rapid and blitz a game is not rated if the ratings differ by 600 or more and one is above 2600."
    ),
    Verdict.MATCH_WITH_UNRATED: gettext_noop("A match with an unrated player is not rated."),
    Verdict.MATCH_DECIDED: gettext_noop("The match was already decided."),
    Verdict.TIME_CONTROL: gettext_noop("The time control does not fit this rate of play for players of these ratings."),
    Verdict.NOT_ON_SEED: gettext_noop("The first rating comes from the games played on a seed, and this was not one."),
    Verdict.FIRST_EVENT_ZERO: gettext_noop("A first event without a point against a rated opponent is left out."),
    Verdict.GUEST: gettext_noop("A guest is on no list of this federation."),
    Verdict.OPENING_STANDS: gettext_noop("The player joined this list with an opening rating, which stands as given."),
}
OUTCOMES = {
    Outcome.CARRIED: gettext_noop("No game counted on this list."),
    Outcome.OPENING: gettext_noop("An opening rating, taken over from an earlier list."),
    Outcome.RATED: gettext_noop("The changes of all games are added up, rounded once, and added to the last rating."),
    Outcome.SEEDED: gettext_noop("The changes of all games are added up, rounded once, and added to the seed."),
    Outcome.POOLED: gettext_noop("The games are kept towards a first rating."),
    Outcome.FIRST_RATING: gettext_noop("A first rating, from the score and the opponents' average."),
    Outcome.UNDER_FLOOR: gettext_noop("The result is under the floor of %(floor)s, so the player becomes unrated."),
}
# Where ratings move after each event or game.
RUNNING_OUTCOMES = {
    Unit.EVENT: gettext_noop("Each event's changes are added up and rounded, and the next event starts from there."),
    Unit.GAME: gettext_noop("Each game's change is rounded, and the next game starts from there."),
}


def k_reason(stored: int, rules: Rules) -> Reason | None:
    if stored >= KReason.TABLE:
        who = who_fits(rules.k_table[stored - KReason.TABLE]) if len(rules.k_table) > 1 else _("everyone")
        return Reason(KReason.TABLE.name.lower(), _("By the federation's table of Ks: %(who)s.") % {"who": who})
    if not (reason := KReason(stored)):
        return None
    named = ("elite_rating", "junior_age", "junior_rating", "new_games")
    return Reason(reason.name.lower(), _(K_REASONS[reason]) % {name: getattr(rules, name) for name in named})


def source(stored: int, start_list: int, previous_list: int) -> Reason | None:
    if not (found := Source(stored)):
        return None
    lists = {"list": Month(start_list).name, "previous": Month(previous_list).name}
    return Reason(found.name.lower(), _(SOURCES[found]) % lists)


def verdict(stored: int) -> Reason:
    return Reason(Verdict(stored).name.lower(), _(VERDICTS[Verdict(stored)]))


def unrated(why: Unrated) -> Reason:
    return Reason(why.name.lower(), _(why.value))


def outcome(stored: int, rules: Rules) -> Reason:
    found, text = Outcome(stored), OUTCOMES[Outcome(stored)]
    if found in (Outcome.RATED, Outcome.SEEDED):
        text = RUNNING_OUTCOMES.get(rules.unit, text)
    return Reason(found.name.lower(), _(text) % {"floor": rules.floor})


def edition_of_rules(rules: Rules, event_month: int) -> Reason:
    if rules.is_house:
        code, text = f"house-{Month(rules.dated)}", _("The federation's own rules, in force from %(month)s.")
        return Reason(code, text % {"month": Month(rules.dated).name})
    if event_month < rules.dated:
        text = _("FIDE's rules of %(month)s, which the registry applies to earlier events too.")
    else:
        text = _("FIDE's rules of %(month)s.")
    return Reason(f"fide-{Month(rules.dated)}", text % {"month": Month(rules.dated).name})
