"""One made-up tournament as pairing programs print it, and the ways in which people save such a table."""

import csv
import io

from tests.elobook.formats.reports.samples import games, xlsx

ANN, BOB, CY, DI = "Ash Ann", "Birch Bob", "Cedar Cy", "Dale Di"
PLAYED = [(1, ANN, CY, "1-0"), (1, DI, BOB, "1/2-1/2"), (2, BOB, ANN, "-+"), (2, CY, DI, "0-1")]


CROSSTABLES = {
    "by start number, sorted by rank": "Rk.;No.;;Name;Rtg;1.Rd;2.Rd;Pts.\n"
    "1;1;WFM;Ash Ann;2210;3w1;2b+;2\n2;4;;Dale Di;0;2w½;3b1;1,5\n3;2;CM;Birch Bob;2100;4b½;1w-;0,5\n"
    "4;3;;Cedar Cy;1500;1b0;4w0;0\n",
    "German, by rank": "Rg.;Snr;;Teilnehmer;Wertung;1.Rd;2.Rd;Pkt.\n"
    "1;1;WFM;Ash Ann;2210;4w1;3s+;2\n2;4;;Dale Di;0;3w½;4s1;1,5\n3;2;CM;Birch Bob;2100;2s½;1w-;0,5\n"
    "4;3;;Cedar Cy;1500;1s0;2w0;0\n",
    "Spanish, where b is White": "No.;;Nombre;Elo;1.Rd;2.Rd\n"
    "1;WFM;Ash Ann;2210;3b1;2n+\n2;CM;Birch Bob;2100;4n½;1b-\n3;;Cedar Cy;1500;1n0;4b0\n4;;Dale Di;0;2b½;3n1\n",
    "three cells a round": "Sıra;;İsim;UKD;1.Tur;;;2.Tur;;;Puan\n1;WFM;Ash Ann;2210;3;w;1;2;b;+;2\n"
    "2;CM;Birch Bob;2100;4;b;½;1;w;-;½\n3;;Cedar Cy;1500;1;b;0;4;w;0;0\n4;;Dale Di;0;2;w;½;3;b;1;1½\n",
}


def without_byes(tournament):
    return sorted(game for game in games(tournament) if game[2])


def as_workbook(text):
    rows = csv.reader(io.StringIO(text), delimiter=";")
    return xlsx(Table=[[int(cell) if cell.isdecimal() else cell for cell in row] for row in rows])


SAVED = [str, as_workbook, lambda text: text.replace(";", "\t"), lambda text: text.replace("\n", ";;\r\n")]
