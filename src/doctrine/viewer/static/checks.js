// What was checked when the page was made. Whoever is sent the page has no other way to know.
import { el } from "viewer/dom.js";

export function checks(root, match) {
  const withCode = (text) => text.split("`").map((part, n) => (n % 2 ? el("code", part) : part));
  root.append(
    ...match.checks.map(({ label, text }) => el("p", el("b", `${label}: `), withCode(text))),
  );
}
