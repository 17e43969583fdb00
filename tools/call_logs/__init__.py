"""Small logs of random calls, which pin every number of the rules."""
