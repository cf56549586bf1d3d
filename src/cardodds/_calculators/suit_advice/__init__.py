"""What `suit` and `split` share: a line of play in words, and finesse or drop."""
