"""Who plays: players, clubs and memberships; names, search and matching."""
