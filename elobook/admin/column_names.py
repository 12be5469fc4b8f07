"""What a preview calls the fields that a column may hold, and the encodings."""

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from tournaments.models import RATE_NAMES
from tournaments.rates import Rate

ENCODING_NAMES = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 (BOM)",
    "utf-16": "UTF-16",
    "cp1250": _("Central European (Windows-1250)"),
    "cp1251": _("Cyrillic (Windows-1251)"),
    "cp1252": _("Western European (Windows-1252)"),
    "cp1253": _("Greek (Windows-1253)"),
    "cp1254": _("Turkish (Windows-1254)"),
    "cp1257": _("Baltic (Windows-1257)"),
}
# Whose a field is, by its first word: white_rating, rapid_k.
_OWNERS = {
    "white": _("White"),
    "black": _("Black"),
    "opponent": _("Opponent"),
    **{rate.slug: RATE_NAMES[rate] for rate in Rate},
}
_FIELDS = {
    **_OWNERS,
    "id": _("national id"),
    "name": _("player's name"),
    "last_name": _("surname"),
    "first_name": _("first name"),
    "middle_name": _("middle name"),
    "sex": _("sex"),
    "birth_date": _("birth date"),
    "birth_year": _("birth year"),
    "federation": _("federation"),
    "club": _("club"),
    "club_code": _("club's code"),
    "club_since": _("in the club since"),
    "region": _("region"),
    "title": _("FIDE title"),
    "national_title": _("national title"),
    "national_title_from": _("national title held from"),
    "national_title_until": _("national title held until"),
    "licence_from": _("licensed from"),
    "licence_until": _("licensed until"),
    "fide_id": _("FIDE id"),
    "rating": _("rating"),
    "national_rating": _("national rating"),
    "k": "K",
    "games": _("games on this list"),
    "career_games": _("all rated games"),
    "inactive": _("is inactive"),
    "active": _("is active"),
    "tournament": _("tournament"),
    "section": _("section"),
    "start": _("first day"),
    "end": _("last day"),
    "rate": _("rate of play"),
    "time_control": _("time control"),
    "place": _("venue"),
    "organiser": _("organiser"),
    "weight": _("weight"),
    "round": _("round"),
    "board": _("board"),
    "date": _("date"),
    "result": _("result"),
    "other_score": _("Black's or the opponent's score"),
    "team": _("team"),
    "colour": _("player's colour"),
    "number": _("start number or rank"),
    "round_cells": _("a round of a crosstable"),
    "grid": _("an opponent in a grid"),
}


def column_name(field: str) -> str:
    if field in _FIELDS:
        return capfirst(str(_FIELDS[field]))
    owner, _underscore, own = field.partition("_")
    return f"{_OWNERS[owner]}: {_FIELDS[own]}"
