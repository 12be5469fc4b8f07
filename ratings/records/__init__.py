"""A person's record: changing, merging, exporting and erasing it, and its trail in the audit log."""
