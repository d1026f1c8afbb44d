// Starts the page, switches between the match and recordings, and draws each frame.
import { Connection, type Core, load, Playback } from "truewake";
import { Controls } from "./controls/controls.js";
import { listenToPointer } from "./controls/pointer.js";
import { setUpChat } from "./hud/chat.js";
import { byId } from "./hud/dom.js";
import { clearHistory } from "./hud/feed.js";
import { listenToField, makeField } from "./hud/field.js";
import { type Notice, showNotice, textOf } from "./hud/notice.js";
import { setUpToolbar } from "./hud/toolbar.js";
import { Identity, tokenInAddress } from "./modes/identity.js";
import { type Lobby, Match } from "./modes/match.js";
import type { Mode } from "./modes/mode.js";
import { Replay } from "./modes/replay.js";
import { Stage } from "./scene/stage.js";

const MAX_RECORDING_BYTES = 512 << 20;
const RELOAD = { Reload: () => location.reload() };

export class App implements Lobby {
  mode?: Mode;
  readonly identity = new Identity();
  readonly tokenField = makeField("Paste your link or token", (text) =>
    this.#joinUnless(this.identity.present(text)),
  );
  readonly #controls = new Controls();
  /** The result of the server's last round. There is then nothing to join. */
  #ending?: Notice;
  /** It covers whatever the mode has to say. */
  #complaint?: Notice;

  constructor(
    private readonly core: Core,
    readonly stage: Stage,
  ) {
    listenToPointer(stage.canvas, {
      swing: (yaw, pitch) => this.mode?.view?.camera.swing(yaw, pitch),
      zoom: (factor) => this.mode?.view?.camera.zoom(factor),
      click: (at) => this.mode?.click?.(at),
    });
    stage.canvas.addEventListener("webglcontextlost", () => {
      this.#complaint = { title: "The browser has taken WebGL away", choices: RELOAD };
    });
    stage.canvas.addEventListener("webglcontextrestored", () => {
      this.#complaint = undefined;
    });
    this.#listenForFiles();
    this.#listenToForms();
    this.join();
    stage.animate((seconds) => this.#draw(seconds));
  }

  #draw(seconds: number): void {
    try {
      const [yaw, pitch] = this.#controls.read().look;
      if (yaw !== 0 || pitch !== 0) {
        this.mode?.view?.camera.swing(2.5 * yaw * seconds, 1.5 * pitch * seconds);
      }
      const notice = this.mode?.update(seconds);
      showNotice(this.#complaint ?? notice);
    } catch (error) {
      showNotice({ title: "Something went wrong", detail: textOf(error), choices: RELOAD });
      throw error;
    }
  }

  #complain(title: string, error: unknown): void {
    const covered = this.mode ? undefined : this.#complaint;
    const dismiss = () => {
      this.#complaint = covered;
    };
    const choices: Notice["choices"] = this.mode || covered ? { OK: dismiss } : {};
    this.#complaint = { title, detail: textOf(error), choices };
  }

  /** A match that is under way keeps the player's place until the new one has it. */
  join(): void {
    const { mode, identity } = this;
    const predecessor = mode instanceof Match ? mode.handOver() : undefined;
    if (mode instanceof Replay) {
      mode.dispose();
      clearHistory();
    }
    this.mode = undefined;
    this.#complaint = this.#ending ?? this.#askForIdentity();
    byId<HTMLInputElement>("name").value = identity.name;
    byId("rename").hidden = identity.token !== "";
    try {
      if (this.#complaint === undefined) {
        this.mode = new Match(this.core, this.stage, this.#controls, this, predecessor);
        return;
      }
    } catch (error) {
      this.#complain("The match cannot be joined", error);
    }
    predecessor?.client.destroy();
  }

  fallBack(token: string, refusal: string): void {
    this.identity.hold(token);
    this.join();
    this.#complain("That link was refused, so you keep your place", refusal);
  }

  #joinUnless(problem?: string): string | undefined {
    if (problem === undefined) {
      this.join();
    }
    return problem;
  }

  #askForIdentity(): Notice | undefined {
    const { problem: detail, token } = this.identity;
    if (detail === undefined) {
      return undefined;
    }
    const take = (name: string) => this.#joinUnless(this.identity.rename(name));
    return token
      ? { title: "This link is not whole", detail, content: this.tokenField }
      : { title: "Choose a name", detail, content: makeField("Your name", take) };
  }

  async #open(file: File): Promise<void> {
    try {
      if (file.size > MAX_RECORDING_BYTES) {
        throw new Error(
          `it is over ${MAX_RECORDING_BYTES >> 20} MiB. Shorten it with truewake replay cut`,
        );
      }
      const recording = new Uint8Array(await file.arrayBuffer());
      if (this.mode instanceof Match && this.mode.hasSeat) {
        new Playback(this.core, recording).destroy(); // A bad file is refused before the question.
        if (!(await this.#mayLeaveFor(file.name))) {
          return;
        }
      }
      const replay = new Replay(this.core, this.stage, recording, file.name);
      this.#ending ??= this.mode instanceof Match ? this.mode.ending : undefined;
      this.mode?.dispose();
      clearHistory();
      this.mode = replay;
      this.#complaint = undefined;
    } catch (error) {
      this.#complain(`${file.name} cannot be played`, error);
    }
  }

  #mayLeaveFor(fileName: string): Promise<boolean> {
    return new Promise((answer) => {
      const choose = (leaves: boolean) => () => {
        this.#complaint = undefined;
        answer(leaves);
      };
      this.#complaint = {
        title: "Leave the match?",
        detail: `To watch ${fileName}, you give up your place in it`,
        choices: { "Keep playing": choose(false), "Leave and watch": choose(true) },
      };
    });
  }

  #listenForFiles(): void {
    const picker = byId<HTMLInputElement>("file");
    byId("open").onclick = () => picker.click();
    const open = (file?: File) => file && this.#open(file);
    byId("back").onclick = () => this.join();
    picker.onchange = () => {
      open(picker.files?.[0]);
      picker.value = "";
    };
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      open(event.dataTransfer?.files[0]);
    });
  }

  #listenToForms(): void {
    const { identity } = this;
    listenToField(byId("rename"), (name) => this.#joinUnless(identity.rename(name)));
    setUpChat((text) => this.mode?.client instanceof Connection && this.mode.client.send(text));
    byId("take-part").onclick = () => {
      identity.watch(false);
      this.join();
    };
    addEventListener("hashchange", () => {
      const token = tokenInAddress();
      const problem =
        token && token !== identity.token && this.#joinUnless(identity.present(token));
      if (problem) {
        this.#complain("This link is not whole", problem);
      }
    });
  }
}

async function start(): Promise<void> {
  let stage: Stage;
  try {
    stage = new Stage(byId("view"), new URLSearchParams(location.search).get("quality"));
  } catch {
    const detail =
      "Turn on graphics acceleration in the browser’s settings, or try another browser";
    return showNotice({ title: "This page needs WebGL 2", detail });
  }
  try {
    // For the browser's console: `truewake.mode.client` is the client.
    Object.assign(window, { truewake: new App(await load(), stage) });
    setUpToolbar();
  } catch (error) {
    showNotice({ title: "The client cannot be started", detail: textOf(error), choices: RELOAD });
  }
}

start();
