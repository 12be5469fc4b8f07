"""Measurements that run inside an installation. Each module's `measure` gives seconds by name."""
