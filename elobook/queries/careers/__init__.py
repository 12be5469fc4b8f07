"""One player's record: games, calculations, history and results."""
