"""What was played: tournaments, entries and games."""
