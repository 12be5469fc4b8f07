from datetime import date

from players.licences import licensed_among, without_licence

APRIL_30, MAY_1 = date(2026, 4, 30), date(2026, 5, 1)


def test_a_licence_holds_on_its_first_and_last_days(add):
    leaving, joining = add("Anker, Rolf"), add("Berg, Eva")
    leaving.licences.create(last_day=APRIL_30)
    joining.licences.create(first_day=MAY_1)
    keys = [leaving.pk, joining.pk]
    assert [licensed_among(keys, day) for day in (APRIL_30, MAY_1)] == [{leaving.pk}, {joining.pk}]
    asked = [(key, day) for key in keys for day in (APRIL_30, MAY_1)]
    assert without_licence(asked) == {(leaving.pk, MAY_1), (joining.pk, APRIL_30)}


def test_nobody_lacks_a_licence_until_one_is_stored_and_a_guest_never_does(add):
    member, guest = add("Anker, Rolf"), add("Berg, Eva", is_guest=True)
    asked = [(member.pk, MAY_1), (guest.pk, MAY_1)]
    assert without_licence(asked) == set()
    add("Dahl, Ola").licences.create()
    assert without_licence(asked) == {(member.pk, MAY_1)}
