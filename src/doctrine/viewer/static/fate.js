// What became of a unit that left the board. The film does not tie an effect to a unit, so the
// painter says which effects could be a unit's end, and each unit gets the nearest that is free.

const REACH = 8; // tiles; a unit may move, or be thrown, in the round in which it goes

/** Give the `text` and `place` of a unit's end in a round, and the key of any `heir`. */
export function fateOf(key, round, show, painter) {
  const { film } = show;
  const before = film.peek(round - 1, () => Array.from(film.units.values(), (one) => ({ ...one })));
  return film.peek(round, () => {
    const gone = before.filter((unit) => !film.units.has(unit.key));
    const unit = gone.find((each) => each.key === key);
    const end = matchEnds(gone, film.effectsOf(round), show, painter).get(unit);
    const { text = "Left the board", x = unit.x, y = unit.y, hasHeir } = end ?? {};
    const isHeir = (other) => other.born === round && other.x === x && other.y === y;
    const heir = hasHeir ? [...film.units.values()].find(isHeir)?.key : undefined;
    return { text, place: [x, y], heir };
  });
}

function matchEnds(gone, effects, show, painter) {
  const pairing = (unit, index) => {
    const end = painter.endOf?.(unit, effects, index, show);
    const cost = end ? (end.x - unit.x) ** 2 + (end.y - unit.y) ** 2 : Infinity;
    return { unit, index, end, cost };
  };
  const candidates = gone
    .flatMap((unit) => effects.map((_, index) => pairing(unit, index)))
    .filter(({ cost }) => cost <= REACH ** 2)
    .sort((a, b) => a.cost - b.cost);
  const pairs = [];
  for (const next of candidates) {
    if (!pairs.some(({ unit, index }) => unit === next.unit || index === next.index))
      pairs.push(next);
  }
  // A unit that stepped into another's tile is not the one that stood there.
  for (const one of pairs) {
    for (const other of pairs) {
      const swapped = [pairing(one.unit, other.index), pairing(other.unit, one.index)];
      if (swapped[0].cost + swapped[1].cost >= one.cost + other.cost) continue;
      Object.assign(one, swapped[0]);
      Object.assign(other, swapped[1]);
    }
  }
  return new Map(pairs.map(({ unit, end }) => [unit, end]));
}
