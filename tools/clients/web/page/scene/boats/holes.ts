// The holes in one hull: a splintered gap in its skin, and the sea boiling where it pours in.
import { Group, type Object3D, Raycaster, Vector3 } from "three";
import { clamp } from "three/src/math/MathUtils.js";
import { type BoatView, type HoleView, TW } from "truewake";
import type { Effects } from "../effects.js";
import type { Frame } from "../frame.js";
import { Kit, type Point, spread } from "../kit.js";
import { discard, Pool } from "../pool.js";
import type { Shape } from "../shapes.js";

const SPLINTERS = 18;

/** Larger than life, or a hole that sinks a ship could not be seen from her own deck. */
function radiusOf({ area }: HoleView, { height }: Shape): number {
  return clamp(1.8 * Math.sqrt(area), 0.2 * Math.sqrt(height), 0.35 * Math.sqrt(height));
}

/** It faces +z. */
function buildGap(radius: number): Object3D {
  const rim = (inner: number, outer: number, z: number) =>
    spread(0, 2 * Math.PI, SPLINTERS).map((angle, i): Point => {
      const reach = radius * (i % 2 ? inner : outer * (1 + 0.2 * Math.sin(5 * angle)));
      return [reach * Math.cos(angle), reach * Math.sin(angle), z * radius];
    });
  return new Kit()
    .sheet(0x040405, rim(0, 0, 0.12), rim(0.5, 0.7, 0.12))
    .sheet(0xf0c890, rim(0.5, 0.7, 0.12), rim(0.72, 1.1, 0.04))
    .mesh();
}

export class Holes {
  readonly object = new Group();
  readonly #gaps = new Pool<string, Object3D>(discard);

  /** `skin` is the hull as it is drawn, and has the same parent as this. */
  update(frame: Frame, boat: BoatView, skin: Object3D, effects: Effects): void {
    const shape = frame.shapes.of(boat);
    for (const hole of boat.holeCount > 0 ? frame.client.holes(boat.id) : []) {
      const radius = radiusOf(hole, shape);
      const key = `${skin.id} ${hole.point} ${hole.area}`;
      const gap = this.#gaps.get(key, () => this.#pierce(skin, shape, hole, radius));
      if (!(boat.flags & TW.BOAT_SUNK)) {
        effects.leak(frame, gap.localToWorld(new Vector3(0, 0, radius)), radius);
      }
    }
    this.#gaps.sweep();
  }

  /** The drawn hull is not quite the simulation's, so this looks for it from outside. */
  #pierce(skin: Object3D, { middle, length, beam }: Shape, hole: HoleView, radius: number) {
    const point = new Vector3(...hole.point);
    const reach = Math.max(length - beam, 0) / 2;
    const within = new Vector3(
      middle[0],
      point.y,
      clamp(point.z, middle[2] - reach, middle[2] + reach),
    );
    const out = point.distanceTo(within) > 0.01 ? point.clone().sub(within) : new Vector3(0, -1, 0);

    skin.updateWorldMatrix(true, true);
    const from = skin.localToWorld(out.clone().setLength(beam).add(within));
    const way = out.transformDirection(skin.matrixWorld);
    const [hit] = new Raycaster(from, way.clone().negate(), 0, beam).intersectObject(skin);
    const normal = hit?.face?.normal.clone().transformDirection(hit.object.matrixWorld) ?? way;
    const at = hit?.point ?? skin.localToWorld(point);

    const gap = buildGap(radius);
    this.object.add(gap);
    gap.position.copy(skin.worldToLocal(at.clone()));
    gap.lookAt(at.addScaledVector(normal, normal.dot(way) < 0 ? -1 : 1));
    return gap;
  }
}
