"""The staff's accounts: roles, signing in, second factors and passwords."""
