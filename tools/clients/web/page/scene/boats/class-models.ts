// The models that classes name: each is fetched once, and copied for every boat.
import {
  type Color,
  type Group,
  type Light,
  type Mesh,
  type MeshStandardMaterial,
  type Object3D,
  Raycaster,
  Texture,
  Vector3,
} from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { ClassView } from "truewake";
import type { Frame } from "../frame.js";
import { type Point, SIDES, spread } from "../kit.js";
import { discard } from "../pool.js";
import type { Shape } from "../shapes.js";
import { fetchModel } from "./gltf.js";

type Part = Mesh<Mesh["geometry"], MeshStandardMaterial>;

/** The scene has nothing for metal to reflect, so more would be drawn black. */
const MOST_METALNESS = 0.3;
const LID_STATIONS = 12;

function partsOf(object: Object3D): Part[] {
  return object.getObjectsByProperty("isMesh", true) as Part[];
}

/** Rows of points across an open hull's inside, as a `Hull` has for its wells. */
function findLids(scene: Group, { length, height, draught }: ClassView): Point[][][] {
  const y = 0.6 * (height - draught);
  const hit = (z: number, ...way: Point) =>
    new Raycaster(new Vector3(0, y, z), new Vector3(...way)).intersectObject(scene)[0]?.point;
  scene.updateMatrixWorld();
  const rows = spread(-0.48 * length, 0.48 * length, LID_STATIONS).flatMap((z) => {
    const sides = hit(z, 0, -1, 0) ? SIDES.flatMap((side) => hit(z, side, 0, 0) ?? []) : [];
    return sides.length === 2 ? [sides.map((point) => point.toArray())] : [];
  });
  return rows.length > 1 ? [rows] : [];
}

/** One boat's. It shares its model's geometry and textures. */
export class ModelCopy {
  readonly object: Object3D;
  /** Its own material for each of the model's. */
  readonly #materials = new Map<MeshStandardMaterial, MeshStandardMaterial>();

  constructor(scene: Group) {
    this.object = clone(scene);
    for (const part of partsOf(this.object)) {
      const own = this.#materials.get(part.material) ?? part.material.clone();
      this.#materials.set(part.material, own);
      part.material = own;
    }
  }

  tint(shade: Color, glow: Color): void {
    for (const [original, own] of this.#materials) {
      own.color.copy(original.color).multiply(shade);
      own.emissive?.addColors(original.emissive, glow); // An unlit material has none.
    }
  }

  dispose(): void {
    this.object.removeFromParent();
    for (const own of this.#materials.values()) {
      own.dispose();
    }
  }
}

export class ClassModel {
  readonly lids: Point[][][];

  constructor(
    private readonly scene: Group,
    shape: ClassView,
  ) {
    for (const light of scene.getObjectsByProperty("isLight", true) as Light[]) {
      light.removeFromParent();
    }
    for (const part of partsOf(scene)) {
      part.castShadow = part.receiveShadow = true;
      part.material.metalness &&= Math.min(part.material.metalness, MOST_METALNESS);
    }
    this.lids = findLids(scene, shape);
  }

  copy(): ModelCopy {
    return new ModelCopy(this.scene);
  }

  dispose(): void {
    for (const value of partsOf(this.scene).flatMap(({ material }) => Object.values(material))) {
      if (value instanceof Texture) {
        value.dispose();
      }
    }
    discard(this.scene);
  }
}

export class ClassModels {
  /** By the name of the class. One that is on its way, or has failed, is undefined. */
  readonly #models = new Map<string, ClassModel | undefined>();
  readonly #told = new Set<string>();
  readonly #ending = new AbortController();

  constructor(private readonly tell: (text: string) => void) {}

  /** Undefined until it has come. A hull that has been built on is no longer its class's. */
  of({ classes, shapes }: Frame, shape: Shape): ClassModel | undefined {
    if (shape.model === "" || shape.revision !== 0) {
      return undefined;
    }
    // The server knows only the level's own classes.
    const owner = shapes.isOfLevel(shape)
      ? shape
      : (classes.find(({ model }) => model === shape.model) ?? shape);
    if (!this.#models.has(owner.name)) {
      this.#models.set(owner.name, undefined);
      this.#fetch(owner);
    }
    return this.#models.get(owner.name);
  }

  dispose(): void {
    this.#ending.abort();
    for (const model of this.#models.values()) {
      model?.dispose();
    }
  }

  async #fetch(owner: ClassView): Promise<void> {
    const { signal } = this.#ending;
    try {
      this.#models.set(owner.name, new ClassModel(await fetchModel(owner.name, signal), owner));
    } catch (error) {
      const text = `A plain hull stands in for ${owner.model}: ${(error as Error).message}.`;
      if (!signal.aborted && !this.#told.has(text)) {
        this.#told.add(text);
        this.tell(text);
      }
    }
  }
}
