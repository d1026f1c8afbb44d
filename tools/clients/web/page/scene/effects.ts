// What boats and events throw into the air and leave on the water.
import { Quaternion, Vector3 } from "three";
import { type BoatView, type ClassView, type Event, TW } from "truewake";
import type { Frame } from "./frame.js";
import { SIDES, UP } from "./kit.js";
import { Particles, STUFF, scatter } from "./particles.js";
import type { Wakes } from "./sea/wakes.js";

const SPRAY_METRES = 150;

/** A point about the middle of a boat's waterline, in the world. */
function onHull({ shapes }: Frame, boat: BoatView, x: number, y: number, z: number): Vector3 {
  const turn = new Quaternion(...boat.rotation);
  return new Vector3(x, y, z).applyQuaternion(turn).add(shapes.middleOf(boat));
}

export class Effects {
  readonly particles = new Particles();
  #time = 0;

  constructor(private readonly wakes: Wakes) {}

  /** `size` is about 1 for a person falling in. */
  splash(at: Vector3, size: number): void {
    this.wakes.ring(at, 3 * size, this.#time);
    this.particles.emit(STUFF.spray, 40 * Math.min(size, 2), 0.22 * size, () => [
      scatter(0.3 * size).add(at),
      scatter(1.4 * size).setY((2 + 4 * Math.random()) * Math.sqrt(size)),
    ]);
  }

  /** Splinters and dust. */
  strike(at: Vector3, size: number): void {
    const burst = (speed: number) => (): [Vector3, Vector3] => [
      at.clone(),
      scatter(speed).addScaledVector(UP, speed),
    ];
    this.particles.emit(STUFF.debris, 14 * size, 0.09, burst(3));
    this.particles.emit(STUFF.steam, 5 * size, 0.4 * size, burst(1));
  }

  /** The sea boils over a hole at `at`, if that is under it. */
  leak({ client, step, time }: Frame, at: Vector3, radius: number): void {
    const { water, height } = client.sea(at.x, at.z);
    if (water && at.y - radius < height) {
      const above = at.clone().setY(height);
      if (Math.random() < 5 * step) {
        this.wakes.ring(scatter(radius).add(above), 1 + 3 * radius, time);
      }
      this.particles.emit(STUFF.spray, 30 * step, 0.2 * radius, () => [
        scatter(0.7 * radius).add(above),
        scatter(0.5).setY(1.5 + 2 * Math.random()),
      ]);
    }
  }

  update(frame: Frame): void {
    this.#time = frame.time;
    for (const event of frame.events) {
      this.#show(frame, event);
    }
    for (const boat of frame.boats.values()) {
      const shape = frame.shapes.of(boat);
      this.#trail(frame, boat, shape);
      if (frame.focus.distanceTo(new Vector3(...boat.position)) < SPRAY_METRES) {
        this.#raiseDust(frame, boat, shape);
        this.#spill(frame, boat, shape);
      }
    }
    for (const { stance, position, pace } of frame.people) {
      if (stance === TW.STANCE_SWIMMING && Math.random() < frame.step * (2 + 3 * pace)) {
        this.wakes.ring(new Vector3(...position), 1.7, frame.time);
      }
    }
    this.particles.update(frame);
  }

  #show(frame: Frame, event: Event): void {
    const boat = frame.boats.get(event.boat);
    const body = boat ?? frame.people.find(({ id }) => id === event.person);
    const [x, , z] = body?.position ?? event.point;
    const afloat = new Vector3(x, frame.client.sea(x, z).height, z);
    const size = boat ? frame.shapes.of(boat).beam : 1;
    if (event.type === TW.EVENT_IMPACT && event.speed > 1.5) {
      this.strike(new Vector3(...event.point), Math.min(event.speed / 5, 2));
    } else if (event.type === TW.EVENT_SLAM) {
      this.splash(afloat, Math.sqrt(size) * Math.min(event.speed / 5, 1.5));
    } else if (event.type === TW.EVENT_WRECKED) {
      this.strike(afloat, 3);
    } else if (
      ([TW.EVENT_ENTERED_WATER, TW.EVENT_CAPSIZED, TW.EVENT_SUNK] as number[]).includes(event.type)
    ) {
      this.splash(afloat, Math.sqrt(size));
    }
  }

