"""The headings that people give the columns of a games sheet."""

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
    "round": ["rd", "rnd", "round no", "round number", "тур", "№ тура", "номер тура", "раунд"],
    "board": ["bo", "bd", "board no", "board number", "доска", "№ доски"],
    "organiser": ["organizer", "organised by", "organized by", "организатор"],
    "date": ["game date", "date played", "played", "дата", "дата партии"],
    "result": ["res", "outcome", "score", "результат", "рез", "счёт", "итог"],
}
_OF_A_PLAYER = {
    "": ["name", "player", "фио", "имя", "игрок"],
    "_id": ["national id", "player id", "код"],
    "_fide_id": ["fide", "fide no", "код фиде", "id фиде"],
    "_rating": ["elo", "rtg", "рейтинг"],
    "_federation": ["fed", "country", "федерация", "страна"],
    "_team": ["команда"],
}
_SIDES = {"white": ["white", "белые", "белых", "белыми"], "black": ["black", "чёрные", "чёрных", "чёрными"]}

ALIASES = _OF_THE_GAME | {
    side + suffix: [
        heading
        for word in [suffix, *words]
        for colour in colours
        for heading in (f"{colour} {word}", f"{word} {colour}")
    ]
    for side, colours in _SIDES.items()
    for suffix, words in _OF_A_PLAYER.items()
}
REQUIRED = [("white", "black", "result"), ("white_id", "black_id", "result")]
