"""How often the matcher settles a name alone, and how often wrongly: `python -m benchmarks.matching [SEED]`.

The people are made up, their spellings model-labelled, and many names are close to another on purpose. No row has an
id, a club or a rating. These names and spellings are held out: whoever tunes the matcher on them must write new ones.
"""

import os
import random
import re
import sys
import tempfile
import unicodedata
from collections import Counter, defaultdict

import django

# Surnames, then given names. An underscore is a space.
PEOPLES = [
    (
        "Шевчук Савчук Гончаренко Ткаченко Харченко Марченко Кузьмин Кузин Жданов Зданов Чижов Шишов Лебедев Медведев "
        "Васильев Григорьев Афанасьев Ильясов Цой Щеглов Королёв Селезнёв Бельский Быстрых Евсеев",
        "Андрей Сергей Николай Виталий Валерий Василий Анатолий Кирилл Даниил Данила Всеволод Вадим Эдуард Захар Лев",
    ),
    (
        "Bäumler Baumler Böttcher Büchner Buchner Fröhlich Strauß Kraus Krause Petersen Pedersen Petersson Sørlie "
        "Åkesson Mäkelä Mäkinen de_Vries de_Fries van_Dijk van_Dyck ter_Horst",
        "Björn Jörn Jørgen Rüdiger Matthias Mathias Mattias Carl Karl Erik Erika Stefan Stephan Päivi Anne Anna",
    ),
    (
        "Szczepański Woźniak Kołodziej Król Král Němec Růžička Horváth Horvat Tóth Đurić Perić Šimić Öztürk "
        "Çelik Doğan",
        "Łukasz Lukáš Grzegorz Václav Vojtěch László Győző Željko Dušan Dušana Çağrı Ümit Emin Emine Marek Marko",
    ),
    (
        "Fernández_Ruiz Ruiz_Fernández Hernández_Ruiz Núñez Gómez Gomes Rodríguez Rodrigues Araújo Bérenger Le_Goff "
        "D'Amico O'Donnell MacDonald McDonald",
        "Juan_Carlos Juan_Pablo Juan Andrés André Andrea Sebastián Sébastien Benoît Hélène Elena Anne-Sophie Ciarán",
    ),
    ("Nguyễn Trần Lê Phạm Phan Võ Vũ", "Văn_Hùng Văn_Hưng Minh_Anh Anh_Minh Thị_Thu Thị_Thư Quốc_Dũng Quang Đức"),
    ("Kim Park Lee Choi Jung Jang Kang", "Min-jun Jun-min Min-jung Ji-ho Ji-hoon Seo-yeon So-yeon Hyun-woo"),
    ("Sharma Verma Varma Iyer Nair Al-Hassan Hussain Hussein", "Arjun Arun Aditya Aditi Ahmed Ahmad Samir Samira"),
]
CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
ROMANISATIONS = {
    "library catalogue": "a b v g d e ë zh z i ĭ k l m n o p r s t u f kh ts ch sh shch - y ʹ ė iu ia",
    "Ukrainian passport": "a b v h d e o zh z y i k l m n o p r s t u f kh ts ch sh shch - y - e iu ia",
    "Polish press": "a b w g d ie io ż z i j k l m n o p r s t u f ch c cz sz szcz - y - e ju ja",
    "Dutch press": "a b v g d e jo zj z i j k l m n o p r s t oe f ch ts tsj sj sjtsj - y - e joe ja",
    "text message": "a b v g d e e j z i y k l m n o p r s t u f h c ch sh sh - i ' e yu ya",
}
KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm йцукенгшщзхъ фывапролджэ ячсмитьбю"
LOOKALIKES = str.maketrans("аеорсАВЕКМНОРСТ", "aeopcABEKMHOPCT")
REGISTERED, NEWCOMERS = 900, 400


def romanised(name: str, letters: str) -> str:
    table = {ord(letter): latin.strip("-") for letter, latin in zip(CYRILLIC, letters.split(), strict=True)}
    return re.sub(r"(?<!\S)\w", lambda first: first[0].upper(), name.lower().translate(table))


