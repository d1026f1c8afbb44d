// What a live match and a replay both show: the world, and the instruments over it.
import type { Client, MapBoat, Pose } from "truewake";
import { byId, setText } from "./hud/dom.js";
import { clearFeed } from "./hud/feed.js";
import { showGauges } from "./hud/gauges.js";
import { Minimap } from "./hud/minimap.js";
import { Roster } from "./hud/roster.js";
import { showTags } from "./hud/tags.js";
import { isSmallScreen, showPanel } from "./hud/toolbar.js";
import { ChaseCamera } from "./scene/camera.js";
import { type Frame, readFrame, type Subject } from "./scene/frame.js";
import type { Stage } from "./scene/stage.js";
import { World } from "./scene/world.js";
import { Soundscape } from "./sound/soundscape.js";
import { Board } from "./widgets/board.js";
import { placeMarkers } from "./widgets/markers.js";
import type { Screens } from "./widgets/screens.js";

export interface Extras {
  /** Boats beyond the view, for the map. */
  distant?: () => MapBoat[];
  ghost?: (boat: number) => Pose | undefined;
}

/** The map and the roster are drawn no more often. */
const SLOW_SECONDS = 0.08;

export class View {
  readonly camera = new ChaseCamera();
  readonly world?: World;
  /** The last that was drawn. */
  frame?: Frame;
  readonly #minimap: Minimap;
  readonly #roster: Roster;
  readonly #board: Board;
  readonly #soundscape: Soundscape;
  #sinceSlow = SLOW_SECONDS;

  /** `send` takes the messages of the rules' buttons. */
  constructor(
    private readonly stage: Stage,
    private readonly client: Client,
    mode: "match" | "replay",
    private readonly screens: Screens,
    send?: (message: string) => void,
  ) {
    this.#board = new Board(screens, send);
    this.world = stage.hasPicture ? new World(stage, client, this.camera) : undefined;
    this.#soundscape = new Soundscape(stage.speakers, this.camera.lens);
    this.#minimap = new Minimap(client);
    this.#roster = new Roster(client);
    showPanel("players", this.#roster.hasScores && !isSmallScreen());
    setText(byId("level"), client.level().name);
    document.body.dataset.mode = mode;
  }

  /** `seconds` have passed on the wall clock. */
  draw(subject: Subject, seconds: number, extras: Extras = {}): Frame {
    const { camera } = this;
    const frame = readFrame(this.client, subject, this.frame);
    this.frame = frame;
    camera.lens.aspect = this.stage.aspect;
    camera.update(frame, seconds, subject.person !== undefined);
    this.world?.draw(frame, extras.ghost);
    this.#soundscape.update(frame, seconds);

    showGauges(frame);
    const markers = placeMarkers(this.screens.ofType("marker"), frame);
    showTags(frame, camera.lens, markers);
    this.#board.update(frame.time);
    this.#sinceSlow += seconds;
    if (this.#sinceSlow >= SLOW_SECONDS) {
      this.#sinceSlow = 0;
      this.#minimap.update(frame, extras.distant?.() ?? [], markers);
      this.#roster.update(subject.person);
    }
    return frame;
  }

  dispose(): void {
    this.world?.dispose();
    this.#soundscape.dispose();
    this.#board.dispose();
    clearFeed();
    setText(byId("level"), "");
    delete document.body.dataset.mode;
  }
}
