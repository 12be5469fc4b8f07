"""Importing lists of players: members, opening ratings, past lists and FIDE's."""
