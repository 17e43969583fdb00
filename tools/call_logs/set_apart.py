"""The mutants that change no number of a rule, and why. A pattern matches the start of a name."""

SET_APART = {
    "a code or a marker, on whose exact value no rule depends": [
        r"bc\d+ constants\.SHOW_",
        r"bc20 constants\.BUILDER\[[09]\] down",  # nobody builds an HQ or a cow
        r"bc20 controller\._STALE",
        r"bc20 house_rules\.OFFICIAL_SPEED",  # it is divided by itself
        r"bc21 constants\.BUILD_(POLITICIAN down|SLANDERER)",  # the rules take them as a range
        r"bc21 (controller\.BEYOND_THE_EDGE|geometry\.NO_PLACE)",
        r"bc26 (constants\.UNSEEN|controller\.FULL_SIGHT down|cat_routes\._BLOCKED up)",
        r"bc26 geometry\.LARGE up",
        r"blossom (captures\._TOO_LARGE|constants\.OFF_BOARD down)",
        r"relic (constants\.(BLUE|RED)|geometry\.FAR) ",
        r"reversi position\.WHITE",
    ],
    "a place in a table that is never read": [
        r"bc20 constants\.COST\[9\]",  # no team owns a cow
        r"bc20 constants\.DIRT_LIMIT\[[179]\]",  # miners, drones and cows hold no dirt
        r"bc21 constants\.WARM_UP\[0\]",  # a Center is never built
    ],
    "a bound that no game comes near": [
        r"baghchal position\.NO_LIMIT",
        r"bc20 constants\.OFFICIAL_ROUND_LIMIT",
        r"bc20 constants\.SIGHT\[9\]",  # a cow need only see the next tile
        r"bc20 ruin\._HIGHEST_TOLD",  # the water is below 7 in the last round
        r"bc21 controller\._FARTHEST_ROW",
        r"bc26 cats\._DIG_REACH_X4 up",  # a cat only tries the tiles beside it, all within reach
        r"bc26 constants\.ALL_CHEESE",
    ],
    "the size of a buffer, a table or a field of bits": [
        r"baghchal position\._SHEEP_SHIFT",
        r"bc2[01] geometry\.(MOST_IN_SIGHT|_?WIDEST)",
        r"bc26 (geometry\.(_FARTHEST|_seen_by)|harm\._TRAP_KEY_BITS)",
        r"bc26 geometry\.MOST_IN_SIGHT up",
        r"blossom (constants\.RULES|geometry\.DIRECTIONS|position\._COUNTERS) up",
    ],
    "the half that rounds; these could change a game, but only at a fraction within 0.001 of it": [
        r"bc20 air\.(pollution\(0\.5\)|sight\(0\.5\) down)",
    ],
    "how a log is written, or a code that no log holds": [
        r"bc20 call_log\._LONGEST_MESSAGE",
        r"bc26 call_log\._SHORT_(MOVE down|END up)",
    ],
    "read only by the bots' search": [
        r"baghchal geometry\.(SYMMETRIES|MIDDLE|RIM|_CHUNK|_chunk)",
        r"baghchal position\.(_PLY_WORTH|_save|undo)",
        r"reversi position\.(DISC_WORTH|_SAVED|_BIAS down)",
    ],
}
