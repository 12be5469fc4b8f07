"""A report that was uploaded: kept with its files, reviewed, previewed, and then imported or sent back."""
