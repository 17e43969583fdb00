"""The rules of bc21: the only judge of what is legal."""
