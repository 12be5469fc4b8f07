"""Putting reports into the registry: who played, what is stored already, and what is new."""
