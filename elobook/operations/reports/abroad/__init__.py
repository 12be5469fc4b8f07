"""One player's games in a foreign event, which are imported as a report."""
