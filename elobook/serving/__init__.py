"""Running the site: the server, its environment, its guards and its log."""
