// One instant of a match, read once and then given to everything that draws.
import { Vector3 } from "three";
import type {
  BoatView,
  ClassView,
  Client,
  Event,
  Goal,
  Landing,
  PersonView,
  Projectile,
} from "truewake";
import { TW } from "truewake";
import { Shapes } from "./shapes.js";

export interface Frame {
  client: Client;
  classes: ClassView[];
  shapes: Shapes;
  time: number;
  /** Match seconds since the last frame: 0 while paused, and after a leap. */
  step: number;
  /** Time has jumped, so what was left on the water or in the air no longer belongs. */
  leapt: boolean;
  boats: Map<number, BoatView>;
  people: PersonView[];
  events: Event[];
  projectiles: Projectile[];
  landings: Landing[];
  /** What the rules want of the player. Its `at` has moved with its boat. */
  goal?: Goal;
  /** Whom the camera follows. Either may be missing. */
  person?: PersonView;
  boat?: BoatView;
  /** Where that is, or last was. */
  focus: Vector3;
}

export interface Subject {
  person?: number;
  boat?: number;
}

const LEAP_SECONDS = 2;

export function readFrame(client: Client, subject: Subject, last?: Frame): Frame {
  const time = client.time();
  const elapsed = time - (last?.time ?? Number.NEGATIVE_INFINITY);
  const leapt = elapsed < -0.1 || elapsed > LEAP_SECONDS;
  const boats = new Map(client.boats().map((boat) => [boat.id, boat]));
  const shapes = last?.shapes ?? new Shapes();
  shapes.update(client, boats.values());
  const people = client.people();
  const person = people.find(({ id }) => id === subject.person);
  const boat = boats.get(subject.boat ?? person?.boat ?? 0);
  const position = (boat ?? person)?.position;
  const goal = client.goal();
  const quarry = boats.get(goal?.boat ?? 0)?.position;
  return {
    client,
    classes: shapes.classes,
    shapes,
    time,
    step: leapt ? 0 : Math.max(elapsed, 0),
    leapt,
    boats,
    people,
    events: client.events(),
    projectiles: client.projectiles().filter(({ flags }) => !(flags & TW.PROJECTILE_STRUCK)),
    landings: client.landings(),
    goal: goal && quarry ? { ...goal, at: [quarry[0], quarry[2]] } : goal,
    person,
    boat,
    focus: position ? new Vector3(...position) : (last?.focus ?? new Vector3()),
  };
}

/** The share of the way that something with this time constant goes in `seconds`. */
export function easing(seconds: number, timeConstant: number): number {
  return 1 - Math.exp(-seconds / timeConstant);
}
