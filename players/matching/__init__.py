"""Who a row of a file is."""
