"""The officer's screens for what a federation brings along."""
