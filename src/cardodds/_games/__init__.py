"""Rules as data: the games, their decks, trumps and mulligans, and bridge's counts and scores."""
