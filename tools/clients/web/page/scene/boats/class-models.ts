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
import type { Well } from "./hull.js";

type Part = Mesh<Mesh["geometry"], MeshStandardMaterial>;

/** The scene has nothing for metal to reflect, so more would be drawn black. */
const MOST_METALNESS = 0.3;
const WELL_STATIONS = 8;

function partsOf(object: Object3D): Part[] {
  return object.getObjectsByProperty("isMesh", true) as Part[];
}

/** Feels about the inside of the hull, if it has one. */
function findWells(scene: Group, { length, height, draught }: ClassView): Well[] {
  const hit = (y: number, z: number, ...way: Point) =>
    new Raycaster(new Vector3(0, y, z), new Vector3(...way)).intersectObject(scene)[0]?.point;
  const across = (y: number, z: number) =>
    SIDES.flatMap((side) => hit(y, z, side, 0, 0) ?? []).map((point) => point.toArray());
  const brim = 0.6 * (height - draught);
  const well: Well = { lip: [], foot: [] };
  scene.updateMatrixWorld();
  const [aft, fore] = [-1, 1].map((end) => hit(brim, 0, 0, 0, end)?.z ?? (end * length) / 2);
  for (const z of spread(0.99 * aft, 0.99 * fore, WELL_STATIONS)) {
    const floor = hit(brim, z, 0, -1, 0);
    const [lip, foot] = floor ? [across(brim, z), across(floor.y + 0.02, z)] : [[], []];
    if (lip.length === 2 && foot.length === 2) {
      well.lip.push(lip);
      well.foot.push(foot);
    }
  }
  return well.lip.length > 1 ? [well] : [];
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
  readonly wells: Well[];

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
    this.wells = findWells(scene, shape);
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
