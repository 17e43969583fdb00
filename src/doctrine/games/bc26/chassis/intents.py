"""What a robot is trying to do. Replays store these codes, so they never change."""

from typing import Final

EXPLORE: Final = 0
VISIT_MINE: Final = 1
FETCH_CHEESE: Final = 2
FERRY: Final = 3
FIGHT: Final = 4
FLEE: Final = 5
HUNT_CAT: Final = 6
DEFEND: Final = 7
RAID: Final = 8
RALLY: Final = 9
PATROL: Final = 10
THROW: Final = 11
REPORT: Final = 12
REIGN: Final = 13
