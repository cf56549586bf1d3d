"""The estimates of a plain deal, and the shuffler and record that the mulligans' trials share."""
