"""Rating lists, written for spreadsheets and pairing programs."""
