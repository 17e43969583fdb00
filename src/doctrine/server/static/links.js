// Secret links. The server shows each only once, so the tab keeps them until told to forget.
import { el } from "viewer/dom.js";
import { address } from "./api.js";

export const seatLink = (token) => address(`editor#seat=${token}`);
export const invitationLink = ({ id, invitation }) =>
  address(`tournaments/${id}#invitation=${invitation}`);

export class KeptLinks {
  #root;
  #key;

  constructor(root, name) {
    [this.#root, this.#key] = [root, address(name)];
    this.#show();
  }

  get #groups() {
    return JSON.parse(sessionStorage.getItem(this.#key) ?? "[]");
  }

  /** `links` has a label and an address for each. */
  add(heading, links) {
    sessionStorage.setItem(this.#key, JSON.stringify([{ heading, links }, ...this.#groups]));
    this.#show();
    this.#root.scrollIntoView({ block: "nearest" });
  }

  #show() {
    const forget = () => {
      if (!confirm("Forget these links? They cannot be shown again.")) return;
      sessionStorage.removeItem(this.#key);
      this.#show();
    };
    this.#root.hidden = this.#groups.length === 0;
    this.#root.replaceChildren(
      ...this.#groups.flatMap(({ heading, links }) => [
        el("p", el("b", heading)),
        ...links.map(([label, href]) => el("p", `${label}: `, el("a", { href }, href))),
      ]),
      el(
        "p.row",
        el("span.dim", "Only this tab remembers these links, so copy them now."),
        el("button", { type: "button", onclick: forget }, "Forget them"),
      ),
    );
  }
}
