"""What people and programs call the columns of a player list. Case, spaces and punctuation do not count."""

from tournaments.rates import Rate

_PARTICULARS = {
    "id": "national id, nat id, id nat, id no, player id, member id, membership id, member number, member no, "
    "membership number, membership no, id number, licence, license, licence number, code, "
    "id фшр, фшр id, код фшр, ид, код, код игрока, id игрока, идентификатор",
    "name": "full name, player name, player, member name, surname name, фио, фамилия имя, фамилия имя отчество, "
    "фамилия и имя, игрок, участник, спортсмен",
    "last_name": "surname, family name, lname, фамилия",
    "first_name": "first names, given name, given names, forename, forenames, fname, имя",
    "middle_name": "patronymic, mname, отчество",
    "sex": "gender, m/f, пол",
    "birth_date": "date of birth, birthday, b-day, dob, born, birth, дата рождения, дата рожд, др",
    "birth_year": "year of birth, yob, year born, byear, год рождения, год рожд, гр",
    "federation": "fed, country, nation, федерация, фед, страна",
    "club": "club name, chess club, club/city, main club, клуб, название клуба",
    "club_code": "код клуба, номер клуба",
    "club_since": "in club since, joined club, club from, transfer date, в клубе с, дата перехода",
    "licence_from": "license from, licensed from, licence start, license start, лицензия с, начало лицензии",
    "licence_until": "license until, licensed until, licence end, license end, licence expiry, license expiry, "
    "paid until, membership expiry, лицензия до, окончание лицензии",
    "national_title": "nat title, разряд, спортивный разряд, спортивное звание, звание разряд, разряд звание",
    "national_title_from": "title awarded, дата присвоения",
    "national_title_until": "title expiry, разряд до",
    "region": "county, province, регион, область, субъект рф",
    "title": "fide title, tit, звание, титул",
    "fide_id": "fide no, fide number, id fide, fide code, fin, id фиде, фиде id, код фиде, код fide",
    "rating": "national rating, nat rating, rtg nat, rtgn, nrtg, elo nat, rtg, elo, elo rating, current rating, "
    "рейтинг, рейтинг фшр, национальный рейтинг, эло",
    "k": "k factor, k coeff, coefficient, к, коэффициент, коэф",
    "games": "gms, партии, партий",
    "career_games": "total games, games total, rated games, games played, всего партий, сыграно партий",
    "inactive": "is inactive, flag, неактивен, неактивный",
    "active": "is active, активен, активный",
}
# As chess-results' start lists and other federations' lists have them.
_IN_OTHER_LANGUAGES = {
    "id": "identnr, relatienummer, matricule, stamnummer, medlemsnr",
    "name": "name vorname, naam, nom prénom, nom, apellidos y nombre, nombre, nome, navn, namn, nimi, "
    "nazwisko imię, jméno, név, isim, ad soyad",
    "last_name": "last, nachname, achternaam, apellidos, sobrenome, cognome, etternavn, efternamn, nazwisko, příjmení",
    "first_name": "first, vorname, voornaam, prénom, fornavn, förnamn, imię",
    "sex": "geschlecht, geslacht, sexe, sexo, sesso, kjønn, kön, płeć",
    "birth_date": "geburtsdatum, geburt, geboortedatum, geboren, date de naissance, né le, fecha de nacimiento, "
    "data de nascimento, data di nascita, født, data urodzenia",
    "birth_year": "geburtsjahr, jahrgang, geboortejaar, année de naissance, año de nacimiento, fødselsår",
    "federation": "land",
    "club": "verein, verein/ort, vereniging, club/ville, club/ciudad, clube, clube/cidade, circolo, klubb, klub, "
    "klub/místo, kulüp",
    "title": "titel, titre, título, titolo, tittel, tytuł, titul",
    "rating": "elon, dwz, ukd",
}
# Each rate's usual names; the first letter of the first is FIDE's prefix.
_RATES = {
    Rate.STANDARD: ("standard", "std", "classical", "classic", "классика", "стандарт"),
    Rate.RAPID: ("rapid", "rpd", "рапид", "быстрые"),
    Rate.BLITZ: ("blitz", "blz", "блиц"),
}
_FIGURES = {
    "rating": ("{} n", "{} rating", "rating {}", "{} elo", "elo {}", "{} rtg", "рейтинг {}", "{} рейтинг", "{}"),
    "k": ("{} k", "k {}"),
    "games": ("{} games",),
    "career_games": ("{} career games",),
    "inactive": ("{} inactive",),
}
_FIDE_SUFFIXES = {"rating": "rtng", "k": "k", "games": "gm"}

ALIASES = {column: others.split(", ") for column, others in _PARTICULARS.items()}
for _column, _others in _IN_OTHER_LANGUAGES.items():
    ALIASES[_column] += _others.split(", ")
for _rate, _words in _RATES.items():
    for _figure, _patterns in _FIGURES.items():
        ALIASES[f"{_rate.slug}_{_figure}"] = [pattern.format(word) for pattern in _patterns for word in _words]
    for _figure, _suffix in _FIDE_SUFFIXES.items():
        ALIASES[f"{_rate.slug}_{_figure}"].append(_rate.slug[0] + _suffix)

# Columns that hold nothing to keep, so that leaving them out needs no warning.
PASSED_OVER = frozenset(
    {"rank", "rk", "place", "change", "yeargames", "yearchange", "clubid", "clubnumber", "clubno"}
    | {"rtgint", "rtgi", "eloint", "eloi"}
)
# These too, if they count the rows.
NUMBERINGS = frozenset({"no", "nr", "nº", "sno", "#", "№", "№пп"})
