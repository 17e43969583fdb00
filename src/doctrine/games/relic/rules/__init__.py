"""The rules of relic: the only judge of what is legal."""
