"""Between the database and the engine: facts in, standings out."""
