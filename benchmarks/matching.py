"""How often the matcher settles a name alone, and how often wrongly: `python -m benchmarks.matching [--held-out]`.

The people are made up, their spellings model-labelled, and many names are close to another on purpose. No row has an
id, a club or a rating. The matcher was tuned on the first set. Whoever tunes it on the held-out one must write another.
"""

import os
import random
import re
import sys
import tempfile
import unicodedata
from collections import Counter, defaultdict

import django

# Surnames, then given names: each pair is a person, so everyone has relatives. An underscore is a space.
RUSSIANS = [
    (
        "Соловьёв Журавлёв Хохлов Щукин Цветков Зайцев Яковлев Фёдоров Федотов Воробьёв Ершов Вишневский Максимов "
        "Крылов Кириллов Третьяков Чернышёв",
        "Александр Алексей Дмитрий Евгений Юрий Михаил Пётр Илья Артём Артемий Тимофей",
    ),
    (
        "Соловьёва Журавлёва Хохлова Щукина Зайцева Яковлева Фёдорова Федотова Ершова Вишневская Крылова",
        "Александра Евгения Юлия Наталья Наталия Ксения Мария Марина Татьяна",
    ),
]
UKRAINIANS = (
    "Гнатюк Ігнатюк Мельник Мельничук Білоус Григоренко Кравець Ющенко Олійник Костюк Лисенко Яремчук Гуменюк Левченко",
    "Олександр Олексій Володимир Ігор Євген Дмитро Микола Ганна Ірина Юлія Олена",
)
PEOPLES = [
    *RUSSIANS,
    UKRAINIANS,
    (
        "Schäfer Schaffer Köhler Kohler Krüger Weiß Hoffmann Hofmann Schmitt Schmitz Müller-Lenz von_Bülow Jäger Groß",
        "Jürgen Günter Hans-Jörg Hans Michael Michaela Christian Christiane Wolfgang Käthe Maximilian",
    ),
    (
        "Sjöberg Lindqvist Lindström Kjærgaard Østergård Johansen Johansson Bjørnstad Hämäläinen Väisänen Nyström",
        "Håkan Åse Göran Søren Nils Niels Jon_Olav Lars Lars-Åke Märta Henrik Henriikka",
    ),
    (
        "Dvořák Šťastný Havlíček Havlík Kovács Kováč Szűcs Wójcik Dąbrowski Żółtowski Đorđević Živković Țurcanu",
        "Jiří Tomáš Tamás Paweł Pavel Michał Zoltán Miloš Ștefan Jan Ján",
    ),
    (
        "Muñoz_Ortega Muñoz_Ortiz Ortega_Muñoz Ibáñez_Sáez Jiménez_Peña Giménez_Peña de_la_Torre_Gil Puig_i_Solà",
        "José_Luis José_María María_José José Francisco_Javier Jesús Iñaki Ángel Ángela Daniel Daniela",
    ),
    ("Gonçalves Simões da_Conceição dos_Santos_Leão Magalhães", "João João_Pedro António Inês Luís Luísa Conrado"),
    (
        "Taylor Tyler Clarke Clark O'Sullivan Lloyd-Jones Lefèvre Lefebvre Moreau van_den_Berg Esposito",
        "Thomas William James Oliver Olivia Jean-Pierre François Françoise Niccolò Sarah",
    ),
    ("Zhang Zheng Wang Huang Liu Xu Zhou Zhao", "Wei Lei Xiaoming Xiaomin Yifei Yufei Jiaqi Zihao Zhihao"),
    ("Yoon Shin Seo Kwon Lim", "Dong-hyun Dong-hyuk Eun-ji Eun-jin Sung-min Young-ho"),
    ("Hoàng Huỳnh Đặng Bùi Dương", "Thanh_Tú Thanh_Tùng Ngọc_Lan Hữu_Phước Tuấn_Kiệt Bảo_Trâm"),
    ("Satō Saitō Itō Ōno Kondō", "Yūki Yūta Shōta Ryōko Kenji Ken'ichi"),
    (
        "Krishnan Subramanian Chowdhury Banerjee Reddy Patel Patil",
        "Karthik Karthika Pranav Pranay Lakshmi Sai_Kiran Vignesh Mohammed_Irfan",
    ),
]
HELD_OUT_RUSSIANS = [
    (
        "Лебедев Лебедь Горбачёв Грачёв Жилин Шилин Юдин Юдаев Пчёлкин Ефимов Елисеев Ильин Чайковский Щеглов Аксёнов",
        "Сергей Андрей Даниил Данила Никита Николай Вячеслав Владислав Фёдор Семён Григорий",
    ),
    (
        "Лебедева Грачёва Жилина Шилина Юдина Ефимова Ильина Чайковская Щеглова Аксёнова",
        "София Софья Дарья Елена Алёна Анастасия Екатерина Ольга Валерия",
    ),
]
HELD_OUT_UKRAINIANS = (
    "Шевчук Шевченко Ткачук Ткаченко Бондар Бондарчук Гончар Пилипенко Савчук Харченко Юрченко Коваль Кулик",
    "Андрій Сергій Василь Богдан Павло Петро Максим Оксана Софія Катерина Надія",
)
HELD_OUT = [
    *HELD_OUT_RUSSIANS,
    HELD_OUT_UKRAINIANS,
    (
        "Böhm Boehm Förster Forster Schröder Schroeter Maier Mayr Hermann Herrmann Strauß von_Arnim Kühn-Roth Löffler",
        "Stefan Stephan Stefanie Matthias Mathias Karl Karl-Heinz Andreas Andrea Björn Sören",
    ),
    (
        "Åkesson Pettersson Pedersen Sørensen Nygård Nygaard Löfgren Mäkelä Mäkinen Kristiansen Christensen",
        "Erik Eirik Erika Per Per-Olof Pål Paul Ole_Kristian Päivi Mikael Mikkel",
    ),
    (
        "Novotný Černý Černík Szabó Sabo Tóth Wiśniewski Woźniak Kamiński Petrović Popescu Yılmaz Öztürk",
        "Lukáš Łukasz Petr Péter Piotr István Marek Marko Ömer Ştefan Václav",
    ),
    (
        "Pérez_Núñez Pérez_Nieto Núñez_Pérez Hernández_Ríos Fernández_Ríos del_Río_Báez Vázquez_León Ferrer_i_Mas",
        "Juan Juan_Carlos Juan_Pablo Miguel_Ángel Miguel Andrés Andrea Raúl Gabriel Gabriela",
    ),
    ("Araújo Guimarães de_Sousa_Brandão de_Souza Falcão", "Sérgio Paulo Paula Paulo_César André Márcio Márcia"),
    (
        "Stewart Stuart McDonald MacDonald O'Neill Smith-Hughes Girard Gérard de_Vries De_Luca Rousseau",
        "Steven Stephen Robert Roberta Anne Anne-Marie René Renée Sean Benjamin",
    ),
    ("Chen Cheng Lin Yang Zhu Xie Guo Sun", "Jun Jie Junjie Haoran Haoyan Xinyi Xinyu Zixuan Ming"),
    ("Jung Jang Choi Kang Han", "Min-jun Min-ju Ji-ho Ji-hoon Seo-yeon Hyun-woo"),
    ("Nguyễn Trần Phạm Phan Võ", "Văn_An Văn_Anh Minh_Đức Đức_Minh Thị_Hương Quốc_Huy"),
    ("Katō Gotō Endō Ōta Kudō", "Kōji Kōki Haruto Haruta Yōko Shin'ya"),
    (
        "Sharma Verma Varma Mukherjee Iyer Al-Masri Haddad",
        "Arjun Aditya Aditi Rohit Rohith Anand_Kumar Ahmed Ahmad",
    ),
]
REGISTERED, NEWCOMERS = 900, 400

