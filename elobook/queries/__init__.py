"""What pages, the API and commands show, as plain values that hold nothing private."""
