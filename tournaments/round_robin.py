"""FIDE's Berger tables (C.05, annex 1)."""

from collections.abc import Iterator


def berger_pairings(players: int, cycles: int = 1) -> Iterator[tuple[int, int, int]]:
    """Round, White and Black, all counted from 1. Every second cycle reverses the colours.

    A cycle that another follows has its last two rounds exchanged, so that nobody has one colour three times running.
    """
    last = players + players % 2
    rounds = last - 1
    for cycle in range(cycles):
        order = list(range(rounds))
        if cycle < cycles - 1:
            order[-2:] = reversed(order[-2:])
        for played, number in enumerate(order, cycle * rounds + 1):
            # Whoever meets the last seat, which with an odd field is empty.
            pivot = number * (last // 2) % rounds
            boards = [(last, pivot + 1) if number % 2 else (pivot + 1, last)]
            boards += [((pivot + step) % rounds + 1, (pivot - step) % rounds + 1) for step in range(1, last // 2)]
            for white, black in boards:
                if max(white, black) <= players:
                    yield (played, *((black, white) if cycle % 2 else (white, black)))
