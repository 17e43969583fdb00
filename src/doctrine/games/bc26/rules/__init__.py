"""The 2026 rule set. A chassis may import only `constants`, `geometry` and `controller`."""
