"""The screens for players and clubs."""
