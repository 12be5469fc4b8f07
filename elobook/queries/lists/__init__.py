"""Rating lists: their rows, filters and rankings."""
