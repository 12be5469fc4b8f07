"""What is never official: statistics, likely strengths, and the past under other rules."""
