"""A live duel: two agents play turn by turn, over the Capture the Relic protocol."""
