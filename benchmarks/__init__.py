"""`make bench`, and the measurements that stand alone. docs/performance.md has the method."""
