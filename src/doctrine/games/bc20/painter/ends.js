// Which effect could be a robot's end, and the words for it.

const CAUSES = { shot: "Shot down", burying: "Buried" };

export function endOf(unit, effects, index, show) {
  const nameOf = (effect) => show.match.scene.facts.effects[effect.kind];
  const { side, x, y, amount: kind } = effects[index];
  const name = nameOf(effects[index]);
  if (side !== unit.side || kind !== unit.kind) return null;
  if (name === "splash") return { x, y, text: unit.carried ? "Dropped in the water" : "Drowned" };
  if (name !== "wreck") return null;
  const isCause = (effect) => effect.toX === x && effect.toY === y && CAUSES[nameOf(effect)];
  const cause = effects.slice(0, index).findLast(isCause);
  return { x, y, text: cause ? CAUSES[nameOf(cause)] : "Destroyed" };
}
