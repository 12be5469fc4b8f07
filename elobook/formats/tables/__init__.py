"""What all readers share: text, workbooks, cells and dates."""
