// A chase camera. Dragging swings it round, and the wheel draws it back.
import { PerspectiveCamera, Vector3 } from "three";
import { clamp, degToRad, euclideanModulo } from "three/src/math/MathUtils.js";
import { TW } from "truewake";
import { easing, type Frame } from "./frame.js";

const PITCH = 0.22;
/** How long after a drag the camera of a moving player swings back astern. */
const RETURN_SECONDS = 2.5;

const wrap = (angle: number) => euclideanModulo(angle + Math.PI, 2 * Math.PI) - Math.PI;

export class ChaseCamera {
  readonly lens = new PerspectiveCamera(55, 1, 0.5, 12000);
  /** The player's own changes: radians round and up, and a factor of distance. */
  readonly orbit = { yaw: 0, pitch: 0, zoom: 1 };
  /** It is drawn along as if on a line, and does not swing astern. Steering by the camera needs
   * that, or the two would chase each other round. */
  trails = false;
  readonly #target = new Vector3();
  /** From the subject to where the camera looks. It fades after a change of subject. */
  readonly #lag = new Vector3();
  #subject = "";
  #bearing = 0;
  #distance = 10;
  #restingSeconds = 0;

  swing(yaw: number, pitch: number): void {
    this.orbit.yaw = wrap(this.orbit.yaw + yaw);
    this.orbit.pitch = clamp(this.orbit.pitch + pitch, 0.02 - PITCH, 1.4 - PITCH);
    this.#restingSeconds = 0;
  }

  zoom(factor: number): void {
    this.orbit.zoom = clamp(this.orbit.zoom * factor, 0.4, 12);
  }

  /** `seconds` are of the wall clock, so it moves while a replay is paused. */
  update(frame: Frame, seconds: number, returns: boolean): void {
    const { boat, person, client } = frame;
    const walker = person?.stance === TW.STANCE_ON_DECK || !boat ? person : undefined;
    const subject = walker ?? boat;
    const shape = walker || !boat ? undefined : frame.shapes.of(boat);
    const tall = shape?.drive === TW.DRIVE_SAIL ? 0.22 * shape.length : 0;
    const ease = (timeConstant: number) => (frame.leapt ? 1 : easing(seconds, timeConstant));

    const place = subject ? new Vector3(...subject.position) : frame.focus.clone();
    const aim = boat && !walker ? frame.shapes.middleOf(boat) : place;
    const below = client.probe(aim.x, aim.z);
    aim.y = Math.max(aim.y, below.water ? below.surface - 0.5 : below.ground);
    aim.y += shape ? shape.height - shape.draught + 0.9 + 0.1 * shape.length + tall : 1.7;
    const key = `${walker?.id} ${subject?.id}`;
    if (key !== this.#subject && this.#target.distanceTo(aim) < 60) {
      this.#lag.subVectors(this.#target, aim);
    }
    this.#subject = key;
    aim.add(this.#lag.multiplyScalar(1 - ease(0.25)));
    this.#target.set(aim.x, this.#target.y + (aim.y - this.#target.y) * ease(0.25), aim.z);

    const speed = Math.hypot(...(subject?.velocity ?? [0]));
    const distance = shape ? 4.5 + 1.2 * shape.length + 2 * tall : subject ? 5.5 : 120;
    this.#distance += (distance * this.orbit.zoom - this.#distance) * ease(0.3);
    const turn = wrap(degToRad(subject?.heading ?? 0) - this.#bearing);
    const pull = Math.sin(turn - this.orbit.yaw) * easing(seconds, (2 * distance) / (speed + 0.01));
    this.#bearing += this.trails ? pull : turn * ease(0.4);
    this.#restingSeconds += seconds;
    if (returns && !this.trails && speed > 1 && this.#restingSeconds > RETURN_SECONDS) {
      this.orbit.yaw *= 1 - easing(seconds, 0.8);
    }
    // A tall screen keeps its width of view, and speed widens it.
    const fov = (52 + Math.min(speed, 30) * 0.35) * clamp(1 / this.lens.aspect, 1, 1.45);
    this.lens.fov += (fov - this.lens.fov) * ease(0.6);
    this.lens.updateProjectionMatrix();
    this.#place(frame);
  }

  #place({ client }: Frame): void {
    const [bearing, pitch] = [this.#bearing + this.orbit.yaw, PITCH + this.orbit.pitch];
    const back = new Vector3().setFromSphericalCoords(1, Math.PI / 2 - pitch, -bearing);
    const eye = this.lens.position.copy(this.#target).addScaledVector(back, this.#distance);
    const passes = TW.HIT_BOAT | TW.HIT_WATER;
    const hit = client.cast({ passes, from: this.#target.toArray(), to: eye.toArray() });
    if (hit) {
      eye.copy(this.#target).addScaledVector(back, Math.max(hit.distance - 0.7, 2.5));
    }
    const sea = client.sea(eye.x, eye.z);
    eye.y = Math.max(eye.y, 0.9 + (sea.water ? sea.height : client.probe(eye.x, eye.z).ground));
    this.lens.lookAt(this.#target);
    this.lens.updateMatrixWorld();
  }
}
