// Which effect could be a body's end, and the words for it. A blow is filmed just before the death
// that it causes. A crowning and a thrown rat's impact are filmed just after.

const [RAT, KING, CAT] = [0, 1, 2];
const BLOWS = {
  bite: "Killed by a bite",
  scratch: "Killed by a cat's scratch",
  trap: "Killed by a trap",
  impact: "Killed by a fall",
};

export function endOf(unit, effects, index, show) {
  const { facts } = show.match.scene;
  const nameOf = (effect) => effect && facts.effects[effect.kind];
  const { side, x, y, amount: kind } = effects[index];
  if (nameOf(effects[index]) !== "death" || side !== unit.side || kind !== unit.kind) return null;
  const gapTo = (tileX, tileY) => Math.max(Math.abs(tileX - x), Math.abs(tileY - y));
  const isNear = (effect, reach) => gapTo(effect.toX, effect.toY) <= reach;

  function cause() {
    const before = effects.slice(0, index).findLast((effect) => nameOf(effect) !== "backstab");
    const after = effects.slice(index).find((effect) => nameOf(effect) !== "death");
    const reach = (kind === RAT ? 0 : 1) + (nameOf(before) === "trap" ? 1 : 0);
    if (BLOWS[nameOf(before)] && isNear(before, reach)) return BLOWS[nameOf(before)];
    if (nameOf(after) === "crowning" && isNear(after, 2))
      return after.side === side ? "Merged into a new king" : "Crushed by a new king";
    if (nameOf(after) === "impact" && isNear(after, kind === RAT ? 1 : 2))
      return "Killed by a thrown rat";
    if (kind === KING && unit.health <= facts.hunger) return "Starved";
    const isCatNear = (other) => other.kind === CAT && gapTo(other.x, other.y) <= 2;
    if (kind === RAT && [...show.film.units.values()].some(isCatNear)) return "Eaten by a cat";
    return "Died";
  }

  return { x, y, text: cause() };
}
