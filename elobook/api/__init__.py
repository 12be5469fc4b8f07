"""The API. It gives the values of `ratings.reading` as JSON, and takes arbiters' reports."""
