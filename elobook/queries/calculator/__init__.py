"""The calculator, with what the registry holds on the players that it names."""
