// Each boat's class and hull. Commands may add classes and build on hulls at any time.
import { Quaternion, Vector3 } from "three";
import type { AdditionsView, BoatView, ClassView, Client, HullView, SeatView } from "truewake";

/** A class, with one boat's own measures. It is another object whenever the boat changes. */
export type Shape = ClassView & HullView & { classIndex: number; seats: SeatView[] };

export class Shapes {
  classes: ClassView[] = [];
  #additions?: AdditionsView;
  #shapes = new Map<number, Shape>();

  /** Nothing is read again unless its revision has changed. */
  update(client: Client, boats: Iterable<BoatView>): void {
    const additions = client.additions();
    const classesChanged = additions.classRevision !== this.#additions?.classRevision;
    const hullsChanged = additions.hullRevision !== this.#additions?.hullRevision;
    this.#additions = additions;
    this.classes = classesChanged ? client.classes() : this.classes;

    const known = this.#shapes;
    this.#shapes = new Map();
    for (const { id, classIndex } of boats) {
      const shape = known.get(id);
      const stands =
        shape?.classIndex === classIndex &&
        !(classesChanged && classIndex >= additions.levelClassCount) &&
        !(hullsChanged && shape.revision !== client.hull(id)?.revision);
      this.#shapes.set(id, stands ? shape : this.#read(client, id, classIndex));
    }
  }

  /** The boat must be one of the last update's. */
  of({ id }: BoatView): Shape {
    return this.#shapes.get(id) as Shape;
  }

  /** Whether its class is one of the level's, and was not defined in play. */
  isOfLevel({ classIndex }: Shape): boolean {
    return classIndex < (this.#additions?.levelClassCount ?? 0);
  }

  /** Of its waterline, in the world. Building moves that away from the boat's position. */
  middleOf(boat: BoatView): Vector3 {
    return new Vector3(...this.of(boat).middle)
      .applyQuaternion(new Quaternion(...boat.rotation))
      .add(new Vector3(...boat.position));
  }

  #read(client: Client, id: number, classIndex: number): Shape {
    const hull = client.hull(id) as HullView;
    return { ...this.classes[classIndex], ...hull, classIndex, seats: client.boatSeats(id) };
  }
}
