// What is being watched: the game, the moment, the speed, and how much has been given away.
import { clamp } from "viewer/dom.js";
import { Film } from "viewer/film.js";
import { readScore } from "viewer/score.js";
import { NEUTRAL, TEAMS } from "viewer/teams.js";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];
const FILMS_KEPT = 5;
const LONGEST_TICK = 0.25; // seconds; a tab that was in the background must not jump ahead

export class Show extends EventTarget {
  game = null;
  film = null;
  score = null;
  time = 0; // in rounds; between two whole numbers, the later round is under way
  playing = false;
  speed = 1;
  revealed = false;
  selected = null; // a unit's key
  following = false;
  spot = null; // the ringed tile, where the chosen event happened
  cardClosed = false;
  #films = new Map();
  #furthest = new Map();
  #places = new Map();
  #wanted = null;

  constructor(match) {
    super();
    this.match = match;
    this.played = match.games.filter((game) => game.frames);
  }

  get round() {
    return Math.ceil(this.time);
  }

  get atEnd() {
    return this.time === this.film.lastRound;
  }

  get rate() {
    return this.match.scene.pace * this.speed;
  }

  get unit() {
    return this.film.units.get(this.selected);
  }

  /** The last round of this game that the viewer has seen or asked to know about. */
  get known() {
    return this.revealed ? this.film.lastRound : this.#furthest.get(this.game);
  }

  knowsResult(game) {
    return this.revealed || this.#furthest.get(game) === game.frames - 1;
  }

  teamOf(side) {
    return TEAMS[this.game.sides.indexOf(side)] ?? NEUTRAL;
  }

  /** One of the camera's own figures, now. */
  figure(name) {
    return this.score.figures[name][this.round];
  }

  set(changes) {
    if ("time" in changes) Object.assign(this, { spot: null, cardClosed: false });
    Object.assign(this, changes);
    this.film.seek(this.round);
    this.#furthest.set(this.game, Math.max(this.round, this.#furthest.get(this.game) ?? 0));
    this.#places.set(this.game, this.round);
    this.dispatchEvent(new Event("change"));
  }

  /** By default a game opens where it was left. */
  async open(game, round = this.#places.get(game) ?? 0) {
    this.#wanted = game;
    const film = await this.#load(game);
    if (this.#wanted !== game) return;
    const [score, time] = [readScore(this.match, game, film), clamp(round, 0, film.lastRound)];
    this.set({ game, film, score, time, playing: false, selected: null, following: false });
  }

  /** Have the first few other games ready, so that their tabs answer at once. */
  async preload() {
    for (const game of this.played.slice(0, FILMS_KEPT - 1)) await this.#load(game);
  }

  #load(game) {
    const film = this.#films.get(game) ?? Film.load(this.match.scene, game);
    this.#films.delete(game);
    this.#films.set(game, film);
    if (this.#films.size > FILMS_KEPT) this.#films.delete(this.#films.keys().next().value);
    return film;
  }

  seek(round) {
    const time = clamp(Math.round(round), 0, this.film.lastRound);
    this.set({ time, playing: this.playing && time < this.film.lastRound });
  }

  step(rounds) {
    this.playing = false;
    this.seek(this.round + rounds);
  }

  toggle() {
    this.set({ playing: !this.playing, time: this.atEnd ? 0 : this.round });
  }

  toggleResult() {
    this.set({ revealed: !this.revealed, cardClosed: false });
  }

  /** Ask the page to scroll to the board, if it is off the screen. */
  look() {
    this.dispatchEvent(new Event("look"));
  }

  /** Go to an event's round and place. The end card would hide that place. */
  visit(event) {
    const time = Math.min(event.round, this.film.lastRound);
    const there = event.place && { spot: [...event.place], following: false, cardClosed: true };
    this.set({ time, playing: false, ...there });
    this.look();
  }

  changeSpeed(steps) {
    this.set({ speed: SPEEDS[clamp(SPEEDS.indexOf(this.speed) + steps, 0, SPEEDS.length - 1)] });
  }

  /** Go to the next event (1) or the one before (-1). */
  skipToEvent(direction) {
    const ahead = this.game.events.filter(
      ({ round }) => Math.sign(round - this.round) === direction,
    );
    const event = ahead.at(direction > 0 ? 0 : -1);
    if (event) this.visit(event);
    else this.step(direction * Infinity);
  }

  tick(seconds) {
    const last = this.film.lastRound;
    const time = Math.min(last, this.time + Math.min(seconds, LONGEST_TICK) * this.rate);
    this.set({ time, playing: time < last });
  }
}
