"""What it is worth: opening ratings, lists, live ratings and the operations that move them."""
