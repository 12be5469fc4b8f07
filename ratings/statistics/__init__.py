"""Whether the ratings are healthy: figures worked out as lists are published, and replays under other rules."""
