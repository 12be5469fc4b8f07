"""What games are worth, step by step, as plain values. No Django."""
