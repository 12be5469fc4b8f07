"""Rating lists in and out. No Django."""
