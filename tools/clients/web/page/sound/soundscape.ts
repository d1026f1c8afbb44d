// What is heard of a match, from where the camera is.
import { type Camera, Vector3 } from "three";
import { clamp } from "three/src/math/MathUtils.js";
import { type BoatView, type Event, TW } from "truewake";
import { effortOf } from "../scene/boats/oars.js";
import type { Frame } from "../scene/frame.js";
import { Pool } from "../scene/pool.js";
import { BURSTS, type Burst, Bursts } from "./bursts.js";
import { Drone, Engine } from "./drones.js";
import type { Outlet } from "./speakers.js";

/** Only the nearest boats have sounds that go on. */
const HEARD_BOATS = 6;
const HEARD_METRES = 300;
/** Once the match's clock has stood for so long, it is paused or over. */
const STILL_SECONDS = 0.3;
const ABOARD_SHARE = 0.5;

/** What makes a splash or a crack, and how loud. */
const EVENT_BURSTS: Record<number, [Burst, number]> = {
  [TW.EVENT_ENTERED_WATER]: [BURSTS.splash, 0.6],
  [TW.EVENT_CAPSIZED]: [BURSTS.splash, 1],
  [TW.EVENT_SUNK]: [BURSTS.splash, 1],
  [TW.EVENT_HOLED]: [BURSTS.crack, 0.8],
  [TW.EVENT_ROPE_BROKE]: [BURSTS.crack, 0.6],
  [TW.EVENT_WRECKED]: [BURSTS.shot, 0.8],
};

/** From nothing at 30 N s, a dinghy's nudge, to 1 at 100,000. */
function loudnessOf(impulse: number): number {
  return clamp(Math.log10(Math.max(impulse, 1) / 30) / 3.5, 0, 1.2);
}

export class Soundscape {
  readonly #drones = new Pool<string, Drone>((drone) => drone.stop());
  #bursts?: Bursts;
  #last?: Frame;
  #stillSeconds = 0;

  constructor(
    private readonly outlet: Outlet,
    private readonly ears: Camera,
  ) {}

  /** `seconds` have passed on the wall clock. */
  update(frame: Frame, seconds: number): void {
    const output = this.outlet.input;
    this.#stillSeconds = frame.step > 0 ? 0 : this.#stillSeconds + seconds;
    if (output && !frame.leapt && this.#stillSeconds < STILL_SECONDS) {
      this.#bursts ??= new Bursts(output);
      this.#hearWeather(frame, output);
      for (const boat of this.#nearestBoats(frame)) {
        this.#hearBoat(frame, boat, output);
      }
      for (const event of frame.events) {
        this.#hearEvent(frame, event);
      }
      this.#hearShots(frame);
    }
    this.#drones.sweep();
    this.#last = frame;
  }

  dispose(): void {
    this.#drones.sweep(); // None has been asked for since the last, so this stops them all.
  }

