// The keyboard, gamepads and the touch screen, as one set of controls.
import { clamp } from "three/src/math/MathUtils.js";
import { byId, isTyping } from "../hud/dom.js";
import { PadFocus } from "./pad-focus.js";

// biome-ignore format: a table
const BINDINGS = {
  boost: { keys: ["ShiftLeft", "ShiftRight"], button: 4, labels: ["Shift", "LB", "Boost"] },
  use: { keys: ["KeyE"], button: 2, labels: ["E", "X", "Use"] },
  jump: { keys: ["Space"], button: 0, labels: ["Space", "A", "Jump"] },
  bail: { keys: ["KeyB"], button: 1, labels: ["B", "B", "Bail"] },
  fire: { keys: ["KeyF"], button: 5, labels: ["F", "RB", "Fire"] },
  move: { keys: [], button: -1, labels: ["W A S D", "Left stick", "Stick"] },
};
const DEVICES = ["keys", "gamepad", "touch"];
const [AHEAD, ASTERN] = [
  ["KeyW", "ArrowUp"],
  ["KeyS", "ArrowDown"],
];
const [PORT, STARBOARD] = [
  ["KeyA", "ArrowLeft"],
  ["KeyD", "ArrowRight"],
];
const GAME_KEYS = [
  AHEAD,
  ASTERN,
  PORT,
  STARBOARD,
  ...Object.values(BINDINGS).map(({ keys }) => keys),
].flat();
const [LEFT_TRIGGER, RIGHT_TRIGGER] = [6, 7];
const DEAD_ZONE = 0.15;

export type Control = keyof typeof BINDINGS;

export interface Reading {
  throttle: number;
  rudder: number;
  /** To the right and away from the player, if only a stick is giving those two. */
  stick?: [number, number];
  /** The right stick. */
  look: [number, number];
  held(control: Control): boolean;
}

function live(axis = 0): number {
  return (Math.sign(axis) * Math.max(Math.abs(axis) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
}

export function touchButton(control: Control): HTMLElement | null {
  return document.querySelector(`[data-control=${control}]`);
}

export class Controls {
  hasMoved = false;
  /** Called at once, so that no press falls between two frames. */
  onChange = () => {};
  /** Codes of keys, and names of controls that are touched. */
  readonly #down = new Set<string>();
  readonly #focus = new PadFocus();
  #stick = [0, 0];
  #device = "";

  constructor() {
    this.#use(matchMedia("(pointer: coarse)").matches ? "touch" : "keys");
    addEventListener("keydown", (event) => {
      const forButton = event.code === "Space" && event.target instanceof HTMLButtonElement;
      const forSlider = event.code.startsWith("Arrow") && event.target instanceof HTMLInputElement;
      if (GAME_KEYS.includes(event.code) && !isTyping(event) && !forButton && !forSlider) {
        event.preventDefault();
        this.#use("keys");
        this.#set(event.code, true);
      }
    });
    addEventListener("keyup", ({ code }) => this.#set(code, false));
    addEventListener(
      "pointerdown",
      ({ pointerType }) => pointerType === "touch" && this.#use("touch"),
    );
    // A page that is not in front never hears of keys coming up.
    const letGo = () => {
      this.#down.clear();
      this.#stick = [0, 0];
      this.onChange();
    };
    addEventListener("blur", letGo);
    document.addEventListener("visibilitychange", letGo);
    this.#listenToTouch();
  }

  /** What a control is called on the device that was last used. */
  label(control: Control): string {
    const button = this.#device === "touch" ? touchButton(control) : null;
    return button?.textContent ?? BINDINGS[control].labels[DEVICES.indexOf(this.#device)];
  }

  read(): Reading {
    const pads = document.hidden ? [] : [...(navigator.getGamepads?.() ?? [])];
    const pad = pads.find(
      (p) => p?.buttons.some(({ pressed }) => pressed) || p?.axes.slice(0, 4).some(live),
    );
    const taken = this.#focus.update(pad);
    const button = (index: number) => (taken.has(index) ? 0 : (pad?.buttons[index]?.value ?? 0));
    const key = (codes: string[]) => Number(codes.some((code) => this.#down.has(code)));
    const triggers = button(RIGHT_TRIGGER) - button(LEFT_TRIGGER);
    const [right, back] = [0, 1].map((axis) => live(pad?.axes[axis]) + live(this.#stick[axis]));
    const throttle = key(AHEAD) - key(ASTERN) + (triggers || -back);
    const rudder = key(STARBOARD) - key(PORT) + right;
    const byStick = (right || back) && !triggers && ![AHEAD, ASTERN, PORT, STARBOARD].some(key);
    this.hasMoved ||= throttle !== 0;
    if (pad) {
      this.#use("gamepad");
    }
    return {
      throttle: clamp(throttle, -1, 1),
      rudder: clamp(rudder, -1, 1),
      stick: byStick ? [right, -back] : undefined,
      look: [live(pad?.axes[2]), live(pad?.axes[3])],
      held: (control) =>
        key([control, ...BINDINGS[control].keys]) + button(BINDINGS[control].button) > 0.5,
    };
  }

  #use(device: string): void {
    if (this.#device !== device) {
      this.#device = device;
      document.body.dataset.device = device;
    }
  }

  #set(name: string, down: boolean): void {
    this.#down[down ? "add" : "delete"](name);
    this.onChange();
  }

  #listenToTouch(): void {
    for (const button of document.querySelectorAll<HTMLElement>("[data-control]")) {
      const name = button.dataset.control ?? "";
      button.onpointerdown = () => this.#set(name, true);
      button.onpointerleave = button.onpointerup = () => this.#set(name, false);
      button.oncontextmenu = (event) => event.preventDefault();
    }
    const stick = byId("stick");
    const move = (x: number, y: number) => {
      this.#stick = [clamp(x, -1, 1), clamp(y, -1, 1)];
      const knob = stick.firstElementChild as HTMLElement;
      knob.style.translate = this.#stick.map((share) => `${60 * share}%`).join(" ");
    };
    stick.onpointerdown = stick.onpointermove = ({ pointerId, buttons, clientX, clientY }) => {
      if (buttons !== 0) {
        const { left, top, width } = stick.getBoundingClientRect();
        stick.setPointerCapture(pointerId);
        move(2.6 * ((clientX - left) / width - 0.5), 2.6 * ((clientY - top) / width - 0.5));
      }
    };
    stick.onlostpointercapture = () => move(0, 0);
  }
}
