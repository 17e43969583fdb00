// The address holds the game and the round: page.html#game=2&round=340

const SETTLE_MILLISECONDS = 400; // browsers limit how often an address may change

export const addressOf = (show) => `#game=${show.game.number}&round=${show.round}`;

export function followLink(show) {
  if (!location.hash) return show.open(show.played[0], show.match.firstRound);
  const wanted = new URLSearchParams(location.hash.slice(1));
  const game = show.played.find(({ number }) => number === Number(wanted.get("game")));
  if (!game && wanted.has("game")) return show.open(show.played[0], 0);
  return show.open(game ?? show.played[0], Math.round(Number(wanted.get("round"))) || 0);
}

export function keepLink(show) {
  let timer = 0;
  addEventListener("hashchange", () => followLink(show));
  show.addEventListener("change", () => {
    clearTimeout(timer);
    if (show.playing) return;
    timer = setTimeout(() => history.replaceState(null, "", addressOf(show)), SETTLE_MILLISECONDS);
  });
}
