"""Withholding a name, exporting what is held on a person, and erasing one."""
