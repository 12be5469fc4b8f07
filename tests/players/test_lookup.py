from players.lookup import holders_of_fide_ids, holders_of_ids


def test_an_id_is_found_without_its_zeros_and_in_any_case_unless_that_fits_two(add):
    padded, lettered, short, _long = add("A", "0042"), add("B", "n7"), add("C", "05"), add("D", "005")
    found = holders_of_ids(["42", "00042", "N7", "05", "5", "420", "", "\0"])
    assert found == {"42": padded, "00042": padded, "N7": lettered, "05": short}


def test_a_withheld_players_fide_id_finds_nobody_in_public(add):
    player = add("A", fide_id=1500001, is_withheld=True)
    assert holders_of_fide_ids([1500001], include_withheld=True) == {1500001: player}
    assert holders_of_fide_ids([1500001], include_withheld=False) == {}
