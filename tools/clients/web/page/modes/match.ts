// Playing in the server's match, or watching it.
import type { Vector2 } from "three";
import { type ClientStatus, Connection, type Core, TW } from "truewake";
import { aimOf } from "../controls/aim.js";
import type { Controls } from "../controls/controls.js";
import { byId } from "../hud/dom.js";
import { clockText } from "../hud/names.js";
import { NetworkPanel } from "../hud/network.js";
import type { Notice } from "../hud/notice.js";
import { showPrompts } from "../hud/prompts.js";
import type { Stage } from "../scene/stage.js";
import { View } from "../view.js";
import { type Identity, rejoinSecret } from "./identity.js";
import type { Mode } from "./mode.js";

const CLOSE_TITLES: Record<number, string> = {
  [TW.CLOSE_UNREACHABLE]: "The server cannot be reached",
  [TW.CLOSE_LOST]: "The connection was lost",
  [TW.CLOSE_FULL]: "The server is full",
  [TW.CLOSE_SERVER_STOPPED]: "The server has stopped",
  [TW.CLOSE_REPLACED]: "You are playing in another tab",
  [TW.CLOSE_MATCH_OVER]: "The match is over",
  [TW.CLOSE_BAD_TOKEN]: "This server needs a valid token",
};
const BUTTONS = [
  ["boost", TW.BUTTON_BOOST],
  ["use", TW.BUTTON_USE],
  ["jump", TW.BUTTON_JUMP],
  ["bail", TW.BUTTON_BAIL],
] as const;

export class Match implements Mode {
  readonly client: Connection;
  view?: View;
  readonly #network: NetworkPanel;
  #secret = "";
  /** For a spectator: which of the match's boats to follow. */
  #watched = 0;
  #wasUsing = false;
  /** That of the last shot. It is kept, since a brief press may be sent after it has ended. */
  #aim = {};

  /** `again` replaces this with a new one. */
  constructor(
    core: Core,
    private readonly stage: Stage,
    private readonly controls: Controls,
    private readonly identity: Identity,
    private readonly again: () => void,
  ) {
    const url = new URL("play", location.href.replace(/^http/, "ws"));
    this.client = new Connection(core, url.href, identity.options());
    this.#network = new NetworkPanel(this.client);
    controls.onChange = () => this.#steer();
  }

  update(seconds: number): Notice | undefined {
    const { client } = this;
    this.#steer();
    client.update();
    const status = client.status();
    if (status.state === TW.STATE_WAITING && this.view === undefined) {
      // The first picture compiles the shaders, which may take longer than a player may be silent.
      this.view = new View(this.stage, client, "match");
      this.view.draw({}, seconds);
      client.join();
    } else if (
      status.closeReason === TW.CLOSE_EXPIRED ||
      status.closeReason === TW.CLOSE_LEVEL_CHANGED
    ) {
      this.again();
      return { title: "Joining…" };
    } else if (this.view) {
      this.#draw(this.view, status, seconds);
    }
    if (client.rejoinSecret() !== this.#secret) {
      this.#secret = client.rejoinSecret();
      rejoinSecret(this.#secret);
    }
    return this.#noticeOf(status);
  }

  click(at: Vector2): void {
    this.#steer(at);
  }

  dispose(): void {
    this.controls.onChange = () => {};
    this.view?.dispose();
    this.client.destroy();
  }

  #draw(view: View, status: ClientStatus, seconds: number): void {
    const { client } = this;
    const fleet = this.identity.watches ? client.map() : [];
    const watched = fleet[this.#watched % fleet.length]?.id;
    if (watched !== undefined) {
      client.watch(watched);
    }
    const frame = view.draw(watched ? { boat: watched } : { person: status.person }, seconds, {
      distant: () => client.map(),
      ghost: this.#network.showsGhost ? (boat) => client.serverPose(boat) : undefined,
    });
    showPrompts(frame, client, this.controls, this.identity.watches);
    byId("touch").classList.toggle("armed", Boolean(frame.goal?.buttons));
    this.#network.update();
  }

  /** With `pointed`, it also fires there. */
  #steer(pointed?: Vector2): void {
    const { throttle, rudder, held } = this.controls.read();
    const frame = this.view?.frame;
    const fires = frame && (pointed !== undefined || held("fire"));
    this.#watched += Number(held("use") && !this.#wasUsing);
    this.#wasUsing = held("use");
    if (fires && this.view) {
      this.#aim = aimOf(frame, this.view.world.camera.lens, pointed);
    }
    this.client.setInput({
      throttle,
      rudder,
      buttons: BUTTONS.reduce((down, [control, bit]) => down | (held(control) ? bit : 0), 0),
      gameButtons: fires ? frame.goal?.buttons || 1 : 0,
      ...this.#aim,
    });
  }

  #noticeOf(status: ClientStatus): Notice | undefined {
    const { state, closeReason, levelProgress } = status;
    switch (state) {
      case TW.STATE_PLAYING:
        return undefined;
      case TW.STATE_RECONNECTING:
        return {
          title: status.serverRestarting ? "The server is restarting" : "The connection was lost",
          detail: `Trying to get you back aboard, for another ${clockText(status.redialSeconds)}`,
        };
      case TW.STATE_CLOSED: {
        const watch = () => {
          this.identity.watches = true;
          this.again();
        };
        const canWatch = closeReason === TW.CLOSE_FULL && !this.identity.watches;
        return {
          title: CLOSE_TITLES[closeReason] ?? "The server closed the connection",
          detail: this.client.closeText(),
          choices: { "Join again": this.again, ...(canWatch && { "Watch instead": watch }) },
        };
      }
      default:
        return {
          title:
            levelProgress % 1
              ? `Loading the level: ${Math.floor(100 * levelProgress)}%`
              : "Joining…",
        };
    }
  }
}
