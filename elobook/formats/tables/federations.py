"""Telling FIDE's federations from the provinces and clubs that programs put in the same column."""

from collections.abc import Iterable

from tournaments.findings import gettext_noop

NOT_FEDERATIONS = gettext_noop("These are taken for provinces or clubs, not federations, and left out: %(codes)s.")
# With those that old lists and reports have, and FID for players under FIDE's own flag.
FIDE_CODES = frozenset(
    """AFG AHO ALB ALG AND ANG ANT ARG ARM ARU AUS AUT AZE BAH BAN BAR BDI BEL BEN BER BHU BIH BIZ BLR BOL BOT BRA BRN
    BRU BUL BUR CAF CAM CAN CAY CGO CHA CHI CHN CIV CMR COD COK COL COM CPV CRC CRO CSR CUB CUR CUW CYP CZE DEN DJI DMA
    DOM ECU EGY ENG ERI ESA ESP EST ETH FAI FID FIJ FIN FRA FRG FRO GAB GAM GBS GCI GDR GEO GEQ GER GHA GRE GRL GRN GUA
    GUI GUM GUY HAI HKG HON HUN IMN INA IND IOM IRI IRL IRQ ISL ISR ISV ITA IVB JAM JCI JOR JPN KAZ KEN KGZ KIR KOR KOS
    KSA KUW LAO LAT LBA LBN LBR LCA LES LIB LIE LTU LUX MAC MAD MAR MAS MAW MDA MDV MEX MGL MHL MKD MLI MLT MNC MNE MOZ
    MRI MTN MYA NAM NCA NCL NED NEP NGR NIG NOR NRU NZL OMA PAK PAN PAR PER PHI PLE PLW PNG POL POR PUR QAT ROM ROU RSA
    RUS RWA SCG SCO SEN SEY SGP SIN SKN SLE SLO SMR SOL SOM SRB SRI SSD STP SUD SUI SUR SVK SWE SWZ SYR TAN TCH TGA THA
    TJK TKM TLS TOG TPE TRI TTO TUN TUR UAE UGA UKR URS URU USA UZB VAN VEN VIE VIN WLS YEM YUG ZAM ZIM""".split()  # noqa: SIM905
)


def federations_among(codes: Iterable[str], own: str) -> set[str]:
    """The codes of a column that are federations. Where a third are not, MAD is Madrid rather than Madagascar."""
    given = [code for code in codes if code]
    known = [code for code in given if code in FIDE_CODES or code == own]
    return set(known) if 3 * len(known) > 2 * len(given) else {own} & set(known)
