// The water that lies in an open boat. It finds its own level as she heels.
import { DoubleSide, Mesh, MeshPhongMaterial, Quaternion, Vector3 } from "three";
import { clamp, inverseLerp } from "three/src/math/MathUtils.js";
import { type BoatView, TW } from "truewake";
import { geometryOf, gridIndex, UP } from "../kit.js";
import type { Well } from "./hull.js";

const WATER = new MeshPhongMaterial({
  color: 0x0f86a6,
  specular: 0x445566,
  shininess: 90,
  side: DoubleSide,
  flatShading: true,
});

export class Bilge {
  readonly object: Mesh;
  readonly #lips: Vector3[];
  readonly #feet: Vector3[];

  constructor({ lip, foot }: Well) {
    [this.#lips, this.#feet] = [lip, foot].map((rows) => rows.flat().map((p) => new Vector3(...p)));
    this.object = new Mesh(geometryOf(lip.flat(2), gridIndex(lip[0].length, lip.length)), WATER);
    this.object.receiveShadow = true;
  }

  update({ flood, flags, rotation }: BoatView, time: number): void {
    this.object.visible = flood > 0.005 && !(flags & TW.BOAT_CAPSIZED);
    if (!this.object.visible) {
      return;
    }
    const up = UP.clone().applyQuaternion(new Quaternion(...rotation).invert());
    // A hull is narrow at the bottom, so the first of the water rises fastest.
    const share = Math.sqrt(flood);
    const edge = (i: number, t: number) => this.#feet[i].clone().lerp(this.#lips[i], t);
    const heights = this.#feet.map((_, i) => edge(i, share).dot(up));
    const level = heights.reduce((sum, height) => sum + height) / heights.length;
    const { position } = this.object.geometry.attributes;
    for (const [i, foot] of this.#feet.entries()) {
      const slop = 0.02 * Math.sin(4 * time + 3 * foot.z + 2 * foot.x);
      const wetted = inverseLerp(foot.dot(up), this.#lips[i].dot(up), level + slop);
      position.setXYZ(i, ...edge(i, clamp(wetted, 0.03, 0.97)).toArray());
    }
    position.needsUpdate = true;
  }
}
