// A client in a live match, over a WebSocket that it opens and reopens by itself.
import * as abi from "./abi.js";
import { TW } from "./abi.js";
import { Client, now } from "./client.js";
import type { Core } from "./core.js";
import { type Conditions, Link } from "./link.js";
import { Redialler } from "./redialler.js";

/** As in `tw_client_desc`. */
export type ConnectOptions = Partial<
  Pick<
    abi.ClientDesc,
    "name" | "flags" | "gameVersion" | "timeoutMs" | "joinData" | "token" | "rejoinSecret"
  >
>;

/** How the rules finished a match. */
export interface MatchResult {
  /** What they gave to `game.finish`, or "null". */
  json: string;
  /** The pause before the next match, or 0 if this was the last. */
  intermissionSeconds: number;
}

/** With frames further apart than this, as in a hidden tab, messages drive the updates. */
const IDLE_SECONDS = 0.05;

export class Connection extends Client {
  readonly conditions: Conditions = { lagMs: 0, lossPercent: 0 };
  #link?: Link;
  /** Whether the core counts on that link. It starts by counting on the first. */
  #linked = true;
  readonly #redialler: Redialler;
  #redials = true;
  #updatedAt = 0;

  /** `url` is such as `ws://127.0.0.1:7778/play`. */
  constructor(
    core: Core,
    readonly url: string,
    options: ConnectOptions = {},
  ) {
    super(core, core.create(abi.ClientDesc, options, core.c.tw_client_create));
    this.#redialler = new Redialler(url, () => this.update());
    try {
      this.#dial();
    } catch (error) {
      super.destroy();
      throw error;
    }
  }

  override update(seconds = now()): void {
    this.#updatedAt = now();
    super.update(seconds);
    this.#flush();
    const needed = this.c.tw_client_needs_transport(this.handle) !== 0;
    const { state } = this.status();
    if ((needed && this.#linked) || state === TW.STATE_CLOSED) {
      this.#hangUp();
    }
    if (needed && this.#redials && this.#link === undefined && this.#redialler.isDue()) {
      this.#dial();
    }
    this.#redialler.setWaking(state === TW.STATE_RECONNECTING);
  }

  /** Leaves the match. A page that merely closes keeps its place for the grace period. */
  override destroy(): void {
    this.c.tw_client_leave(this.handle);
    this.#flush();
    this.#hangUp();
    this.#redialler.setWaking(false);
    super.destroy();
  }

  /** For when another client has the player: once this one's link is lost, it stays lost. */
  stopRedialling(): void {
    this.#redials = false;
    if (!this.#linked) {
      this.#hangUp();
    }
  }

  /** Ends the wait of a client with `TW.CLIENT_WAIT`, which waits in each match that it follows. */
  join(): void {
    this.c.tw_client_join(this.handle);
  }

  setInput(input: Partial<abi.Input>): void {
    this.core.put(abi.Input, input, (at) => this.c.tw_client_set_input(this.handle, at));
  }

  /** To the game's rules. False if it is too long, or too many are waiting. */
  send(message: Uint8Array | string): boolean {
    const call = (at: number, size: number) =>
      this.c.tw_client_send_game_message(this.handle, at, size);
    return this.core.lend(message, call) === TW.OK;
  }

  /** For a spectator. */
  watch(boat: number): void {
    this.c.tw_client_watch_boat(this.handle, boat);
  }

  /** What `TW.BUTTON_USE` or `TW.BUTTON_JUMP` would do now, for a prompt. */
  action(button: number): abi.Action | undefined {
    return this.one(abi.Action, this.c.tw_web_get_action, button);
  }

  /** How long a player whose boat is lost waits for another, if the level gives one. */
  respawnSeconds(): number | undefined {
    const seconds = this.c.tw_web_respawn_seconds(this.handle);
    return seconds < 0 ? undefined : seconds;
  }

  /** A boat as the newest snapshot has it, with no prediction. */
  serverPose(boat: number): abi.Pose | undefined {
    return this.one(abi.Pose, this.c.tw_web_get_server_pose, boat);
  }

  /** Every boat of the match, for a client with `TW.CLIENT_MAP`. */
  map(): abi.MapBoat[] {
    return this.indexed(abi.MapBoat, this.c.tw_client_get_map_boat);
  }

  stats(): abi.ClientStats {
    return this.must(this.whole(abi.ClientStats, this.c.tw_client_get_stats));
  }

  closeText(): string {
    return this.core.text(this.c.tw_client_close_text(this.handle));
  }

  rejoinSecret(): string {
    return this.core.text(this.c.tw_client_rejoin_secret(this.handle));
  }

  /** It lasts until the next match, or for good once the client has closed. */
  result(): MatchResult | undefined {
    const { core, c, handle } = this;
    return core.borrow(8, (at) => {
      const json = core.text(c.tw_client_result(handle, at));
      return json ? { json, intermissionSeconds: core.view.getFloat64(at, true) } : undefined;
    });
  }

  #dial(): void {
    this.#redialler.dialled();
    this.#link = new Link(this.url, this.conditions, {
      opened: () => {
        this.c.tw_client_transport_opened(this.handle);
        this.#linked = true;
        this.#redialler.answered();
        this.update();
      },
      received: (frame) => {
        this.core.lend(frame.subarray(1), (at, size) =>
          this.c.tw_client_receive(this.handle, frame[0], at, size, now()),
        );
        if (frame[0] === TW.CHANNEL_RELIABLE || now() - this.#updatedAt > IDLE_SECONDS) {
          this.update();
        }
      },
      closed: () => {
        this.c.tw_client_transport_closed(this.handle);
        this.#hangUp();
        this.update();
      },
    });
  }

  #hangUp(): void {
    this.#link?.close();
    this.#link = undefined;
    this.#linked = false;
  }

  #flush(): void {
    const { core, c, handle } = this;
    const room = TW.MAX_MESSAGE_SIZE;
    core.borrow(8 + room, (at) => {
      const [channel, size, message] = [at, at + 4, at + 8];
      const take = () => c.tw_client_take_message(handle, channel, message, room, size);
      while (this.#link?.open && take() === TW.OK) {
        const bytes = core.bytes(message, core.view.getUint32(size, true));
        this.#link.send(Uint8Array.of(core.view.getUint32(channel, true), ...bytes));
      }
    });
  }
}
