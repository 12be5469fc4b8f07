"""The page that explains the rules in force, with a worked example."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from elobook.pages.charts import Line, line_chart, percent
from elobook.pages.request import public_page
from elobook.pages.templatetags.figures import signed
from elobook.queries import rules_in_words, wording
from elobook.queries.moment import Moment
from ratings.calculator.calculating import calculate
from ratings.calculator.question import Game, Question
from ratings.rules.months import month_of

EXAMPLE_RATING, EXAMPLE_OPPONENT = 1800, 1600


@public_page
def rules(request: HttpRequest, moment: Moment) -> HttpResponse:
    rulebook, month = moment.rulebook, month_of(moment.today)
    example = calculate(Question(EXAMPLE_RATING, [Game(EXAMPLE_OPPONENT)], moment.today), rulebook)
    limit = example.rules.gap_limit
    curve = [(row.difference, row.expected) for row in example.table if abs(row.difference) <= limit + 200]
    context = {
        "ks": rules_in_words.ks(example.rules),
        "when": rules_in_words.when_ratings_change(example.rules),
        "others": rules_in_words.other_rules(example.rules),
        "coming": [
            (rules.dated, rules_in_words.ks(rules), rules_in_words.everything(rules))
            for rules in rulebook.versions
            if rules.is_house and rules.since > month
        ],
        "edition": wording.edition_of_rules(example.rules, month),
        "example": example,
        "game": example.games[0],
        "chart": line_chart(
            [Line(_("Expected score"), curve)],
            label=_("The expected score rises with your lead in rating, and is 50% between equals."),
            x_ticks=[(lead, signed(lead)) for lead in range(-800, 801, 200)],
            x_format=signed,
            y_format=percent,
            y_includes=[0, 1],
        ),
    }
    return render(request, "pages/rules.html", context)
