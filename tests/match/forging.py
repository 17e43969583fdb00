"""Edits that anyone can make to a replay, and that the rules alone cannot find."""


def swap_seats(replay):
    """Give each seat's name and sheet to the other, and so the win."""
    replay["seats"].reverse()
    replay["results"]["seats"].reverse()


def name_chassis(replay, chassis, seat=0):
    replay["seats"][seat]["chassis"] = replay["results"]["seats"][seat]["chassis"] = chassis


def name_edition(replay, edition):
    replay["chassis_version"] = edition
    for seat in replay["results"]["seats"]:
        seat["edition"] = edition


# Each keeps `verify` from playing the sheets again, and is filed under what it then says.
EXCUSES = {
    'chassis version "v0"': lambda replay: name_edition(replay, "v0"),
    'played by "mine:Bot"': lambda replay: name_chassis(replay, "mine:Bot"),
    "played by a person": lambda replay: name_chassis(replay, "person"),
    "played by a live agent": lambda replay: name_chassis(replay, "agent"),
}
