"""How anything is written: the writers' lock, the audit log and the change feed."""
