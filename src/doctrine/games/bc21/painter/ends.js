// Which effect could be a robot's end, and the words for it.

const [CENTER, POLITICIAN, SLANDERER] = [0, 1, 2];

export function endOf(unit, effects, index, show) {
  const { kind, side, toX: x, toY: y, amount } = effects[index];
  const name = show.match.scene.facts.effects[kind];
  if (side === unit.side) {
    if (name === "speech" && unit.kind === POLITICIAN)
      return { x, y, text: "Spent itself on a speech" };
    if (name === "death" && amount === unit.kind) return { x, y, text: "Killed by a speech" };
  } else if (name === "expose" && unit.kind === SLANDERER) {
    return { x, y, text: "Exposed by a muckraker" };
  } else if (name === "conversion" && amount === unit.kind) {
    const captor = show.match.seats[show.teamOf(side).seat].name;
    const deed = unit.kind === CENTER ? "Captured" : "Won over";
    return { x, y, text: `${deed} by ${captor} with a speech`, hasHeir: true };
  }
  return null;
}
