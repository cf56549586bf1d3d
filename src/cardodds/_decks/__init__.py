"""A deck list and the facts of its cards become a pack."""
