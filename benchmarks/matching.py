"""How often the matcher settles a name alone, and how often wrongly: `python benchmarks/matching.py [SEED]`.

The people are made up, their spellings model-labelled, and many names differ by one letter on purpose. No row has an
id, a club or a rating. The matcher was not tuned to find these spellings, but its rules against lookalikes were drawn
with these names in view, so the count of wrong matches flatters it.
"""

import os
import random
import sys
import tempfile
import unicodedata
from collections import Counter, defaultdict

import django

# Surnames, then given names.
PEOPLES = [
    (
        "Ефремов Цыганков Журавлёв Хабибуллин Щукин Воробьёв Яковлев Чернышёв Зайцев Дьяченко Мещеряков Алексеев "
        "Голубев Терентьев Шаповалов Крылов Юдин Соловьёв Тихомиров Белоусов Гуляев Ершов Фёдоров Подъячев Вишневский",
        "Дмитрий Алексей Михаил Пётр Артём Вячеслав Георгий Максим Тимофей Яков Семён Илья Аркадий Игорь Матвей Егор",
    ),
    (
        "Schäfer Größmann Köhler Weiß Krüger Løvås Ødegård Sjöström Häkkinen Bäckström Kjærgaard Nyström Þórsson "
        "Schmitt Schmidt Meier Meyer Jansen Janssen Hofmann Hoffmann",
        "Jürgen Günther Søren Håkon Märta Käthe Sören Jan Jon Jens Mario Maria Marie Christian Kristian Michael Michal",
    ),
    (
        "Wójcik Dąbrowski Łukasik Dvořák Černý Kovačević Szűcs Yılmaz Çağlar Țurcanu Žižka Gąsiorowski Őrsi Şahin",
        "Paweł Michał Jiří Tomáš Zoltán Ayşe Gökhan Ștefan Miloš Łucja Zdeněk Małgorzata Ivan Ivana Petr Petra",
    ),
    (
        "D'Angelo Muñoz Gonçalves Lefèvre García-Peña O'Neill N'Diaye Saint-Étienne Ibáñez L'Écuyer Simões McAllister",
        "José François Jean-Luc Inês María-José Raúl Zoë Anaïs João Niccolò Séamus Julio Julia Luis Luisa",
    ),
    ("Zhang Chang Zhao Chen Shen Xu Hu Liu Lu Yang Jiang Huang", "Wei Yue Yu Jie Jing Ying Xin Qin Hao Chao Yan Jian"),
]
CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
ROMANISATIONS = {
    "Russian passport": "a b v g d e e zh z i i k l m n o p r s t u f kh ts ch sh shch ie y - e iu ia",
    "English press": "a b v g d e yo zh z i y k l m n o p r s t u f h ts ch sh sch - y - e yu ya",
    "scholarly": "a b v g d e ë ž z i j k l m n o p r s t u f ch c č š šč ʺ y ʹ è ju ja",
    "German press": "a b w g d e jo sch s i j k l m n o p r s t u f ch z tsch sch schtsch - y - e ju ja",
    "French press": "a b v g d e io j z i ï k l m n o p r s t ou f kh ts tch ch chtch - y - e iou ia",
}
UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "ø": "oe", "å": "aa", "æ": "ae", "Ø": "Oe"})
REGISTERED, NEWCOMERS = 900, 300


def romanised(name: str, letters: str) -> str:
    table = {ord(letter): latin.strip("-") for letter, latin in zip(CYRILLIC, letters.split(), strict=True)}
    return name.lower().translate(table).title()


def spellings(surname: str, given: str, chance: random.Random) -> dict[str, str]:
    name = f"{surname}, {given}"
    slip = chance.choice([place for place, letter in enumerate(name) if letter.isalpha()])
    forms = {
        "given name first": f"{given} {surname}",
        "capitals, no comma": f"{surname.upper()} {given}",
        "initial": f"{surname},{given[0]}.",
        "letter left out": name[:slip] + name[slip + 1 :],
        "letter doubled": name[: slip + 1] + name[slip:],
        "cut at 16 characters": name[:16],
        "with a title": f"FM {given} {surname}",
    }
    if surname[0].lower() in CYRILLIC:
        forms |= {scheme: romanised(name, letters) for scheme, letters in ROMANISATIONS.items()}
        forms["patronymic added"] = f"{surname} {given} {chance.choice(['Олегович', 'Юрьевич', 'Кузьмич'])}"
    else:
        decomposed = unicodedata.normalize("NFKD", name)
        forms["accents dropped"] = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
        forms["umlauts spelt out"] = name.translate(UMLAUTS)
        forms["punctuation as spaces"] = name.replace("'", " ").replace("-", " ")
    return {kind: form for kind, form in forms.items() if form != name}


def measure(seed: int) -> dict[str, Counter[str]]:
    from ledger.audit import Actor
    from ledger.models import Door
    from players.matching import match_people
    from players.people import Person
    from players.registering import Details, register

    chance = random.Random(seed)
    names = [
        (surname, given) for surnames, givens in PEOPLES for surname in surnames.split() for given in givens.split()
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
