"""What is never official: figures on the ratings' health, likely strengths, and replays under other rules."""