def spellings(surname: str, given: str, chance: random.Random) -> dict[str, str]:
    name = f"{surname}, {given}"
    swap = chance.choice([place for place in range(len(name) - 1) if name[place : place + 2].isalpha()])
    slip = chance.choice([place for place, letter in enumerate(name) if letter.lower() in KEYBOARD.replace(" ", "")])
    key = KEYBOARD.index(name[slip].lower())
    beside = KEYBOARD[key + 1 : key + 2].strip() or KEYBOARD[key - 1]
    forms = {
        "small letters, given name first": f"{given} {surname}".lower(),
        "capitals, no space": f"{surname},{given}".upper(),
        "fields exchanged": f"{given}, {surname}",
        "initial first": f"{given[0]}. {surname}",
        "given name cut to four": f"{surname}, {given[:4]}",
        "letters exchanged": name[:swap] + name[swap + 1] + name[swap] + name[swap + 2 :],
        "neighbouring key": name[:slip] + beside + name[slip + 1 :],
        "age group added": f"{name} (U14)",
    }
    if surname[0].lower() in CYRILLIC:
        forms |= {scheme: romanised(name, letters) for scheme, letters in ROMANISATIONS.items()}
        forms["Latin letters that look alike"] = name.translate(LOOKALIKES)
        forms["patronymic's initial, no ё"] = f"{surname} {given} {chance.choice('АВМПС')}.".replace("ё", "е")
    else:
        forms["plain ASCII"] = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        forms["Western code page"] = name.encode("cp1252", "replace").decode("cp1252")
        forms["parts run together"] = ", ".join(re.sub("[ '-]", "", part) for part in (surname, given))
        forms["second given name left out"] = f"{surname}, {re.split('[ -]', given)[0]}"
    return {kind: form for kind, form in forms.items() if form != name}


def measure(seed: int) -> dict[str, Counter[str]]:
    from ledger.audit import Actor
    from ledger.models import Door
    from players.matching import match_people
    from players.people import Person
    from players.registering import Details, register

    chance = random.Random(seed)
    names = [
        (surname.replace("_", " "), given.replace("_", " "))
        for surnames, givens in PEOPLES
        for surname in surnames.split()
        for given in givens.split()
    ]
    chance.shuffle(names)
    registered = names[:REGISTERED] + chance.sample(names[:REGISTERED], REGISTERED // 20)
    people = [(name, chance.randrange(1950, 2018)) for name in registered + names[-NEWCOMERS:]]
    details = [Details(", ".join(name), birth_year=year) for name, year in people[: len(registered)]]
    keys = [*register(details, Actor("benchmark", Door.COMMAND)), *[None] * NEWCOMERS]

    rows, truths = [], []
    for key, (name, year) in zip(keys, people, strict=True):
        for kind, spelling in spellings(*name, chance).items():
            for stated, total in ((year, "with birth year"), (None, "name alone")):
                rows.append(Person(spelling, birth_year=stated, section=len(rows)))
                truths.append((key, [kind, f"ALL REGISTERED, {total}"] if key else [f"NOT REGISTERED, {total}"]))
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for match, (key, groups) in zip(match_people(rows), truths, strict=True):
        sure = "alone" if match.player == key else "wrongly"
        for group in groups:
            tallies[group][sure if match.is_sure else "asked" if match.is_doubtful else "unknown"] += 1
    return tallies


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(ELOBOOK_DATA=folder, DJANGO_SETTINGS_MODULE="elobook.settings")
        django.setup()
        from django.core.management import call_command

        call_command("migrate", verbosity=0)
        tallies = measure(int(sys.argv[1]) if sys.argv[1:] else 1)
    outcomes = ("alone", "asked", "unknown", "wrongly")
    print(f"{'':34}{'rows':>8}", *(f"{outcome:>8}" for outcome in outcomes))
    for group in sorted(tallies, key=lambda group: ("REGISTERED" in group, group.lower())):
        print(f"{group:34}{tallies[group].total():8}", *(f"{tallies[group][outcome]:8}" for outcome in outcomes))


if __name__ == "__main__":
    main()
