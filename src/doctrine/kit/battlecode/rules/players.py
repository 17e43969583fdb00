"""Where a team's calls come from. `rc` is the year's own controller."""

from typing import Any

from mypy_extensions import mypyc_attr


@mypyc_attr(allow_interpreted_subclasses=True)
class Mind:
    """One robot's program. It lasts as long as the robot, even if that changes its kind."""

    def take_turn(self, rc: Any) -> None:
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class Player:
    """One team's chassis in one game. It supplies a mind for each robot at its first turn."""

    def new_mind(self, rc: Any) -> Mind:
        raise NotImplementedError
