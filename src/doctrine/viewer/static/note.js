// A line at the top of the page that tells the reader something in passing.
import { el, setText } from "viewer/dom.js";

const MILLISECONDS_A_LETTER = 120;
const note = el("p.note", { role: "status" });
let timer = 0;

/** A note that `stays` waits for the reader's next click or key. */
export function tell(text, { stays = false } = {}) {
  setText(note, text);
  clearTimeout(timer);
  if (text && !stays) timer = setTimeout(() => tell(""), MILLISECONDS_A_LETTER * text.length);
}

export function hangNote(root) {
  root.append(note);
  const dismiss = () => {
    // The reader may be copying a command out of it.
    const selection = getSelection();
    if (selection.isCollapsed || !note.contains(selection.anchorNode)) tell("");
  };
  for (const kind of ["click", "keydown"]) addEventListener(kind, dismiss, { capture: true });
}
