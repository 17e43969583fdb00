// What lies over the board: the opening card, the end card, news, and a warning.
import { button, capitalised, el, icon, percent, setText, whenChanged, whole } from "viewer/dom.js";
import { seatName, shortening } from "viewer/names.js";
import { ofSeat } from "viewer/teams.js";

const NEWS_SECONDS = 2.5;

export function cards(root, show) {
  const [holder, news, warning] = [el(".cards"), el("p.news", { role: "status" }), el("p.warning")];
  root.append(holder, el(".notices", warning, news));

  const shorten = shortening(show.match);
  const showCard = whenChanged((_game, card) =>
    holder.replaceChildren(...(card ? [card(show)] : [])),
  );

  const showNews = whenChanged((event) => {
    news.replaceChildren();
    if (event) news.append(ofSeat(event.seat, "b", event.mark.label), shorten(event.text));
  });

  return () => {
    const { game, round } = show;
    const waiting = round === 0 && !show.playing && show.selected === null;
    showCard(game, show.cardClosed ? null : show.atEnd ? endCard : waiting ? openingCard : null);
    const recent = round - (show.playing ? show.rate * NEWS_SECONDS : 3);
    const isNews = (event) =>
      event.round > recent && event.round <= round && event.mark && event.mark.weight !== "minor";
    showNews(show.atEnd ? undefined : game.events.findLast(isNews));
    setText(warning, game.warning && round >= game.warning.round ? game.warning.text : "");
  };
}

function openingCard(show) {
  const label = `Watch game ${show.game.number}`;
  return button(".primary.opening", label, () => show.toggle(), icon("play"), label);
}

function endCard(show) {
  const { match, game } = show;
  const { end } = game;
  const next = show.played[show.played.indexOf(game) + 1];
  const title =
    end.winner === null ? capitalised(end.verdict) : [seatName(match, end.winner), " wins"];
  const close = () => show.set({ cardClosed: true });
  const when = end.winner === null ? "" : `Round ${whole(end.rounds)}: `;
  return ofSeat(
    end.winner,
    "article.card.end",
    button(".quiet.close", "Look at the board", close, icon("close")),
    el("p.eyebrow", `Game ${game.number} on ${game.map}`),
    el("h2", title),
    el("p.why", capitalised(`${when}${end.ending}.`)),
    scorecard(match, end),
    el(
      "ul",
      end.reasons.map((reason) => el("li", reason)),
    ),
    game.number === match.lastGame && el("p.verdict", match.verdict),
    el(
      "footer",
      button("", "Watch again", () => show.toggle(), "Watch again"),
      next && button(".primary", "Next game", () => show.open(next, 0), "Next game"),
    ),
  );
}

function scorecard(match, end) {
  const seats = match.seats.map((_, seat) => seat);
  const partRow = (part) =>
    el(
      "tr",
      el("th", part.name, el("small", ` ×${part.weight}`)),
      seats.map((seat) =>
        el("td", whole(part.totals[seat]), el("small", percent(part.shares[seat]))),
      ),
    );
  const totalRow = (selector, name, totals) =>
    el(
      selector,
      el("th", name),
      totals.map((total) => el("td", whole(total))),
    );
  return el(
    "table",
    el(
      "tr",
      el("td"),
      seats.map((seat) => el("th", seatName(match, seat))),
    ),
    end.counts.map(({ name, totals }, index) => totalRow(index ? "tr" : "tr.lead", name, totals)),
    end.parts.map(partRow),
    totalRow(end.counts.length ? "tr" : "tr.lead", "points", end.points),
  );
}
