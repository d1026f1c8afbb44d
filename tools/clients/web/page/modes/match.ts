// Playing in the server's match, or watching it.
import type { Vector2 } from "three";
import { type ClientStatus, Connection, type Core, type Input, TW } from "truewake";
import { type ActionKey, actionKeyOf } from "../controls/action-key.js";
import { aimOf } from "../controls/aim.js";
import type { Controls, Reading } from "../controls/controls.js";
import { isRowing, rowToward } from "../controls/rowing.js";
import { Advice } from "../hud/advice.js";
import { takeMessages, tell } from "../hud/feed.js";
import { NetworkPanel } from "../hud/network.js";
import type { Notice } from "../hud/notice.js";
import { showPrompts, showSpectatorPrompts } from "../hud/prompts.js";
import { Outcome } from "../hud/result.js";
import { headingsOf } from "../hud/roster.js";
import type { Stage } from "../scene/stage.js";
import { View } from "../view.js";
import { Screens } from "../widgets/screens.js";
import { type Identity, SERVER_URL } from "./identity.js";
import { noticeOf } from "./match-notice.js";
import type { Mode } from "./mode.js";
import { Spectator } from "./spectator.js";

const UNSEEN_MS = 500;
const BUTTONS = [
  ["boost", TW.BUTTON_BOOST],
  ["use", TW.BUTTON_USE],
  ["jump", TW.BUTTON_JUMP],
  ["bail", TW.BUTTON_BAIL],
] as const;

/** What a match asks of the page. */
export interface Lobby {
  readonly identity: Identity;
  readonly tokenField: Element;
  /** Replaces the match with a new one. */
  join(): void;
  /** The same, by the `token` that was held before one that the server has refused. */
  fallBack(token: string, refusal: string): void;
}

/** A connection, and the token that it came by. */
export interface Place {
  client: Connection;
  token: string;
}

function isSeated(client: Connection): boolean {
  const { state, person } = client.status();
  return person !== 0 && state !== TW.STATE_CLOSED;
}

export class Match implements Mode {
  readonly client: Connection;
  view?: View;
  readonly #network: NetworkPanel;
  readonly #screens = new Screens();
  readonly #unseenTimer: ReturnType<typeof setInterval>;
  readonly #watches: boolean;
  readonly #token: string;
  #spectator?: Spectator;
  #advice?: Advice;
  #actionKey?: ActionKey;
  #secret = "";
  /** Another tab has joined as this player since this one did. */
  #superseded = false;
  /** The `matchesFollowed` that the view and the outcome are of, and that the screens are of. */
  #match = 0;
  #screensMatch = 0;
  #outcome?: Outcome;
  #held = { use: false, jump: false };
  /** That of the last shot. It is kept, since a brief press may be sent after it has ended. */
  #aim = {};

  /** A `predecessor` keeps the player's place until this has taken it over. */
  constructor(
    core: Core,
    private readonly stage: Stage,
    private readonly controls: Controls,
    private readonly lobby: Lobby,
    private predecessor?: Place,
  ) {
    const { identity } = lobby;
    this.client = new Connection(core, SERVER_URL.href, identity.options());
    this.#watches = identity.watches;
    this.#token = identity.token;
    this.#unseenTimer = setInterval(() => this.#keepUpUnseen(), UNSEEN_MS);
    this.#network = new NetworkPanel(this.client);
    controls.onChange = () => this.#steer();
    identity.onClaimed = () => {
      this.#superseded = true;
      this.client.stopRedialling();
    };
  }

  /** Whether leaving would give up a place in the match. */
  get hasSeat(): boolean {
    return isSeated(this.client);
  }

  /** What is shown for good, once the server has played its last round. */
  get ending(): Notice | undefined {
    const status = this.client.status();
    return status.closeReason === TW.CLOSE_MATCH_OVER ? this.#noticeOf(status) : undefined;
  }

  update(seconds: number): Notice | undefined {
    const { client, predecessor } = this;
    this.#steer();
    client.update();
    const status = client.status();
    this.#readMessages(status);
    this.#showRole(status);
    const isRefused = status.state === TW.STATE_CLOSED && status.closeReason !== TW.CLOSE_EXPIRED;
    if (
      isRefused &&
      predecessor &&
      predecessor.token !== this.#token &&
      isSeated(predecessor.client)
    ) {
      this.lobby.fallBack(predecessor.token, client.closeText());
      return { title: "Joining…" };
    }
    if (status.state !== TW.STATE_CONNECTING) {
      this.#dropPredecessor();
    }
    const hasLevel = status.state === TW.STATE_WAITING || status.state === TW.STATE_PLAYING;
    if (status.closeReason === TW.CLOSE_EXPIRED && !this.#superseded) {
      this.lobby.join();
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
    if (this.#actionKey?.isAimed) {
      this.#steer(at);
    }
  }

  /** Ends all but the connection that has the player's place, which is then the caller's. */
  handOver(): Place {
    this.controls.onChange = () => {};
    this.lobby.identity.onClaimed = () => {};
    clearInterval(this.#unseenTimer);
    this.#leaveMatch();
    delete document.body.dataset.role;
    if (this.predecessor) {
      this.client.destroy();
      return this.predecessor;
    }
    this.client.stopRedialling();
    return { client: this.client, token: this.#token };
  }

  dispose(): void {
    this.handOver().client.destroy();
  }

  #dropPredecessor(): void {
    this.predecessor?.client.destroy();
    this.predecessor = undefined;
  }

  #leaveMatch(): void {
    this.view?.dispose();
    this.view = this.#outcome = this.#spectator = this.#actionKey = undefined;
  }

  #enterMatch(seconds: number): void {
    const send = (message: string) => this.client.send(message) || tell("That could not be sent.");
    const { stage, client } = this;
    this.view = new View(stage, client, "match", this.#screens, this.#watches ? undefined : send);
    this.#advice = new Advice(client);
    this.#spectator = this.#watches ? new Spectator(client) : undefined;
    this.view.draw({}, seconds);
  }

  /** The controls that the page offers go by this. */
  #showRole({ state }: ClientStatus): void {
    const { dataset } = document.body;
    const role = this.#watches ? "spectator" : "player";
    if (state !== TW.STATE_PLAYING) {
      delete dataset.role;
    } else if (dataset.role !== role) {
      dataset.role = role;
    }
  }

