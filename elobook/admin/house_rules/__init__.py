"""The federation's own rules: choosing them, and trying them on a past season."""
