"""A tournament's screens: details, players, rounds, games and approval."""
