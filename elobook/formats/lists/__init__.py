"""Readers of player lists, each of which gives a `PlayerList`."""