  #fromEars(point: ArrayLike<number>): Vector3 {
    return new Vector3().fromArray(point).applyMatrix4(this.ears.matrixWorldInverse);
  }

  #play(burst: Burst, point: ArrayLike<number>, loudness: number): void {
    this.#bursts?.play(burst, this.#fromEars(point), loudness);
  }

  #nearestBoats({ boats, focus }: Frame): BoatView[] {
    return [...boats.values()]
      .map((boat) => ({ boat, metres: focus.distanceTo(new Vector3(...boat.position)) }))
      .filter(({ boat, metres }) => metres < HEARD_METRES && !(boat.flags & TW.BOAT_SUNK))
      .sort((a, b) => a.metres - b.metres)
      .slice(0, HEARD_BOATS)
      .map(({ boat }) => boat);
  }

  /** Noise in a band about `hertz`, for as long as this is called with some loudness. */
  #hiss(output: AudioNode, key: string, at: Vector3, loudness: number, hertz: number): void {
    if (loudness > 0.004) {
      const make = () => new Drone(output, at, { type: "bandpass", frequency: hertz, Q: 0.8 });
      this.#drones.get(key, make).set(at, loudness, hertz);
    }
  }

  #hearWeather({ client, focus, time, boat, person }: Frame, output: AudioNode): void {
    const { wind, water, slope } = client.sea(focus.x, focus.z);
    const [east, , south] = (boat ?? person)?.velocity ?? [0, 0, 0];
    const upwind = new Vector3(east - wind[0], 0, south - wind[1]);
    const gust = 1 + 0.15 * Math.sin(0.9 * time) + 0.1 * Math.sin(2.3 * time);
    const air = Math.min(upwind.length(), 30) * gust;
    // From ahead in part, or a wind on the beam would be in one ear alone.
    const from = upwind.transformDirection(this.ears.matrixWorldInverse).setZ(-1);
    this.#hiss(output, "wind", from, 0.014 * air, 220 + 22 * air);

    const lapping = 0.05 + 0.02 * Math.sin(1.7 * time) + Math.min(Math.hypot(...slope), 0.2);
    this.#hiss(output, "sea", this.#fromEars(focus.toArray()), water ? lapping : 0, 650 * gust);
  }

  #hearBoat({ shapes, time }: Frame, boat: BoatView, output: AudioNode): void {
    const { id, flags, position, rpm } = boat;
    const { drive } = shapes.of(boat);
    const at = this.#fromEars(position);
    const pace = Math.min(Math.abs(boat.speed), 20);
    if (flags & TW.BOAT_AFLOAT) {
      this.#hiss(output, `wash ${id}`, at, 0.012 * pace, 800 + 90 * pace);
    } else if (flags & (TW.BOAT_ASHORE | TW.BOAT_AGROUND)) {
      this.#hiss(output, `ground ${id}`, at, 0.03 * pace, 130 + 8 * pace);
    }
    const flicker = Math.sin(31 * time) * Math.sin(13 * time);
    this.#hiss(output, `fire ${id}`, at, boat.fire * (0.5 + 0.25 * flicker), 320 + 120 * flicker);

    const load = Math.abs(boat.throttle) * (flags & TW.BOAT_BOOSTING ? 1.3 : 1);
    const isRunning = (load > 0 || boat.seats.some(Boolean)) && !(flags & TW.BOAT_WRECKED);
    if (drive === TW.DRIVE_PROPELLER && isRunning) {
      const engine = this.#drones.get(`engine ${id}`, () => new Engine(output, at)) as Engine;
      engine.run(at, Math.abs(rpm), load);
    }
    const beginsStroke = boat.stroke < (this.#last?.boats.get(id)?.stroke ?? 0) - 0.5;
    if (drive === TW.DRIVE_OARS && beginsStroke && flags & TW.BOAT_AFLOAT) {
      this.#play(BURSTS.oar, position, effortOf(boat));
    }
  }

  #hearEvent({ boats, people, person }: Frame, event: Event): void {
    const body = boats.get(event.boat) ?? people.find(({ id }) => id === event.person);
    const place = body?.position ?? event.point;
    if (event.type === TW.EVENT_IMPACT) {
      const isAboard = person?.boat && [event.boat, event.other].includes(person.boat);
      const loudness = loudnessOf(event.impulse) * (isAboard ? ABOARD_SHARE : 1);
      this.#play(BURSTS.impact, event.point, loudness);
    } else if (event.type === TW.EVENT_SLAM) {
      this.#play(BURSTS.slam, place, Math.min(event.speed / 7, 1));
    } else if (event.type in EVENT_BURSTS) {
      const [burst, loudness] = EVENT_BURSTS[event.type];
      this.#play(burst, place, loudness);
    }
  }

  #hearShots({ projectiles, landings }: Frame): void {
    for (const { id, origin } of projectiles) {
      if (!this.#last?.projectiles.some((known) => known.id === id)) {
        this.#play(BURSTS.shot, origin, 1);
      }
    }
    for (const { hit, point } of landings.filter(({ hit }) => hit !== 0)) {
      this.#play(hit === TW.HIT_WATER ? BURSTS.splash : BURSTS.impact, point, 1);
    }
  }
}