# Each rule is pattern>replacement. At each place in a name, the first that fits is used.
COMMON = "а>a б>b в>v г>g д>d е>e з>z и>i к>k л>l м>m н>n о>o п>p р>r с>s т>t у>u ф>f ы>y э>e ь>"
OPENS = r"(?<![бвгджзклмнпрстфхцчшщ])"
VOWEL = "[аеёиіоуыэюя]"
ENGLISH = "ж>zh х>kh ц>ts ч>ch ш>sh щ>shch"
GERMAN = f"кс>x (?<={VOWEL})с(?={VOWEL})>ss в>w ж>sch з>s х>ch ц>z ч>tsch ш>sch щ>schtsch ю>ju я>ja"
RUSSIAN_SCHEMES = {
    "Russian, English press": rf"ий\b>y кс>x {OPENS}е>ye ё>yo й>y ю>yu я>ya {ENGLISH}",
    "Russian, FIDE list": rf"(?<=ск)ий>y ий\b>ij ия\b>ia ьё>ie ё>e й>i ю>yu я>ya щ>sch {ENGLISH}",
    "Russian, passport": f"ё>e й>i ю>iu я>ia {ENGLISH}",
    "Russian, German": rf"ий\b>i {OPENS}е>je ё>jo й>i {GERMAN}",
    "Russian, French": rf"ий\b>i ия\b>ia ин\b>ine кс>x г(?=[еи])>gu \bе>ie ё>io й>ï у>ou ю>iou я>ia ж>j ч>tch "
    f"ш>ch щ>chtch {ENGLISH}",
    "Russian, Czech": f"{OPENS}е>je ё>jo й>j ю>ju я>ja ж>ž х>ch ц>c ч>č ш>š щ>šč",
}
UKRAINIAN_SCHEMES = {
    "Ukrainian, passport": rf"\bє>ye \bю>yu \bя>ya є>ie ю>iu я>ia г>h и>y і>i й>i {ENGLISH}",
    "Ukrainian, English press": f"є>ye ю>yu я>ya г>h и>y і>i й>y {ENGLISH}",
    "Ukrainian, German": f"кс>ks є>je г>h и>y і>i й>j {GERMAN}",
    "Ukrainian, Polish": "л(?=[ьіюя])>l л>ł ць>ć ч>cz щ>szcz ц>c в>w є>je ю(?<=[нт]ю)>iu ю>ju я>ja г>h и>y і>i й>j",
}
THROUGH_RUSSIAN = (
    r"олександр>alexander олексій>alexey володимир>vladimir євген>evgeny дмитро>dmitry микола>nikolay ганна>anna "
    rf"олена>elena білоус>belous олій>olei ія\b>ia і>i ю>yu я>ya {ENGLISH}"
)
DIGRAPHS = "ä>ae ö>oe ü>ue ø>oe å>aa đ(?=[oe])>dj ōno>ohno ō>ou ū>uu"
UNACCENTED = "ß>ss æ>ae ø>o ł>l đ>d"
BY_EAR = (
    r"ff>f tt>t mann\b>man ä(?=[fg])>e ß>ss qv>kv ø>ö sson>son sen\b>son w(?=[ós])>v cs\b>ch č>ch š>sh ž>zh ć\b>ch "
    r"ez\b>es zh>ch \bx>hs yoon>yun \blim>im sung>seong young>yeong th(?=ik)>t chow>chau ksh>x mohammed>muhammad"
)
FAMILIAR = (
    r"александра?\b>саша алексей>лёша дмитрий>дима евгени[йя]>женя юрий>юра михаил>миша пётр>петя юлия>юля мария>маша "
    r"натал[ьи]я>наташа татьяна>таня олександр>сашко володимир>володя ірина>іра wolfgang>wolf maximilian>max "
    r"christiane?>chris jiří>jirka zoltán>zoli tomáš>tom francisco\sjavier>javi josé\smaría>chema daniela?>dani "
    r"thomas>tom william>bill james>jim"
)


