// Who the player is: from the address of the page, and from what the browser remembers.
import { type ConnectOptions, TW } from "truewake";
import { nameProblem, tokenIn, tokenProblem } from "./credentials.js";
import { lastingMemory, tabMemory } from "./memory.js";

const query = new URLSearchParams(location.search);

export const SERVER_URL = new URL("play", location.href.replace(/^http/, "ws"));

const NAME_KEY = "truewake.name";
/** Each tab that joins writes here, and the browser tells the others. */
const CLAIM_KEY = "truewake.claim";

/** A token is in the fragment, which is sent to no server and so lies in no log. */
export function tokenInAddress(): string {
  return tokenIn(new URLSearchParams(location.hash.slice(1)).get("token") ?? "");
}

/** So that a reload is of the same player. */
function editAddress(edit: (address: URL) => void): void {
  const address = new URL(location.href);
  edit(address);
  history.replaceState(null, "", address);
}

function suggestName(): string {
  const name = `Sailor ${Math.floor(10 + 90 * Math.random())}`;
  lastingMemory.set(NAME_KEY, name);
  return name;
}

export class Identity {
  watches = query.has("watch");
  name = query.get("name")?.trim() ?? lastingMemory.get(NAME_KEY) ?? suggestName();
  token = tokenInAddress();
  /** Hears that another tab has joined as this player. */
  onClaimed = () => {};

  constructor() {
    addEventListener("storage", ({ key, newValue }) => {
      if (key === CLAIM_KEY && !this.watches && newValue?.replace(/^\S* /, "") === this.#player) {
        this.onClaimed();
      }
    });
  }

  /** Why the player cannot join as they are. A token brings its own name. */
  get problem(): string | undefined {
    return this.token ? tokenProblem(this.token) : nameProblem(this.name);
  }

  /** The account goes with the player. Gives what is wrong with the name, if anything. */
  rename(typed: string): string | undefined {
    const [name, secret] = [typed.trim(), this.#secret];
    const isTaken = name !== this.name && secret && lastingMemory.get(this.#secretKeyOf(name));
    const problem = isTaken ? "Another player in this browser has that name." : nameProblem(name);
    if (problem) {
      return problem;
    }
    if (secret) {
      this.#keep("");
    }
    this.name = name;
    if (secret) {
      this.#keep(secret);
    }
    lastingMemory.set(NAME_KEY, name);
    editAddress(({ searchParams }) => searchParams.has("name") && searchParams.set("name", name));
  }

  /** Takes a token or a link, or gives what is wrong with it. */
  present(typed: string): string | undefined {
    const token = tokenIn(typed);
    const problem = tokenProblem(token);
    this.hold(problem ? this.token : token);
    return problem;
  }

  /** Takes a token that is whole, or none. */
  hold(token: string): void {
    this.token = token;
    editAddress((address) => {
      address.hash = token && `token=${token}`;
    });
  }

  watch(watches: boolean): void {
    this.watches = watches;
    editAddress(({ searchParams }) => watches || searchParams.delete("watch"));
  }

  /** The server has let this tab in, and given it that rejoin secret. */
  claim(secret: string): void {
    if (!this.watches && secret) {
      this.#keep(secret);
      if (!this.token && lastingMemory.get(NAME_KEY) === undefined) {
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
      token: this.token,
      rejoinSecret: this.watches ? "" : this.#secret,
    };
  }

  /** Each name is a player of its own, so that one browser can hold several. Storage is already
   * apart for each host and port, but a proxy may have many servers behind one. */
  #secretKeyOf(name: string): string {
    return `truewake.secret ${SERVER_URL.pathname} ${this.token ? "token" : `name ${name}`}`;
  }

  get #secretKey(): string {
    return this.#secretKeyOf(this.name);
  }

  /** The end of a token is a part of its signature: enough to tell it from another. */
  get #player(): string {
    return `${this.#secretKey} ${this.token.slice(-8)}`;
  }

  /** The tab's own comes first, since another tab may have joined with another token. */
  get #secret(): string {
    return tabMemory.get(this.#secretKey) || lastingMemory.get(this.#secretKey) || "";
  }

  #keep(secret: string): void {
    tabMemory.set(this.#secretKey, secret);
    lastingMemory.set(this.#secretKey, secret);
  }
}
