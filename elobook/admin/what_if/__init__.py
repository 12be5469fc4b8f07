"""The officer's what-if."""
