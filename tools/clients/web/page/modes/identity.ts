// Who the player is: from the address of the page, and from what the browser remembers.
import { type ConnectOptions, TW } from "truewake";
import { lastingMemory, tabMemory } from "./memory.js";

const query = new URLSearchParams(location.search);
/** A token is in the fragment, which is sent to no server and so lies in no log. */
const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? "";

export const SERVER_URL = new URL("play", location.href.replace(/^http/, "ws"));

const NAME_KEY = "truewake.name";
/** Each tab that joins writes here, and the browser tells the others. */
const CLAIM_KEY = "truewake.claim";

export class Identity {
  watches = query.has("watch");
  name =
    query.get("name") ??
    lastingMemory.get(NAME_KEY) ??
    `Sailor ${Math.floor(10 + 90 * Math.random())}`;
  /** Hears that another tab has joined as this player. */
  onClaimed = () => {};

  constructor() {
    addEventListener("storage", ({ key, newValue }) => {
      if (key === CLAIM_KEY && !this.watches && newValue?.replace(/^\S* /, "") === this.#player) {
        this.onClaimed();
      }
    });
  }

  /** The account goes with the player, unless this browser has one by that name already. */
  rename(name: string): void {
    const secret = this.#secret;
    this.name = name;
    if (!this.#secret) {
      this.#keep(secret);
    }
    lastingMemory.set(NAME_KEY, name);
  }

  /** The server has let this tab in, and given it that rejoin secret. */
  claim(secret: string): void {
    if (!this.watches) {
      this.#keep(secret);
      if (!token && lastingMemory.get(NAME_KEY) === undefined) {
        lastingMemory.set(NAME_KEY, this.name);
      }
      lastingMemory.set(CLAIM_KEY, `${Math.random()} ${this.#player}`);
    }
  }

  options(): ConnectOptions {
    const flags = TW.CLIENT_WAIT | TW.CLIENT_MAP | TW.CLIENT_FOLLOW;
    return {
      name: this.name,
      flags: flags | (this.watches ? TW.CLIENT_SPECTATOR : 0),
      gameVersion: Number(query.get("game_version")),
      joinData: query.get("join_data") ?? "",
      token,
      rejoinSecret: this.watches ? "" : this.#secret,
    };
  }

  /** Each name is a player of its own, so that one browser can hold several. Storage is already
   * apart for each host and port, but a proxy may have many servers behind one. */
  get #secretKey(): string {
    return `truewake.secret ${SERVER_URL.pathname} ${token ? "token" : `name ${this.name}`}`;
  }

  /** The end of a token is a part of its signature: enough to tell it from another. */
  get #player(): string {
    return `${this.#secretKey} ${token.slice(-8)}`;
  }

  /** The tab's own comes first, since another tab may have joined with another token. */
  get #secret(): string {
    return tabMemory.get(this.#secretKey) ?? lastingMemory.get(this.#secretKey) ?? "";
  }

  #keep(secret: string): void {
    if (secret) {
      tabMemory.set(this.#secretKey, secret);
      lastingMemory.set(this.#secretKey, secret);
    }
  }
}
