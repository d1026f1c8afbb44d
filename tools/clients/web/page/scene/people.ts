// People: jointed figures that stand, walk, swim, sit and row.
import { Group, type Mesh, Vector3 } from "three";
import { type PersonView, TW } from "truewake";
import { oarSweep } from "./boats/oars.js";
import { easing, type Frame } from "./frame.js";
import { Kit, SIDES } from "./kit.js";
import { chance } from "./noise.js";
import { discard, Pool } from "./pool.js";

const SEEN_METRES = 220;
const HIP_HEIGHT = 0.88;
const SKINS = [0xf0c8a0, 0xd9a273, 0xa86f45, 0x6e452c];
const JACKETS = [0xff7a1a, 0xf5c518, 0xe03c31, 0x2fb5a3];
const SLEEVES = [0xf2f2ec, 0x27406b, 0x4f7fb5];

/** Angles in radians: forward for the body, arms and thighs; backward for the knees. */
interface Posture {
  hips: number;
  lean: number;
  arms: number[];
  thighs: number[];
  knees: number[];
  facesAft?: boolean;
}

function walking(phase: number, stride: number): Posture {
  const swing = SIDES.map((side) => side * stride * Math.sin(phase));
  const knees = SIDES.map((side) => stride * (0.7 + 0.7 * side * Math.cos(phase)));
  return { hips: HIP_HEIGHT, lean: 0.2 * stride, arms: swing.map((s) => -s), thighs: swing, knees };
}

function swimming(time: number, pace: number): Posture {
  const way = Math.min(pace, 1);
  const beat = SIDES.map((side) => side * Math.sin(5 * time));
  return {
    hips: HIP_HEIGHT + 0.05 + 0.1 * way,
    lean: 0.2 + 0.7 * way,
    arms: beat.map((b) => 1.5 + way + (0.2 + 0.7 * way) * b),
    thighs: beat.map((b) => 0.3 * b - 1.2 * way),
    knees: [0.4, 0.4],
  };
}

function sitting(lean: number, arms: number): Posture {
  return { hips: 0.1, lean, arms: [arms, arms], thighs: [1.7, 1.7], knees: [0.55, 0.55] };
}

class Figure {
  readonly object = new Group();
  readonly #hips = new Group();
  readonly #body: Mesh;
  readonly #limbs: { arm: Mesh; thigh: Mesh; shin: Mesh }[];
  #phase = 0;

  constructor(id: number) {
    const pick = (paints: number[], salt: number) =>
      paints[Math.floor(chance(id, salt) * paints.length)];
    const [skin, jacket, sleeve] = [pick(SKINS, 1), pick(JACKETS, 2), pick(SLEEVES, 3)];
    this.#body = new Kit()
      .box(0x2b3550, [0.34, 0.2, 0.22], [0, 0.02, 0], 0.06)
      .box(jacket, [0.4, 0.48, 0.28], [0, 0.33, 0], 0.09)
      .box(0xe8ecef, [0.405, 0.04, 0.285], [0, 0.28, 0])
      .ball(skin, [0.115, 0.135, 0.12], [0, 0.71, 0.01])
      .ball(sleeve, [0.125, 0.09, 0.13], [0, 0.78, 0])
      .box(sleeve, [0.17, 0.02, 0.12], [0, 0.765, 0.14])
      .mesh();
    this.#limbs = SIDES.map((side) => {
      const arm = new Kit()
        .box(sleeve, [0.11, 0.54, 0.12], [0, -0.23, 0], 0.045)
        .ball(skin, [0.05, 0.06, 0.05], [0, -0.54, 0])
        .mesh();
      const thigh = new Kit().box(0x2b3550, [0.15, 0.5, 0.16], [0, -0.21, 0], 0.06).mesh();
      const shin = new Kit()
        .box(0x2b3550, [0.13, 0.4, 0.14], [0, -0.19, 0], 0.05)
        .box(0x1b1b1f, [0.13, 0.09, 0.25], [0, -0.4, 0.05], 0.03)
        .mesh();
      arm.position.set(side * 0.245, 0.5, 0);
      thigh.position.x = side * 0.095;
      shin.position.y = -0.43;
      this.#body.add(arm);
      this.#hips.add(thigh.add(shin));
      return { arm, thigh, shin };
    });
    this.object.add(this.#hips.add(this.#body));
  }

  update(frame: Frame, person: PersonView): void {
    this.#phase += 3.2 * person.pace * frame.step;
    this.object.position.set(...person.position);
    this.object.quaternion.set(...person.rotation);

    const posture = this.#postureOf(frame, person);
    const share = frame.step === 0 ? 1 : easing(frame.step, 0.05);
    const bend = ({ rotation }: Mesh, angle: number) => {
      rotation.x += (angle - rotation.x) * share;
    };
    this.#hips.position.y = posture.hips;
    this.#hips.rotation.y = posture.facesAft ? Math.PI : 0;
    bend(this.#body, posture.lean);
    for (const [i, { arm, thigh, shin }] of this.#limbs.entries()) {
      bend(arm, -posture.arms[i]);
      bend(thigh, -posture.thighs[i]);
      bend(shin, posture.knees[i]);
    }
  }

  #postureOf({ boats, shapes, time }: Frame, person: PersonView): Posture {
    const boat = boats.get(person.boat);
    if (person.stance === TW.STANCE_SWIMMING) {
      return swimming(time, person.pace);
    }
    if (person.stance === TW.STANCE_FALLING) {
      return { ...walking(1, 0.6), arms: [2.6, 2.6] };
    }
    if (person.stance !== TW.STANCE_SEATED || boat === undefined) {
      return walking(this.#phase, Math.min(person.pace / 3, 0.9));
    }
    const { drive, flags, seats } = shapes.of(boat);
    const works = seats[person.seat].role !== TW.SEAT_PASSENGER;
    if (flags & TW.CLASS_DECK) {
      return { ...walking(0, 0), arms: works ? [1.1, 1.1] : [0, 0] };
    }
    if (drive === TW.DRIVE_OARS && works) {
      const reach = oarSweep(boat, 0);
      return { ...sitting(0.1 + 0.7 * reach, 1.05 + 0.9 * reach), facesAft: true };
    }
    return works ? sitting(0.08, 1.15) : sitting(-0.1, 0.4);
  }
}

export class People {
  readonly object = new Group();
  readonly #figures = new Pool<number, Figure>((figure) => discard(figure.object));

  update(frame: Frame, eye: Vector3): void {
    for (const person of frame.people) {
      if (eye.distanceTo(new Vector3(...person.position)) < SEEN_METRES) {
        const figure = this.#figures.get(person.id, () => {
          const built = new Figure(person.id);
          this.object.add(built.object);
          return built;
        });
        figure.update(frame, person);
      }
    }
    this.#figures.sweep();
  }
}