def respelt(name: str, rules: str) -> str:
    pairs = [rule.split(">") for rule in rules.split()]
    pattern = "|".join(f"({old})" for old, _ in pairs)
    spelt = re.sub(pattern, lambda found: pairs[(found.lastindex or 1) - 1][1], name.lower())
    return name if spelt == name.lower() else spelt.title()


def unaccented(name: str) -> str:
    return unicodedata.normalize("NFKD", respelt(name, UNACCENTED)).encode("ascii", "ignore").decode()


def spellings(surname: str, given: str, chance: random.Random) -> dict[str, str]:
    name = f"{surname}, {given}"
    is_ukrainian = surname in f"{UKRAINIANS[0]} {HELD_OUT_UKRAINIANS[0]}".split()
    if re.match("[а-яі]", surname, re.IGNORECASE):
        schemes = UKRAINIAN_SCHEMES if is_ukrainian else RUSSIAN_SCHEMES
        forms = {scheme: respelt(name, f"{rules} {COMMON}") for scheme, rules in schemes.items()}
        listed, typed = forms["Ukrainian, passport" if is_ukrainian else "Russian, FIDE list"], name.replace("ё", "е")
        if is_ukrainian:
            forms["Ukrainian, through Russian"] = respelt(name, f"{THROUGH_RUSSIAN} {COMMON}")
        father = chance.choice(["Степанов", "Борисов", "Павлов"])
        ending = "ич" if given[-1] not in "ая" or given in ("Илья", "Микола") else "на"
        patronymic = (father + ending).replace("овна", "івна" if is_ukrainian else "овна")
        forms["patronymic added"] = f"{typed.replace(',', '')} {patronymic}"
    else:
        listed, typed = unaccented(name), name
        forms = {
            "FIDE list, no accents": listed.replace("-", " "),
            "ae, oe, aa, dj, ou": unaccented(respelt(name, DIGRAPHS)) if respelt(name, DIGRAPHS) != name else name,
            "by ear, or another system": respelt(name, BY_EAR),
            "UTF-8 read as Windows-1252": name.encode().decode("cp1252", "replace"),
            "second surname left out": re.sub(r"(?<=\w{4})[ -][^,]+,", ",", name),
            "particle after given name": re.sub(r"^((?:[a-z]+ )+)(.+)", r"\2 \1", name).strip(),
            "second given name as initial": re.sub(r"(, \w+)[ -](\w)\w+", r"\1 \2.", name),
        }
    place = chance.choice([place for place in range(1, len(typed)) if typed[place].islower()])
    family, first = listed.split(", ")
    forms |= {
        "pairing program, no comma": f"{family} {first}",
        "given name, then SURNAME": f"{given} {surname.upper()}",
        "FIDE list, initial only": f"{family}, {first[0]}.",
        "cut to a column of 16": listed[:16].strip() if len(listed) > 16 else name,
        "title in the name": f"{chance.choice(['FM', 'CM', 'IM'])} {typed}",
        "familiar given name": f"{surname}, {respelt(given, FAMILIAR)}",
        "letter dropped or doubled": typed[:place] + typed[place] * chance.choice([0, 2]) + typed[place + 1 :],
    }
    return {kind: form for kind, form in forms.items() if form != name}


