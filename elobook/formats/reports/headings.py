"""The headings that people give the columns of a report's table. Case, spaces and punctuation do not count."""

_OF_THE_GAME = {
    "tournament": [
        "tournament name",
        "event",
        "event name",
        "competition",
        "турнир",
        "название турнира",
        "соревнование",
    ],
    "section": ["секция"],
    "start": ["start date", "first day", "begin", "from", "date from", "начало", "дата начала"],
    "end": ["end date", "last day", "finish", "to", "date to", "конец", "окончание", "дата окончания"],
    "rate": ["rate of play", "rating type", "вид", "вид игры", "дисциплина"],
    "time_control": ["контроль", "контроль времени"],
    "place": ["location", "city", "site", "venue", "место проведения", "город", "место"],
    "round": [
        "rd",
        "rnd",
        "runde",
        "ronde",
        "ronda",
        "round no",
        "round number",
        "тур",
        "№ тура",
        "номер тура",
        "раунд",
    ],
    "board": ["bo", "bd", "board no", "board number", "доска", "№ доски"],
    "organiser": ["organizer", "organised by", "organized by", "организатор"],
    "weight": ["вес", "вес турнира"],
    "date": ["game date", "datum", "data", "fecha", "date played", "played", "дата", "дата партии"],
    "result": [
        *("res", "outcome", "score", "результат", "рез", "счёт", "итог", "ergebnis", "résultat", "resultado"),
        *("uitslag", "risultato", "resultat", "wynik", "výsledek", "eredmény", "sonuç", "tulos"),
        *("winner", "победитель"),
    ],
}
_OF_A_PLAYER = {
    "": ["name", "player", "player name", "фио", "имя", "игрок", "участник"],
    "id": ["id", "national id", "player id", "loc id", "код"],
    "fide_id": ["fide id", "id fide", "fide", "fide no", "код фиде", "id фиде"],
    "rating": ["rating", "rtg", "elo", "rtgi", "eloi", "fide rating", "fide elo", "рейтинг", "рейт"],
    "national_rating": ["national rating", "rtgn", "nrtg", "elon"],
    "federation": ["federation", "fed", "country", "федерация", "фед", "страна"],
    "title": ["title", "звание"],
    "team": ["team", "команда"],
}
_SIDES = {
    "white": [
        *("white", "белые", "белых", "белыми", "weiß", "weiss", "blancs", "blancas", "brancas", "bianco", "wit"),
        *("białe", "bílý", "világos", "beyaz", "vit", "hvit", "hvid", "valkea"),
    ],
    "black": [
        *("black", "чёрные", "чёрных", "чёрными", "schwarz", "noirs", "negras", "pretas", "nero", "zwart"),
        *("czarne", "černý", "sötét", "siyah", "svart", "sort", "musta"),
    ],
    # Beside `name`, where the sheet does not say who had White.
    "opponent": ["opponent", "opponent's", "player 2", "away", "соперник", "соперника", "gegner"],
}


def field_of(side: str, particular: str = "") -> str:
    """Such as white_rating. A row's own player has the side `name`, and plain fields such as rating."""
    if not particular:
        return side
    return particular if side == "name" else f"{side}_{particular}"


def _headings_of(side: list[str], words: list[str]) -> list[str]:
    return [heading for word in words for name in side for heading in (f"{name} {word}", f"{word} {name}")]


ALIASES = {
    **_OF_THE_GAME,
    **{
        field_of(side, particular): _headings_of(names, words if particular else ["", *words])
        for side, names in _SIDES.items()
        for particular, words in _OF_A_PLAYER.items()
    },
    # Where `result` is the score of White, or of the row's own player, alone.
    "other_score": [],
    # A start number in a pairing list tells namesakes apart.
    "white_number": [],
    "black_number": [],
    "name": [*_OF_A_PLAYER[""], "player 1", "home"],
    **{particular: words + _headings_of(["player"], words) for particular, words in _OF_A_PLAYER.items() if particular},
    "sex": ["пол"],
    "colour": ["color", "farbe", "цвет"],
    # Of a crosstable: the rank or start number at which its cells point, and those cells.
    "number": [],
    "round_cells": [],
    "grid": [],
}
