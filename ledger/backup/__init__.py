"""The whole registry in one file."""
