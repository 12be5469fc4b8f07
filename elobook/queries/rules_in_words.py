"""A version of the rules, said in sentences for players."""

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.months import name_months
from ratings.rules.arithmetic import MONTHS_IN_POOL
from ratings.rules.editions import OUT_OF_REACH, KRow, Rules, Unit
from ratings.rules.months import EVERY_MONTH


def who_fits(row: KRow) -> str:
    conditions = [
        row.from_rating and _("rated %(rating)s or more") % {"rating": row.from_rating},
        row.under_age and _("turns %(age)s or less this year") % {"age": row.under_age - 1},
        row.under_games and _("rated games so far: fewer than %(games)s") % {"games": row.under_games},
    ]
    return get_text_list([condition for condition in conditions if condition], _("and")) or _("everyone else")


def ks(rules: Rules) -> list[tuple[str, int]]:
    """Who has which K. The first line that fits applies."""
    if len(rules.k_table) == 1:
        return [(_("everyone"), rules.k_table[0].k)]
    if rules.k_table:
        return [(who_fits(row), row.k) for row in rules.k_table]
    junior = _("Turns %(age)s or less this year, and has never been rated %(rating)s")
    new = ngettext(
        "Has played fewer than %(count)s rated game", "Has played fewer than %(count)s rated games", rules.new_games
    )
    return [
        (_("Has ever been rated %(rating)s or more") % {"rating": rules.elite_rating}, rules.k_elite),
        (junior % {"age": rules.junior_age, "rating": rules.junior_rating}, rules.k_junior),
        (new % {"count": rules.new_games}, rules.k_new),
        (_("everyone else"), rules.k_normal),
    ]


def when_ratings_change(rules: Rules) -> list[str]:
    if rules.list_months == EVERY_MONTH:
        lists = _("A list comes out on the first of each month, for standard, rapid and blitz apart.")
    else:
        lists = _("A list comes out on the first day of these months, for standard, rapid and blitz apart: %(months)s.")
    closing = ngettext(
        "An event is rated on the first list dated %(count)s or more day after its last day.",
        "An event is rated on the first list dated %(count)s or more days after its last day.",
        rules.closing_days,
    )
    units = {
        Unit.START_LIST: _(
            "An event uses the ratings in force on its first day, and all the changes on one list are added up and "
            "rounded once."
        ),
        Unit.PREVIOUS_LIST: _(
            "All the games of a list use the ratings of the list before it, and their changes are added up and "
            "rounded once."
        ),
        Unit.EVENT: _(
            "Ratings move after each event: its changes are added up and rounded once, and the next event uses the "
            "new ratings. Events go in order of their last day, and a list shows the ratings after its last event."
        ),
        Unit.GAME: _(
            "Ratings move after each game: its change is rounded, and the next round uses the new ratings. Events go "
            "in order of their last day, and a list shows the ratings after its last game."
        ),
    }
    return [
        lists % {"months": name_months(rules.list_months)},
        closing % {"count": rules.closing_days},
        units[rules.unit],
    ]


def other_rules(rules: Rules) -> list[str]:
    sentences = [_first_rating(rules), _floor(rules), _expected_score(rules)]
    if rules.unlimited_from < OUT_OF_REACH:
        exempt = _("In standard, players rated %(rating)s or more have no such limit.")
        sentences[-1] += " " + exempt % {"rating": rules.unlimited_from}
    if rules.k_limit and rules.unit != Unit.GAME:
        limit = _("K times the games that are added up together may not exceed %(limit)s: beyond that, K is lowered.")
        sentences.append(limit % {"limit": rules.k_limit})
    if rules.is_house:
        sentences.append(_("An event may be given a weight, by which K is multiplied."))
    return [*sentences, _("A player with no games on the lists of twelve months is inactive, and keeps the rating.")]


def everything(rules: Rules) -> list[str]:
    return when_ratings_change(rules) + other_rules(rules)


def _first_rating(rules: Rules) -> str:
    if rules.starting_rating:
        starting = _("An unrated player plays on the federation’s starting rating of %(rating)s.")
        return starting % {"rating": rules.starting_rating}
    return ngettext(
        "A first rating takes %(count)s game against rated opponents, within %(months)s months.",
        "A first rating takes %(count)s games against rated opponents, within %(months)s months.",
        rules.first_rating_games,
    ) % {"count": rules.first_rating_games, "months": MONTHS_IN_POOL}


def _floor(rules: Rules) -> str:
    if rules.floor_holds:
        sentence = _("The lowest rating is %(floor)s. A rating that would fall under it stays on it.")
    else:
        sentence = _("The lowest rating is %(floor)s. A player who falls under it is unrated, and starts afresh.")
    return sentence % {"floor": rules.floor}


def _expected_score(rules: Rules) -> str:
    if rules.is_logistic:
        curve = _("The expected score is 1 ÷ (1 + 10^(−difference ÷ 400)), rounded to hundredths.")
    else:
        curve = _("The expected score is read from FIDE's table.")
    limit = _("A rating difference of more than %(limit)s counts as %(limit)s.") % {"limit": rules.gap_limit}
    return f"{curve} {limit}"
