"""The question language: a game's set-up, the binder and its words."""
