"""Made-up lists, laid out by the published widths and not by the code under test."""

import io
import zipfile

from elobook.formats.lists.read import read_list

_START = f"{'ID Number':15}{'Name':61}Fed Sex Tit  WTit OTit           FOA "
SINGLE_HEADER = _START + "SEP26 Gms K  B-day Flag"
COMBINED_HEADER = _START + "SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag"


def fide_line(number, name, federation="NOR", sex="M", title="", figures=((1850, 3, 20),), born=1990, flag=""):
    ratings = "".join(f"{rating:<6}{games:<4}{k:<3}" for rating, games, k in figures)
    return f"{number:<15}{name:61}{federation:4}{sex:4}{title:29}{ratings}{born:<6}{flag:4}"


def fide_text(*lines, header=SINGLE_HEADER):
    return "".join(line + "\r\n" for line in (header, *lines)).encode()


def xml_player(number, name="Anker, Rolf", country="NOR", rating=1850):
    return (
        f"<player>\n<fideid>{number}</fideid>\n<name>{name}</name>\n<country>{country}</country>\n<sex>F</sex>\n"
        f"<title></title>\n<w_title>WF</w_title>\n<rating>{rating}</rating>\n<games>2</games>\n<k>20</k>\n"
        "<rapid_rating>1700</rapid_rating>\n<rapid_games>0</rapid_games>\n<rapid_k>40</rapid_k>\n"
        "<blitz_rating></blitz_rating>\n<birthday>1990</birthday>\n<flag>w</flag>\n</player>\n"
    )


def fide_xml(*players):
    return f"<playerslist>\n{''.join(players)}</playerslist>\n".encode()


def zipped(*members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, data in enumerate(members):
            with archive.open(f"list{number}", "w") as member:
                member.write(data)
    return file.getvalue()


def read(text, **options):
    return read_list(text.encode() if isinstance(text, str) else text, **options)


def faults(findings):
    return [(finding.line, finding.message()) for finding in findings.errors]
