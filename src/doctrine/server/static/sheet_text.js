// A sheet as its author typed it. One value can be changed while all the rest stays as it is.

const TOKEN =
  /(?:\s|\/\/.*|\/\*[^]*?\*\/)*("(?:[^"\\\r\n]|\\[^])*"|'(?:[^'\\\r\n]|\\[^])*'|[\p{L}\p{N}_$+.\\-]+|[^]|$)/uy;
const WORD = /^["'\p{L}\p{N}_$+.-]./u;
const ESCAPED = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f", "\n": "" };
const NESTING_LIMIT = 16;
const TEXTS = ["notes", "motto"];

/** As on the server, case, spaces, hyphens and underscores do not count in a name. */
export const folded = (name) => name.replace(/[\s_\-\u200b]+/g, "").toLowerCase();

function unquoted(token) {
  if (!/^["']/.test(token)) return token;
  return token
    .slice(1, -1)
    .replace(/\\(u[0-9a-f]{4}|x[0-9a-f]{2}|[^])/gi, (_, code) =>
      code.length > 1 ? String.fromCharCode(parseInt(code.slice(1), 16)) : (ESCAPED[code] ?? code),
    );
}

/** Give where the value lies and, for an object, its members. Throw if the text is broken. */
function parse(text) {
  let token;
  const next = () => {
    TOKEN.lastIndex = token?.end ?? 0;
    const [, word] = TOKEN.exec(text);
    token = { word, start: TOKEN.lastIndex - word.length, end: TOKEN.lastIndex };
    return word;
  };
  const need = (isSo) => {
    if (!isSo) throw new SyntaxError();
  };
  const isWord = () => WORD.test(token.word) || /^[\p{L}\p{N}]$/u.test(token.word);

  function value(depth) {
    const { word, start } = token;
    const closing = { "{": "}", "[": "]" }[word];
    need(depth < NESTING_LIMIT && (closing || isWord()));
    if (!closing) return token;
    const members = [];
    for (next(); token.word !== closing; ) {
      const name = token;
      if (word === "{") need(isWord() && next() === ":" && next());
      members.push({ name, value: value(depth + 1) });
      if (next() === ",") next();
      else need(token.word === closing);
    }
    return { start, end: token.end, members: word === "{" ? members : null };
  }

  need(next() === "{");
  const root = value(0);
  need(next() === "");
  return root;
}

const memberOf = (object, wanted) =>
  object.members.find(({ name }) => folded(unquoted(name.word)) === folded(wanted))?.value;

export class SheetText {
  #text;
  #root;
  #knobs;

  /** Give null for a text that is no JSON object, or whose "sheet" is none. */
  static read(text) {
    try {
      const read = new SheetText(text);
      return read.#knobs.members ? read : null;
    } catch (error) {
      if (error instanceof SyntaxError) return null;
      throw error;
    }
  }

  constructor(text) {
    [this.#text, this.#root] = [text, parse(text)];
    this.#knobs = memberOf(this.#root, "sheet") ?? this.#root;
  }

  #holder(name) {
    return TEXTS.includes(name) ? this.#root : this.#knobs;
  }

  /** Give a knob or a text as it was written, without any quotes, or undefined. */
  get(name) {
    const found = memberOf(this.#holder(name), name);
    if (!found || (found.word === "null" && TEXTS.includes(name))) return undefined;
    return unquoted(this.#text.slice(found.start, found.end));
  }

  /** Give the text with this one value changed or added. */
  with(name, value) {
    const [holder, written] = [this.#holder(name), JSON.stringify(value)];
    const put = (start, end, part) => this.#text.slice(0, start) + part + this.#text.slice(end);
    const found = memberOf(holder, name);
    if (found) return put(found.start, found.end, written);
    // It goes first, where it cannot come between a member and its comment.
    const space = /^\s*/.exec(this.#text.slice(holder.start + 1))[0];
    const comma = holder.members.length ? (space ? "," : ", ") : "";
    return put(holder.start + 1, holder.start + 1, `${space}"${name}": ${written}${comma}`);
  }
}
