"""Report files, each read into the same plain value. No Django."""
