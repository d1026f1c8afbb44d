// Trees on the grass. They are scenery: the simulation knows nothing of them.
import {
  type BufferGeometry,
  Color,
  ConeGeometry,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  MeshLambertMaterial,
  Object3D,
  type Vector3,
} from "three";
import type { Client } from "truewake";
import { Kit } from "../kit.js";
import { chance, smoothChance } from "../noise.js";
import { discard, Pool } from "../pool.js";
import type { Ground } from "./ground.js";

const SPACING = 10;
const PLOT_TREES = 24; // Along each side.
const PLOT_METRES = SPACING * PLOT_TREES;
const MATERIAL = new MeshLambertMaterial({ vertexColors: true, flatShading: true });

const trunk = () => new Kit().add(0x5a4230, new ConeGeometry(0.4, 7, 4, 1, true), [0, 2.5, 0]);
const tier = (radius: number, height: number) => new ConeGeometry(radius, height, 6, 1, true);
const KINDS: BufferGeometry[] = [
  trunk()
    .add(0x2c5a34, tier(2.7, 5), [0, 4, 0])
    .add(0x356a3a, tier(2.1, 4.4), [0, 6.2, 0])
    .add(0x407842, tier(1.4, 3.6), [0, 8.3, 0])
    .geometry(),
  trunk()
    .add(0x5c8c3a, new IcosahedronGeometry(2.8), [0, 4.9, 0])
    .add(0x4d7c34, new IcosahedronGeometry(2.1), [1.7, 3.6, 0.7])
    .geometry(),
];

export class Woods {
  readonly object = new Group();
  readonly #plots = new Pool<string, Group>(discard);

  constructor(
    private readonly client: Client,
    private readonly ground: Ground,
    private readonly reachMetres: number,
  ) {}

  update(eye: Vector3): void {
    const reach = this.reachMetres / PLOT_METRES;
    const [x, z] = [eye.x / PLOT_METRES, eye.z / PLOT_METRES];
    for (let i = Math.round(x - reach); i < x + reach - 0.5; i++) {
      for (let j = Math.round(z - reach); j < z + reach - 0.5; j++) {
        const key = `${i} ${j} ${this.ground.revision}`;
        this.#plots.get(key, () => this.#plant(i * PLOT_TREES, j * PLOT_TREES));
      }
    }
    this.#plots.sweep();
  }

  /** The height of the ground, if a tree can stand there. */
  #footing(x: number, z: number): number | undefined {
    const { ground, solid } = this.client.probe(x, z);
    const fits = (dx: number, dz: number) => {
      const near = this.client.probe(x + dx, z + dz);
      return near.solid < 0 && Math.abs(near.ground - ground) < 3;
    };
    const grassy = solid < 0 && ground > this.ground.shoreline(x, z) + 3.2;
    return grassy && fits(5, 0) && fits(-5, 0) && fits(0, 5) && fits(0, -5) ? ground : undefined;
  }

  #plant(column: number, row: number): Group {
    const stands = KINDS.map((kind) => new InstancedMesh(kind, MATERIAL, PLOT_TREES ** 2));
    const counts = KINDS.map(() => 0);
    const tree = new Object3D();
    for (let n = 0; n < PLOT_TREES ** 2; n++) {
      const [i, j] = [column + (n % PLOT_TREES), row + Math.floor(n / PLOT_TREES)];
      const [x, z] = [(i + chance(i, j, 1)) * SPACING, (j + chance(i, j, 2)) * SPACING];
      const wooded = smoothChance(x / 70, z / 70) > 0.3 + 0.5 * chance(i, j, 3);
      const y = wooded ? this.#footing(x, z) : undefined;
      if (y !== undefined) {
        const kind = smoothChance(z / 110, x / 110) > chance(i, j, 4) ? 0 : 1;
        tree.position.set(x, y, z);
        tree.rotation.y = 7 * chance(i, j, 5);
        tree.scale.setScalar(0.7 + 0.7 * chance(i, j, 6));
        tree.updateMatrix();
        stands[kind].setColorAt(counts[kind], new Color(0.8 + 0.6 * chance(i, j, 7), 1, 0.9));
        stands[kind].setMatrixAt(counts[kind]++, tree.matrix);
      }
    }
    const plot = new Group();
    for (const [kind, stand] of stands.entries()) {
      Object.assign(stand, { count: counts[kind], visible: counts[kind] > 0, castShadow: true });
      plot.add(stand);
    }
    this.object.add(plot);
    return plot;
  }
}
