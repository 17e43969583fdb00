// The way back, the title, a tab for each game, and the buttons that reveal, share and explain.
import { button, el, setText, whenChanged } from "viewer/dom.js";
import { addressOf } from "viewer/link.js";
import { shortening } from "viewer/names.js";
import { hangNote, tell } from "viewer/note.js";
import { badge } from "viewer/teams.js";

export function masthead(root, show, help) {
  const { match } = show;
  const [verdict, shorten] = [el("p.verdict"), shortening(match)];

  async function share() {
    history.replaceState(null, "", addressOf(show));
    try {
      await navigator.clipboard.writeText(location.href);
      tell(
        location.protocol === "file:"
          ? `Copied a link for this computer. To send this moment, write a page with: doctrine view REPLAY --game ${show.game.number} --round ${show.round} -o PAGE.html`
          : "Copied a link to this round.",
      );
    } catch {
      tell("The address bar holds a link to this round.");
    }
  }

  const tabs = match.games.map((game) => {
    const open = () =>
      game.frames ? show.open(game) : tell(`The match was over before game ${game.number}.`);
    const result = el("span.result");
    const node = button(
      ".tab",
      `Game ${game.number} on ${game.map}`,
      open,
      `Game ${game.number}`,
      el("small", game.map),
      result,
    );
    const showResult = whenChanged((known) => {
      node.classList.toggle("unplayed", known && !game.frames);
      result.replaceChildren(...(known && game.frames ? [badge(game.end.winner)] : []));
      result.title = known && game.frames ? game.end.verdict : "";
    });
    return { game, node, showResult };
  });
  const showCurrent = whenChanged((current) => {
    for (const { game, node } of tabs) node.ariaCurrent = game === current;
    const { node } = tabs.find(({ game }) => game === current);
    node.parentNode.scrollLeft =
      node.offsetLeft - (node.parentNode.clientWidth - node.clientWidth) / 2;
  });
  const reveal = button(
    ".chip",
    "Reveal the result (R)",
    () => show.toggleResult(),
    "Result",
  );
  const terms = [
    `seed ${match.seed}`,
    match.edition && `chassis ${match.edition}`,
    match.houseRules.length > 0 && "house rules",
    match.isExcerpt && "an excerpt",
  ];
  if (match.back) {
    const { label, href } = match.back;
    root.append(el(".back", el("a", { href, title: label }, `← ${label}`)));
  }
  root.append(
    el(
      "h1",
      match.title,
      el("small", terms.filter(Boolean).join(" · ")),
    ),
    el(
      "nav",
      { ariaLabel: "Games" },
      tabs.map(({ node }) => node),
    ),
    verdict,
    el(
      ".tools",
      reveal,
      button(".chip", "Copy a link to this round", share, "Link"),
      button(".chip", "Help (?)", help, "Help"),
    ),
  );
  hangNote(root);

  return () => {
    const last = show.played.at(-1);
    const over = show.revealed || (last.number === match.lastGame && show.knowsResult(last));
    for (const { game, showResult } of tabs) {
      showResult(game.frames ? show.knowsResult(game) : over);
    }
    showCurrent(show.game);
    reveal.ariaPressed = show.revealed;
    setText(verdict, over ? shorten(match.verdict) : "");
  };
}
