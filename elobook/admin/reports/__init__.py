"""A report's screens, from its upload to its approval."""
