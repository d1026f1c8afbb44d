// Playing in the server's match, or watching it.
import type { Vector2 } from "three";
import { type ClientStatus, Connection, type Core, TW } from "truewake";
import { aimOf } from "../controls/aim.js";
import type { Controls } from "../controls/controls.js";
import { byId } from "../hud/dom.js";
import { NetworkPanel } from "../hud/network.js";
import type { Notice } from "../hud/notice.js";
import { showPrompts } from "../hud/prompts.js";
import { Outcome } from "../hud/result.js";
import type { Stage } from "../scene/stage.js";
import { View } from "../view.js";
import { type Identity, SERVER_URL } from "./identity.js";
import { noticeOf } from "./match-notice.js";
import type { Mode } from "./mode.js";

const UNSEEN_MS = 500;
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
  readonly #unseenTimer = setInterval(() => this.#joinUnseen(), UNSEEN_MS);
  #secret = "";
  /** Another tab has joined as this player since this one did. */
  #superseded = false;
  /** The `matchesFollowed` that the view and the outcome are of. */
  #match = 0;
  #outcome?: Outcome;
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
    this.client = new Connection(core, SERVER_URL.href, identity.options());
    this.#network = new NetworkPanel(this.client);
    controls.onChange = () => this.#steer();
    identity.onClaimed = () => {
      this.#superseded = true;
      this.client.stopRedialling();
    };
  }

  update(seconds: number): Notice | undefined {
    const { client } = this;
    this.#steer();
    client.update();
    const status = client.status();
    const hasLevel = status.state === TW.STATE_WAITING || status.state === TW.STATE_PLAYING;
    if (status.closeReason === TW.CLOSE_EXPIRED && !this.#superseded) {
      this.again();
      return { title: "Joining…" };
    }
    if (status.matchesFollowed !== this.#match) {
      // The next view waits for a frame, so that the notice is on the screen while it is built.
      this.#match = status.matchesFollowed;
      this.#leaveMatch();
    } else if (this.view) {
      this.#draw(this.view, status, seconds);
    } else if (hasLevel) {
      this.#enterMatch(seconds);
    }
    // The first picture compiles the shaders, which may take longer than a player may be silent.
    if (this.view && status.state === TW.STATE_WAITING) {
      client.join();
    }
    this.#keepSecret(status);
    this.#keepOutcome();
    return this.#noticeOf(status);
  }

  click(at: Vector2): void {
    this.#steer(at);
  }

  dispose(): void {
    this.controls.onChange = () => {};
    this.identity.onClaimed = () => {};
    clearInterval(this.#unseenTimer);
    this.view?.dispose();
    this.client.destroy();
  }

  #leaveMatch(): void {
    this.view?.dispose();
    this.view = this.#outcome = undefined;
    this.#watched = 0;
  }

  #enterMatch(seconds: number): void {
    this.view = new View(this.stage, this.client, "match");
    this.view.draw({}, seconds);
  }

  /** A hidden tab draws nothing, and would lose its place if it waited for its first picture. */
  #joinUnseen(): void {
    const { state, matchesFollowed } = this.client.status();
    if (document.hidden && matchesFollowed > 0 && state === TW.STATE_WAITING) {
      this.client.join();
    }
  }

  #keepSecret({ state }: ClientStatus): void {
    const secret = this.client.rejoinSecret();
    if (secret !== this.#secret && state !== TW.STATE_CLOSED && !this.#superseded) {
      this.#secret = secret;
      this.identity.claim(secret);
    }
  }

  #keepOutcome(): void {
    const result = this.client.result();
    if (result?.json !== this.#outcome?.result.json) {
      this.#outcome = result && new Outcome(result);
    }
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
      this.#aim = aimOf(frame, this.view.camera.lens, pointed);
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
    const watch = () => {
      this.identity.watches = true;
      this.again();
    };
    return noticeOf({
      status,
      closeText: this.client.closeText(),
      hasView: this.view !== undefined,
      superseded: this.#superseded,
      outcome: this.#outcome,
      again: this.again,
      watch: this.identity.watches ? undefined : watch,
    });
  }
}
