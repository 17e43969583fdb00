// The address holds the game and the round: page.html#game=2&round=340
import { whole } from "viewer/dom.js";
import { tell } from "viewer/note.js";

// Browsers limit how often an address may change.
const [PAUSED_MILLISECONDS, PLAYING_MILLISECONDS] = [400, 1000];
// A number as people write it, and then any punctuation of the sentence that held the link.
const NUMBER = /^[\s+]*(?:(\d{1,3}(?:[,.'_\s]\d{3})+)|(\d+))[^\p{L}\p{N}]*$/u;

export const addressOf = (show) => `#game=${show.game.number}&round=${show.round}`;

/** Give undefined if the address does not have the name, and NaN if its value is no number. */
function numberIn(hash, name) {
  const fields = new URLSearchParams(hash.slice(1).toLowerCase().replaceAll("&amp;", "&"));
  if (!fields.has(name)) return undefined;
  const [, grouped, plain] = NUMBER.exec(fields.get(name)) ?? [];
  return Number(grouped?.replace(/\D/g, "") ?? plain);
}

/** Give the game and round that come nearest to an address, and what is wrong with it. */
function readAddress(show, hash) {
  const [first] = show.played;
  if (!hash) return [first, show.match.firstRound];
  const [number, round] = ["game", "round"].map((name) => numberIn(hash, name));
  if (number === undefined && round === undefined) return [first, 0, "names no game or round"];
  const game = number === undefined ? first : show.played.find((each) => each.number === number);
  if (!game) return [first, 0, "names a game that this page does not hold"];
  if (Number.isNaN(round)) return [game, 0, "has a round that is not a whole number"];
  if (round >= game.frames) return [game, game.frames - 1, "names a round after the game's end"];
  return [game, round ?? 0];
}

export function followLink(show, hash = location.hash) {
  const [game, round, problem] = readAddress(show, hash);
  const instead = `This is round ${whole(round)} of game ${game.number}.`;
  tell(problem ? `The link ${problem}. ${instead}` : "", { stays: true });
  return show.open(game, round);
}

export function keepLink(show) {
  let timer = null;
  function write() {
    timer = null;
    if (location.hash !== addressOf(show)) history.replaceState(null, "", addressOf(show));
  }
  addEventListener("hashchange", (event) => followLink(show, new URL(event.newURL).hash));
  show.addEventListener("change", () => {
    timer ??= setTimeout(write, show.playing ? PLAYING_MILLISECONDS : PAUSED_MILLISECONDS);
  });
}
