"""One tournament's tables, of players and of teams."""
