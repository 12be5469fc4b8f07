"""What the audit log calls its kinds of record, its actions, and the values that no model's field names."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

KINDS = {
    "player": _("Player"),
    "membership": _("Membership"),
    "openingrating": _("Opening rating"),
    "club": _("Club"),
    "tournament": _("Tournament"),
    "entry": _("Entry"),
    "game": _("Game"),
    "event": _("Results for a list"),
    "submission": _("Report"),
    "rememberedchoice": _("Choice of player for a report's row"),
    "namesakes": _("Pair of namesakes"),
    "mention": _("Text with a withheld name"),
    "edition": _("List"),
    "houserules": _("House rules"),
    "fiderating": _("FIDE ratings"),
    "user": _("Account"),
    "token": _("API token"),
}

ACTIONS = {
    "add": pgettext_lazy("audit", "added"),
    "add account": pgettext_lazy("audit", "added"),
    "add second factor": pgettext_lazy("audit", "authenticator app added"),
    "adopt": pgettext_lazy("audit", "adopted"),
    "approve": pgettext_lazy("audit", "approved"),
    "approve late": pgettext_lazy("audit", "approved late"),
    "archive": pgettext_lazy("audit", "archived"),
    "change": pgettext_lazy("audit", "changed"),
    "choose": pgettext_lazy("audit", "remembered"),
    "correction": pgettext_lazy("audit", "new edition issued"),
    "delete": pgettext_lazy("audit", "deleted"),
    "dismiss": pgettext_lazy("audit", "marked as two people"),
    "edit account": pgettext_lazy("audit", "changed"),
    "erase": pgettext_lazy("audit", "erased"),
    "import": pgettext_lazy("audit", "imported"),
    "issue": pgettext_lazy("audit", "issued"),
    "keep apart": pgettext_lazy("audit", "like games marked as different"),
    "merge": pgettext_lazy("audit", "changed by a merge"),
    "move": pgettext_lazy("audit", "change of club"),
    "publication": pgettext_lazy("audit", "published"),
    "register": pgettext_lazy("audit", "registered"),
    "reinstate": pgettext_lazy("audit", "reinstated"),
    "remove second factor": pgettext_lazy("audit", "authenticator app removed"),
    "replace": pgettext_lazy("audit", "replaced by a report"),
    "reset password": pgettext_lazy("audit", "password reset"),
    "review": pgettext_lazy("audit", "reviewed"),
    "revoke": pgettext_lazy("audit", "revoked"),
    "send back": pgettext_lazy("audit", "sent back"),
    "submit": pgettext_lazy("audit", "submitted"),
    "unmerge": pgettext_lazy("audit", "merge undone"),
    "withdraw": pgettext_lazy("audit", "withdrawn"),
}

VALUES = {
    "account": _("account"),
    "adopted": _("adopted ratings"),
    "choices": _("the officer's choices"),
    "edition": _("edition"),
    "festival_id": _("festival"),
    "file": _("file"),
    "first_day": _("first day"),
    "games": _("games"),
    "is_approved": _("approved"),
    "is_erased": _("erased"),
    "is_match": _("match"),
    "is_revoked": _("revoked"),
    "last_day": _("last day"),
    "month": _("list"),
    "namesake_id": _("a different person"),
    "other_tournament": _("the other tournament"),
    "part": _("month of play"),
    "player_id": _("player"),
    "players": _("players"),
    "rate": _("rate of play"),
    "replaces_id": _("replaces"),
    "role": _("role"),
    # Its field shares its word with a player's title, which other languages do not.
    "submission.title": _("report"),
    "totp": _("two-step sign-in"),
}

# Keys that mean nothing to a reader, or that the entry's subject already says.
UNSAID = ("event_id", "tournament_id", "password", "sequence")
