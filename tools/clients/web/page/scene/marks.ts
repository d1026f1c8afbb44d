// The level's triggers, as buoys, and a beacon on the player's goal.
import { CylinderGeometry, DoubleSide, Group, Mesh, ShaderMaterial, Vector3 } from "three";
import { type Client, TW } from "truewake";
import type { Frame } from "./frame.js";
import { Kit, UP } from "./kit.js";

const FLOAT_SPACING = 7;
const MAX_FLOATS = 48;
const MOVING_METRES = 350;

const MARK = new Kit()
  .rod(0xff7a1a, [0, -0.4, 0], [0, 0.5, 0], 1)
  .rod(0xff7a1a, [0, 0.5, 0], [0, 1.5, 0], 0.75, 0.56)
  .rod(0xf4f2ea, [0, 1.5, 0], [0, 2.3, 0], 0.56, 0.4)
  .rod(0xff7a1a, [0, 2.3, 0], [0, 3.3, 0], 0.4, 0.2)
  .ball(0xffd23c, [0.42, 0.42, 0.42], [0, 3.7, 0])
  .mesh();
const FLOAT = new Kit().ball(0xffd23c, [0.36, 0.36, 0.36], [0, 0.1, 0]).mesh();

const BEACON = new ShaderMaterial({
  transparent: true,
  depthWrite: false,
  side: DoubleSide,
  vertexShader: `varying float up;
    void main() {
      up = uv.y;
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    }`,
  fragmentShader: `varying float up;
    void main() { gl_FragColor = vec4(1.0, 0.85, 0.3, 0.4 * (1.0 - up)); }`,
});

/** Points evenly along a closed outline. */
function pointsAlong(outline: Float64Array): Vector3[] {
  const corner = (i: number) =>
    new Vector3(outline[(2 * i) % outline.length], 0, outline[(2 * i + 1) % outline.length]);
  const sides = Array.from({ length: outline.length / 2 }, (_, i) => [corner(i), corner(i + 1)]);
  const perimeter = sides.reduce((sum, [from, to]) => sum + from.distanceTo(to), 0);
  const spacing = perimeter / Math.min(Math.ceil(perimeter / FLOAT_SPACING), MAX_FLOATS);
  const points: Vector3[] = [];
  let along = 0;
  for (const [from, to] of sides) {
    const length = from.distanceTo(to);
    for (; along < length - 1e-3; along += spacing) {
      points.push(from.clone().lerp(to, along / length));
    }
    along -= length;
  }
  return points;
}

export class Marks {
  readonly object = new Group();
  readonly #buoys: Mesh[] = [];
  readonly #beacon = new Mesh(
    new CylinderGeometry(1, 1, 1, 16, 1, true).translate(0, 0.5, 0),
    BEACON,
  );

  constructor(client: Client) {
    const moor = (model: Mesh, { x, z }: Vector3) => {
      const { water, surface, ground } = client.probe(x, z);
      const buoy = model.clone();
      buoy.position.set(x, water ? surface : ground, z);
      this.#buoys.push(buoy);
      this.object.add(buoy);
    };
    for (const [index, { center, radius }] of client.triggers().entries()) {
      if (radius > 0) {
        moor(MARK, new Vector3(center[0], 0, center[1]));
      }
      for (const point of pointsAlong(client.triggerOutline(index))) {
        moor(FLOAT, point);
      }
    }
    this.#beacon.renderOrder = 1;
    this.object.add(this.#beacon);
  }

  update({ client, focus, time, goal }: Frame): void {
    for (const buoy of this.#buoys) {
      const near = buoy.position.distanceTo(focus) < MOVING_METRES;
      const sea = near ? client.sea(buoy.position.x, buoy.position.z, time) : undefined;
      buoy.visible = near || buoy.geometry === MARK.geometry;
      if (sea?.water) {
        buoy.position.y = sea.height;
        buoy.quaternion.setFromUnitVectors(
          UP,
          new Vector3(-sea.slope[0], 1, -sea.slope[1]).normalize(),
        );
      }
    }
    this.#beacon.visible = goal !== undefined && goal.type !== TW.GOAL_ATTACK;
    if (goal) {
      const { position, scale } = this.#beacon;
      position.set(goal.at[0], client.sea(...goal.at, time).height, goal.at[1]);
      const radius = 0.5 + position.distanceTo(focus) / 150;
      scale.set(radius, 60, radius);
    }
  }
}
