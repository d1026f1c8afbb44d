// Starts the page, switches between the match and recordings, and draws each frame.
import { Connection, type Core, load } from "truewake";
import { Controls } from "./controls/controls.js";
import { listenToPointer } from "./controls/pointer.js";
import { byId } from "./hud/dom.js";
import { tell } from "./hud/feed.js";
import { type Notice, showNotice, textOf } from "./hud/notice.js";
import { setUpToolbar } from "./hud/toolbar.js";
import { Identity } from "./modes/identity.js";
import { Match } from "./modes/match.js";
import type { Mode } from "./modes/mode.js";
import { Replay } from "./modes/replay.js";
import { Stage } from "./scene/stage.js";

const MAX_RECORDING_BYTES = 512 << 20;
const RELOAD = { Reload: () => location.reload() };

export class App {
  mode?: Mode;
  readonly #controls = new Controls();
  readonly #identity = new Identity();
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
    this.#join();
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
    const dismiss = () => {
      this.#complaint = undefined;
    };
    this.#complaint = { title, detail: textOf(error), choices: this.mode ? { OK: dismiss } : {} };
  }

  #switchTo(mode: Mode): void {
    this.mode?.dispose();
    this.mode = mode;
    this.#complaint = undefined;
  }

  #join(): void {
    this.mode?.dispose();
    this.mode = undefined;
    try {
      this.#switchTo(
        new Match(this.core, this.stage, this.#controls, this.#identity, () => this.#join()),
      );
    } catch (error) {
      this.#complain("The match cannot be joined", error);
    }
  }

  async #open(file?: File): Promise<void> {
    try {
      if (file && file.size > MAX_RECORDING_BYTES) {
        throw new Error(
          `it is over ${MAX_RECORDING_BYTES >> 20} MiB. Shorten it with truewake replay cut`,
        );
      }
      if (file) {
        this.#switchTo(new Replay(this.core, this.stage, new Uint8Array(await file.arrayBuffer())));
      }
    } catch (error) {
      this.#complain(`${file?.name} cannot be played`, error);
    }
  }

  #listenForFiles(): void {
    const picker = byId<HTMLInputElement>("file");
    byId("open").onclick = () => picker.click();
    byId("back").onclick = () => this.#join();
    picker.onchange = () => {
      this.#open(picker.files?.[0]);
      picker.value = "";
    };
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#open(event.dataTransfer?.files[0]);
    });
  }

  #listenToForms(): void {
    const name = byId<HTMLInputElement>("name");
    name.value = this.#identity.name;
    byId("rename").onsubmit = (event) => {
      event.preventDefault();
      name.blur();
      this.#identity.rename(name.value);
      this.#join();
    };

    const say = byId<HTMLFormElement>("say");
    const line = say.elements[0] as HTMLInputElement;
    addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target === document.body && this.mode instanceof Match) {
        event.preventDefault();
        say.hidden = false;
        line.focus();
      } else if (event.key === "Escape") {
        line.blur();
      }
    });
    line.onblur = () => {
      say.hidden = true;
    };
    say.onsubmit = (event) => {
      event.preventDefault();
      const client = this.mode?.client;
      if (line.value !== "" && !(client instanceof Connection && client.send(line.value))) {
        tell("That could not be sent.");
      } else {
        say.reset();
      }
      line.blur();
    };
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
