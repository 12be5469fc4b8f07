"""The arithmetic of FIDE Handbook B.02, on integer arrays. No Django."""
