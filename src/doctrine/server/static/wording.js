// Matches, tournaments and times in words, as every page tells them.

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const moment = (seconds) =>
  new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export function roughly(seconds) {
  if (seconds < 90) return counted(Math.max(5, 5 * Math.round(seconds / 5)), "second");
  if (seconds < 90 * 60) return counted(Math.round(seconds / 60), "minute");
  return counted(Math.round(seconds / 360) / 10, "hour");
}

export function countdown(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  if (whole >= 2 * 86400) return counted(Math.floor(whole / 86400), "day");
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  return (parts[0] ? parts : parts.slice(1))
    .map((part, place) => String(part).padStart(place ? 2 : 1, "0"))
    .join(":");
}

export function matchOutcome({ state, results, seats, error }) {
  if (state === "waiting")
    return `${seats.filter((seat) => seat.receipt).length} of ${seats.length} sheets are in`;
  if (!results) return error ?? "being played";
  const wins = seats.map((_, seat) => results.games.filter((game) => game.winner === seat).length);
  const who = results.winner === null ? "drawn" : `${seats[results.winner].name} won`;
  const fallbacks = seats
    .filter((seat) => seat.fallback)
    .map(({ name }) => `. ${name} sent no sheet, so standard played for it as a fallback`);
  return `${who}, ${wins.sort((a, b) => b - a).join("-")}${fallbacks.join("")}`;
}

export function tournamentState({ state, round, round_count: count }) {
  if (state === "finished") return `Finished, after ${counted(round, "round")}`;
  return `Round ${round} of ${count} is ${state === "open" ? "open" : "being played"}`;
}
