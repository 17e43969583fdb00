// Names a film's figures, in the order in which viewer/filming.py writes them. Each is an array
// by round.

export function readScore(match, game, film) {
  const queue = film.figures.values();
  const next = () => queue.next().value;
  const figures = Object.fromEntries(match.scene.figures.map((name) => [name, next()]));
  const weights = game.scoreParts.map(next);
  const seats = match.seats.map(() => ({
    points: next(),
    gauges: match.scene.gauges.map(next),
    parts: game.scoreParts.map(() => ({
      totals: next(),
      shares: next().map((share) => share / match.scene.shareScale),
    })),
  }));
  return { figures, weights, seats };
}
