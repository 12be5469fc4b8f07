"""The model of players' strength: a smoother of whole careers, fitted to the federation's games. Never official."""
