"""The staff's door. Import nothing here: Django loads this package while it is still making the admin site."""
