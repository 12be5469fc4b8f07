"""Tournaments entered by hand, from setting one up to approving it."""
