"""Plays the games that it is asked for, a line each, and times them.

Another installation's Python runs this file too, so it uses only what release 0.1 made public.
"""

import inspect
import json
import sys
import time

import doctrine


def main(game: str, sheet: str, edition: str) -> None:
    has_editions = "edition" in inspect.signature(doctrine.play_match).parameters
    chosen = {"edition": edition} if has_editions else {}
    for line in sys.stdin:
        map_name, seed = json.loads(line)
        started = time.process_time()
        try:
            results = doctrine.play_match(
                game,
                sheet,
                sheet,
                seed=seed,
                maps=[map_name],
                games=1,
                **chosen,  # type: ignore[arg-type]
            )
        except doctrine.DoctrineError as error:
            sys.exit(f"error: {error}")
        seconds, [played] = time.process_time() - started, results["games"]
        timing = {"turns": played["turns"], "seconds": seconds, "hash": played["hash"]}
        print(json.dumps(timing), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
