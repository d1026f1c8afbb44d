// Who the player is: from the address of the page, and from what the browser remembers.
import { type ConnectOptions, TW } from "truewake";

const query = new URLSearchParams(location.search);
/** A token is in the fragment, which is sent to no server and so lies in no log. */
const fragment = new URLSearchParams(location.hash.slice(1));

/** Where storage is forbidden, even to name it throws. The page then does without. */
function remember(storage: () => Storage, key: string, value?: string): string | undefined {
  try {
    if (value !== undefined) {
      storage().setItem(key, value);
    }
    return storage().getItem(key) ?? undefined;
  } catch {
    return value;
  }
}

/** It lasts as long as the tab, so a reload puts the player back in their seat. */
export function rejoinSecret(secret?: string): string | undefined {
  return remember(() => sessionStorage, "truewake.secret", secret);
}

export class Identity {
  watches = query.has("watch");
  name =
    query.get("name") ??
    remember(() => localStorage, "truewake.name") ??
    `Sailor ${Math.floor(10 + 90 * Math.random())}`;

  /** The next match is joined as a new player. */
  rename(name: string): void {
    this.name = name;
    rejoinSecret("");
    remember(() => localStorage, "truewake.name", name);
  }

  options(): ConnectOptions {
    return {
      name: this.name,
      flags: TW.CLIENT_WAIT | TW.CLIENT_MAP | (this.watches ? TW.CLIENT_SPECTATOR : 0),
      gameVersion: Number(query.get("game_version")),
      joinData: query.get("join_data") ?? "",
      token: fragment.get("token") ?? "",
      rejoinSecret: this.watches ? "" : rejoinSecret(),
    };
  }
}