def measure(peoples: list[tuple[str, str]]) -> dict[str, Counter[str]]:
    from ledger.audit import Actor
    from ledger.models import Door
    from players.matching.match import match_people
    from players.matching.values import Person
    from players.register import Details, register

    chance = random.Random(1)
    names = [
        (surname.replace("_", " "), given.replace("_", " "))
        for surnames, givens in peoples
        for surname in surnames.split()
        for given in givens.split()
    ]
    chance.shuffle(names)
    registered = names[:REGISTERED] + chance.sample(names[:REGISTERED], REGISTERED // 20)
    people = [(name, chance.randrange(1950, 2018)) for name in registered + names[-NEWCOMERS:]]
    details = [Details(", ".join(name), birth_year=year) for name, year in people[: len(registered)]]
    keys = [*register(details, Actor("benchmark", Door.COMMAND)), *[None] * NEWCOMERS]

    rows: list[Person] = []
    truths = []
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
        tallies = measure(HELD_OUT if "--held-out" in sys.argv else PEOPLES)
    outcomes = ("alone", "asked", "unknown", "wrongly")
    print(f"{'':34}{'rows':>8}", *(f"{outcome:>8}" for outcome in outcomes))
    for group in sorted(tallies, key=lambda group: ("REGISTERED" in group, group.lower())):
        print(f"{group:34}{tallies[group].total():8}", *(f"{tallies[group][outcome]:8}" for outcome in outcomes))


if __name__ == "__main__":
    main()
