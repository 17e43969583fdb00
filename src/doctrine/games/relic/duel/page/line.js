// The WebSocket to the server, which notices a silent cut and connects again.

const HEARTBEAT = 2; // seconds
const SILENCE = 5000; // milliseconds without a message, after which the line counts as cut
const LONGEST_WAIT = 20_000; // for a new socket's first message
const RETRY = 1000;

export class Line {
  #query;
  #hear;
  #onCut;
  #socket = null;
  #timer;
  #patience = SILENCE;

  /** `query()` gives the parameters for each new socket. */
  constructor({ query, hear, onCut }) {
    [this.#query, this.#hear, this.#onCut] = [query, hear, onCut];
    addEventListener("offline", () => this.#cut());
  }

  open() {
    this.#drop();
    const query = new URLSearchParams({ ...this.#query(), heartbeat: HEARTBEAT });
    const address = new URL(`ws?${query}`, location.href);
    this.#socket = new WebSocket(address.href.replace("http", "ws"));
    this.#socket.onclose = () => this.#cut();
    this.#socket.onmessage = ({ data }) => {
      this.#patience = SILENCE;
      this.#after(SILENCE, () => this.#cut());
      this.#hear(JSON.parse(data));
    };
    this.#after(this.#patience, () => {
      this.#patience = Math.min(LONGEST_WAIT, 2 * this.#patience); // a slow link needs longer
      this.#cut();
    });
  }

  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #cut() {
    this.#drop();
    this.#after(RETRY * (1 + Math.random()), () => this.open()); // not a whole class at once
    this.#onCut();
  }

  /** A cut socket can take a minute to close, so nothing waits for that. */
  #drop() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  #after(milliseconds, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, milliseconds);
  }
}
