"""Ratings: the engine, the lists that it makes, live ratings, and the way of a change through them."""
