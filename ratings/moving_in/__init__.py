"""Bringing along what a federation already has: members, lists, rules and games abroad."""
