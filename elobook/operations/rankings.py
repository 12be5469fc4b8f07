"""Saving a ranking under a name."""

from itertools import count

from anyascii import anyascii
from django.utils.text import slugify
from django.utils.translation import gettext as _

from elobook.queries.lists.filters import Filters
from elobook.queries.values import Unknown
from ledger import audit
from ledger.audit import Actor
from ledger.writing import Refused, writing
from players.models import Ranking
from tournaments.validation import require_officer

LONGEST_SLUG = 70


def save_ranking(ranking: Ranking, by: Actor) -> None:
    """The address comes from the first name, and stays through every change."""
    require_officer(by)
    with writing():
        try:
            Filters.among(ranking.filters).check()
        except Unknown as fault:
            raise Refused(str(fault)) from None
        others = dict(Ranking.objects.exclude(pk=ranking.pk).values_list("slug", "name"))
        if ranking.name.casefold() in map(str.casefold, others.values()):
            raise Refused(_("There is a ranking called %(name)s already.") % {"name": ranking.name})
        if not ranking.slug:
            stem = slugify(anyascii(ranking.name))[:LONGEST_SLUG] or "ranking"
            slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
            ranking.slug = next(slug for slug in slugs if slug not in others)
        audit.save(by, "change" if ranking.pk else "add", ranking)


def delete_ranking(ranking: Ranking, by: Actor) -> None:
    require_officer(by)
    with writing():
        audit.delete(by, "delete", ranking)
