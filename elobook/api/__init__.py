"""The API. It gives the values of `elobook.queries` as JSON, and takes arbiters' reports."""
