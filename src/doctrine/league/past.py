"""What a league takes over from its store, so that a new release repeats no call and no game."""

from collections.abc import Iterator
from functools import cached_property

from doctrine.kit.game import AnyGame
from doctrine.league.roster import Roster, division_key, meeting_key
from doctrine.league.store import Store
from doctrine.match.editions import editions_of
from doctrine.match.pairs import StoredSetting


class Past:
    """The earlier runs of a league."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._last = store.last_roster()
        self._divisions = self._last.divisions if self._last else []

    @cached_property
    def _settings(self) -> list[StoredSetting]:
        return [*(division.setting for division in self._divisions), *self._store.settings()]

    def edition(self, game: AnyGame) -> str | None:
        """Name the edition that last played this game, if this release has it."""
        played = (each.chassis_version for each in self._settings if each.game == game.name)
        edition = next(played, None)
        return edition if edition in editions_of(game) else None

    def brief(self, setting: StoredSetting, maps: list[str], seed: int) -> str | None:
        """Give the brief that a model was last sent for this game, these options and these maps."""
        sheets = (self._store.sheets([key]).get(key) for key in self._sheets(setting, maps, seed))
        return next((entry.brief for entry in sheets if entry and entry.brief), None)

    def _sheets(self, setting: StoredSetting, maps: list[str], seed: int) -> Iterator[str]:
        def is_alike(other: StoredSetting) -> bool:
            return (other.game, other.options) == (setting.game, setting.options)

        for division in self._divisions:
            if is_alike(division.setting) and division.maps == maps:
                yield from (s.key for e in division.entrants if e.is_model for s in e.slots)
        # The last run may have had other maps, or no model. Then only the meetings tell.
        seeds = {seed, self._last.seed if self._last else seed}
        keys = {
            division_key(each, maps, n) for each in self._settings if is_alike(each) for n in seeds
        }
        for key, *sheets in self._store.meetings_of_models() if keys else ():
            if any(meeting_key(division, *sheets) == key for division in keys):
                yield from sheets

    def going_on(self, roster: Roster) -> Roster:
        """Let a division that release 0.1 began keep its schedule, so that it stays complete."""
        last = self._last or roster
        begun = {last.division_key(each) for each in last.divisions if each.pairs is None}
        divisions = [
            d.as_in_0_1() if roster.division_key(d) in begun else d for d in roster.divisions
        ]
        return roster.model_copy(update={"divisions": divisions})
