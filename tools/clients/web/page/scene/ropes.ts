// Ropes, which sag when they are slack and redden near their breaking load.
import {
  Color,
  CylinderGeometry,
  InstancedMesh,
  MeshLambertMaterial,
  Object3D,
  Vector3,
} from "three";
import { TW } from "truewake";
import type { Frame } from "./frame.js";
import { UP } from "./kit.js";

const LINKS = 16;
const MAX_ROPES = 256;
const HEMP = new Color(0xe2c88e);
const STRAINED = new Color(0xff3a1a);

export class Ropes {
  readonly object = new InstancedMesh(
    new CylinderGeometry(1, 1, 1, 5, 1, true).translate(0, 0.5, 0),
    new MeshLambertMaterial(),
    LINKS * MAX_ROPES,
  );

  constructor() {
    this.object.frustumCulled = false;
    this.object.setColorAt(0, HEMP);
  }

  update({ client }: Frame, eye: Vector3): void {
    const { object } = this;
    const link = new Object3D();
    object.count = 0;
    for (const rope of client.ropes().slice(0, MAX_ROPES)) {
      const [near, far] = [0, 3].map((at) => new Vector3().fromArray(rope.ends, at));
      const span = near.distanceTo(far);
      // That of a parabola as long as the rope.
      const sag = Math.sqrt((3 * span * Math.max(rope.length - span, 0)) / 8);
      const colour = HEMP.clone().lerp(
        STRAINED,
        Math.min(rope.tension / (rope.breakingLoad || Infinity), 1) ** 2,
      );
      const pointAt = (share: number) => {
        const point = near.clone().lerp(far, share);
        const sea = client.sea(point.x, point.z);
        point.y -= 4 * sag * share * (1 - share);
        // All but an anchor's cable float.
        const floats = sea.water !== 0 && (rope.flags & TW.ROPE_ANCHOR) === 0;
        return point.setY(
          Math.max(point.y, floats ? sea.height + 0.03 : client.probe(point.x, point.z).ground),
        );
      };
      link.position.copy(near);
      for (let i = 1; i <= LINKS; i++) {
        const next = i === LINKS ? far : pointAt(i / LINKS);
        const way = next.clone().sub(link.position);
        const radius = Math.max(0.03, next.distanceTo(eye) / 900);
        link.scale.set(radius, way.length(), radius);
        link.quaternion.setFromUnitVectors(UP, way.normalize());
        link.updateMatrix();
        object.setColorAt(object.count, colour);
        object.setMatrixAt(object.count++, link.matrix);
        link.position.copy(next);
      }
    }
    for (const attribute of [object.instanceMatrix, object.instanceColor]) {
      if (attribute && object.count > 0) {
        attribute.needsUpdate = true;
      }
    }
  }
}
