"""The audit log's screens."""
