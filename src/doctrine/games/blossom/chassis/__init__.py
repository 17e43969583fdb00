"""The standard blossom chassis, which blends three styles."""
