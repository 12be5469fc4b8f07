"""The way of every change to a fact: amend, diff, assign lists, recompute, correct."""
