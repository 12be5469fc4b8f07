import pytest

from elobook.operations.privacy.erase import erase
from ledger import audit
from ledger.audit import Actor, Change
from ledger.audit_index import BLOCK_ENTRIES, blocks_with, sign_again
from ledger.models import AuditEntry, Door
from players.models import Club

BY = Actor("olga", Door.ADMIN)


@pytest.fixture
def marked(db):
    """One entry that is unlike the hundreds around it."""
    for action, name, count in [("add", "Pawn", 300), ("withdraw", "Королёв Ødegård", 1), ("add", "Pawn", 600)]:
        audit.log(BY, action, Club, [Change(1, None, {"name": name})] * count)
    return AuditEntry.objects.get(action="withdraw")


def full_blocks_with(words, actions=()):
    return blocks_with(words, actions, AuditEntry.objects.latest("pk").pk // BLOCK_ENTRIES * BLOCK_ENTRIES)


@pytest.mark.parametrize("words", [["королёв"], ["ØDEGÅRD", "olga"], ["ролё"]])
def test_any_part_of_a_word_in_any_letter_case_leads_to_its_block_alone(marked, words):
    assert full_blocks_with(words) == [marked.pk // BLOCK_ENTRIES]


def test_an_action_is_found_without_the_words(marked):
    assert full_blocks_with(["Nobody"]) == []
    assert full_blocks_with(["Nobody"], ["withdraw"]) == [marked.pk // BLOCK_ENTRIES]


def test_a_short_word_and_the_newest_entries_are_never_ruled_out(marked):
    assert len(full_blocks_with(["Li"])) >= 3
    last = AuditEntry.objects.latest("pk").pk
    assert blocks_with(["Nobody"], [], last + 1) == [last // BLOCK_ENTRIES]


def test_a_rewritten_entry_leaves_no_trace(marked):
    AuditEntry.objects.filter(pk=marked.pk).update(after={"name": "Bishop"})
    sign_again([marked.pk])
    assert (full_blocks_with(["Королёв"]), full_blocks_with(["bishop"])) == ([], [marked.pk // BLOCK_ENTRIES])


def test_an_erased_name_leaves_the_index(registry):
    person = registry.player(name="Zebedee, Quixote")
    audit.log(BY.because("Quixote Zebedee asked"), "add", Club, [Change(1, None, {"name": "Pawn"})] * 600)
    assert len(full_blocks_with(["Zebedee"])) >= 2
    erase(person.pk, registry.by)
    assert full_blocks_with(["Zebedee"]) == []
