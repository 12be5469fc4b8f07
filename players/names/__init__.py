"""Names: their words, their spellings and how alike two are."""
