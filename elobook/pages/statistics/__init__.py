"""The public statistics page: one panel for each question."""
