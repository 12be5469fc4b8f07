"""Changing and merging players' records."""