  /** From the rear wheels, and more in a slide. Wheels that are in the air raise none. */
  #raiseDust(frame: Frame, boat: BoatView, { flags, length, beam, draught }: ClassView): void {
    const velocity = new Vector3(...boat.velocity);
    if (!(flags & TW.CLASS_WHEELS && boat.flags & TW.BOAT_ASHORE) || velocity.length() < 1.5) {
      return;
    }
    const slide = Math.sqrt(Math.max(velocity.lengthSq() - boat.speed ** 2, 0));
    const rate = Math.min(3 * velocity.length() + 8 * slide, 60);
    for (const side of SIDES) {
      const at = onHull(frame, boat, (side * beam) / 2, -draught, -0.33 * length);
      const { ground, water, surface, solid, solidTop } = frame.client.probe(at.x, at.z);
      const touches = at.y < Math.max(ground, solid < 0 ? ground : solidTop) + 0.6;
      const stuff = water && at.y < surface ? STUFF.spray : STUFF.dust;
      this.particles.emit(stuff, touches ? rate * frame.step : 0, 0.5, () => [
        scatter(0.15).add(at).addScaledVector(UP, 0.25),
        scatter(0.9).addScaledVector(UP, 1.6).addScaledVector(velocity, 0.35),
      ]);
    }
  }

  /** Water goes over the side from bailers, and from the scuppers of a deck that has it below. */
  #spill(frame: Frame, boat: BoatView, { flags, length, beam, height, draught }: ClassView): void {
    if (boat.flood === 0 || boat.flags & (TW.BOAT_CAPSIZED | TW.BOAT_SUNK)) {
      return;
    }
    const pour = (side: number, z: number, rate: number, out: number, up: number) => {
      const from = onHull(frame, boat, (side * beam) / 2, height - draught, z);
      const way = onHull(frame, boat, side * (beam / 2 + out), height - draught + up, z).sub(from);
      way.add(new Vector3(...boat.velocity));
      this.particles.emit(STUFF.spray, rate * frame.step, 0.06 * Math.sqrt(beam), () => [
        from.clone(),
        scatter(0.25).add(way),
      ]);
    };
    if (boat.bailers > 0 && frame.time % 0.8 < 0.25) {
      pour(1, -0.1 * length, 90 * boat.bailers, 2, 2.5);
    }
    for (const { aft, fore, flood } of flags & TW.CLASS_DECK
      ? frame.client.compartments(boat.id)
      : []) {
      for (const side of SIDES) {
        // Further forward, the side is no longer at the full beam.
        pour(side, Math.min((aft + fore) / 2, 0.22 * length), 60 * Math.sqrt(flood), 1.5, 0);
      }
    }
  }

  #trail({ step, focus, client, time, shapes }: Frame, boat: BoatView, shape: ClassView): void {
    const { length, beam } = shape;
    const { particles } = this;
    const at = shapes.middleOf(boat);
    const turn = new Quaternion(...boat.rotation);
    const velocity = new Vector3(...boat.velocity);
    const hull = (x: number, y: number, z: number) => new Vector3(x, y, z).applyQuaternion(turn);
    const anywhere = (height: number) => {
      const { x, z } = scatter(0.3);
      return hull(x * beam, height, z * length).add(at);
    };

    if (boat.flags & TW.BOAT_WRECKED) {
      const surface = client.sea(at.x, at.z).height;
      if (surface - at.y < 4 + shape.height && Math.random() < 6 * step) {
        this.wakes.ring(anywhere(0).setY(surface), 1 + beam, time);
      }
    }
    if (boat.flags & TW.BOAT_SUNK) {
      return;
    }
    const deck = shape.height - shape.draught;
    const scale = Math.sqrt(beam / 2);
    const rising = (height: number) => (): [Vector3, Vector3] => [
      anywhere(height),
      scatter(0.5).add(UP).addScaledVector(velocity, 0.6),
    ];
    const smoulder = Math.max(boat.fire, 0.35 - boat.health);
    particles.emit(STUFF.smoke, 16 * scale * smoulder * step, 0.6 * scale, rising(deck + scale));
    particles.emit(STUFF.flame, 70 * scale * boat.fire * step, 0.5 * scale, rising(deck + 0.4));
    particles.emit(STUFF.spark, 16 * scale * boat.fire * step, 0.06 * scale, () => [
      anywhere(deck + scale),
      scatter(2).addScaledVector(UP, 3).addScaledVector(velocity, 0.6),
    ]);

    const pace = boat.flags & TW.BOAT_AFLOAT ? boat.speed - 3.5 : 0;
    if (pace <= 0 || at.distanceTo(focus) > SPRAY_METRES) {
      return;
    }
    const force = Math.min(pace, 14);
    const shoulder = boat.flags & TW.BOAT_PLANING ? 0.08 : 0.3;
    for (const side of SIDES) {
      particles.emit(STUFF.spray, 11 * force * step, 0.17 * scale, () => [
        hull(side * beam * 0.45, 0.1, length * (shoulder - 0.25 * Math.random())).add(at),
        hull(side * (1 + 0.22 * force), 1.8 + 0.2 * force, 0)
          .add(scatter(0.6))
          .addScaledVector(velocity, 0.72),
      ]);
    }
    const wash = boat.throttle * boat.propellerWetness * (boat.flags & TW.BOAT_BOOSTING ? 2 : 1);
    particles.emit(STUFF.spray, shape.topSpeed > 12 ? 140 * wash * step : 0, 0.15, () => [
      hull(0, 0, -0.58 * length).add(at),
      scatter(0.7)
        .addScaledVector(UP, 2.2 + 1.8 * wash)
        .addScaledVector(velocity, 0.7),
    ]);
  }
}