  /** A new match shows nothing until the player has joined it, which is always after this. */
  #readMessages({ matchesFollowed }: ClientStatus): void {
    takeMessages(this.client, this.#screens);
    if (matchesFollowed !== this.#screensMatch) {
      this.#screensMatch = matchesFollowed;
      this.#screens.clear();
    }
  }

  /** A hidden tab draws nothing, and would lose its place if it waited for its first picture. */
  #keepUpUnseen(): void {
    const status = this.client.status();
    this.#readMessages(status);
    if (document.hidden && status.matchesFollowed > 0 && status.state === TW.STATE_WAITING) {
      this.client.join();
    }
  }

  #keepSecret({ state }: ClientStatus): void {
    const secret = this.client.rejoinSecret();
    if (secret !== this.#secret && state !== TW.STATE_CLOSED && !this.#superseded) {
      this.#secret = secret;
      this.lobby.identity.claim(secret);
    }
  }

  #keepOutcome(): void {
    const result = this.client.result();
    if (result?.json !== this.#outcome?.result.json) {
      this.#outcome = result && new Outcome(result, headingsOf(this.client));
    }
  }

  #draw(view: View, status: ClientStatus, seconds: number): void {
    const { client } = this;
    const watched = this.#spectator?.update();
    const frame = view.draw(watched ? { boat: watched } : { person: status.person }, seconds, {
      distant: () => client.map(),
      ghost: this.#network.showsGhost ? (boat) => client.serverPose(boat) : undefined,
    });
    if (this.#watches) {
      showSpectatorPrompts(this.controls);
    } else {
      this.#actionKey = actionKeyOf(frame, this.#screens.ofType("prompt").at(-1));
      showPrompts(frame, client, this.controls, this.#actionKey);
    }
    this.#advice?.update(frame);
    this.#network.update();
  }

  /** With `pointed`, it also fires there. */
  #steer(pointed?: Vector2): void {
    const reading = this.controls.read();
    const { held } = reading;
    const frame = this.view?.frame;
    const fires = frame && (pointed !== undefined || held("fire"));
    this.#steerSpectator({ use: held("use"), jump: held("jump") });
    if (fires && this.view) {
      this.#aim = aimOf(frame, this.view.camera.lens, pointed);
    }
    this.client.setInput({
      ...this.#helmOf(reading),
      buttons: BUTTONS.reduce((down, [control, bit]) => down | (held(control) ? bit : 0), 0),
      gameButtons: fires ? (this.#actionKey?.buttons ?? 0) : 0,
      ...this.#aim,
    });
  }

  #helmOf({ throttle, rudder, stick }: Reading): Partial<Input> {
    const { frame, camera } = this.view ?? {};
    if (frame === undefined || camera === undefined) {
      return { throttle, rudder };
    }
    // A stick that is let go leaves the camera where it is.
    const isIdle = throttle === 0 && rudder === 0;
    camera.trails = isRowing(frame) && (stick !== undefined || (isIdle && camera.trails));
    return camera.trails && stick ? rowToward(stick, camera.lens) : { throttle, rudder };
  }

  #steerSpectator(held: { use: boolean; jump: boolean }): void {
    if (held.use && !this.#held.use) {
      this.#spectator?.next();
    }
    // On its release, or the press would carry on into the boat.
    if (this.#spectator && !held.jump && this.#held.jump) {
      queueMicrotask(() => this.#rejoin(false));
    }
    this.#held = held;
  }

  #rejoin(watches: boolean): void {
    this.lobby.identity.watch(watches);
    this.lobby.join();
  }

  #noticeOf(status: ClientStatus): Notice | undefined {
    return noticeOf({
      status,
      closeText: this.client.closeText(),
      hasView: this.view !== undefined,
      superseded: this.#superseded,
      outcome: this.#outcome,
      tokenField: this.lobby.tokenField,
      again: () => this.lobby.join(),
      watch: this.#watches ? undefined : () => this.#rejoin(true),
    });
  }
}
