"""The rules of bc20: the only judge of what is legal."""
