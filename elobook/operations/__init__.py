"""What staff do, each in one transaction."""
