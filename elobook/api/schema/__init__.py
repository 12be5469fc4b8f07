"""The OpenAPI schema and its browser."""
