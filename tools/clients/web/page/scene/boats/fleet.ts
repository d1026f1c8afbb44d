// The boats in view. Each has its class's model, or else is built to its own size, in a style that
// its settings suggest.
import { Color, DoubleSide, Group, Mesh, MeshBasicMaterial, type Object3D, Vector3 } from "three";
import { type BoatView, type Pose, TW } from "truewake";
import type { Effects } from "../effects.js";
import { easing, type Frame } from "../frame.js";
import { Kit, PAINTED } from "../kit.js";
import { discard, Pool } from "../pool.js";
import type { Shape } from "../shapes.js";
import { Bilge } from "./bilge.js";
import { buildBlocks } from "./blocks.js";
import { type ClassModel, ClassModels, type ModelCopy } from "./class-models.js";
import { Holes } from "./holes.js";
import type { Well } from "./hull.js";
import type { Builder, Yard } from "./model.js";
import { buildAmphibian, buildLaunch, buildSpeedboat } from "./motor.js";
import { buildRowingBoat } from "./oars.js";
import { buildBoxes, buildCoaster, buildGalleon, buildHulk } from "./ships.js";
import { buildWorkboat } from "./workboat.js";
import { buildYacht } from "./yacht.js";

const LIVERIES = ["#d7372b", "#1c6fc4", "#f2b21b", "#14967f", "#f06a1d", "#7446ad", "#24386b"];
/** A hull of one pointed shape has no more. */
const PLAIN_TRIANGLES = 16;
const ANIMATED_METRES = 400;
/** Over a well. It is never seen, but it keeps the sea from being drawn inside. */
const LID = new MeshBasicMaterial({ colorWrite: false, side: DoubleSide });
const GHOST = new MeshBasicMaterial({
  color: 0xff4fd8,
  transparent: true,
  opacity: 0.3,
  side: DoubleSide,
});

export function liveryOf(boat: number): string {
  return LIVERIES[boat % LIVERIES.length];
}

function builderFor(shape: Shape, triangles: Float64Array): Builder {
  const isPlain = triangles.length <= 9 * PLAIN_TRIANGLES;
  const hasGalleonsSize = shape.length === 40 && shape.beam === 10 && shape.height === 7;
  const builders: [unknown, Builder][] = [
    [!isPlain && hasGalleonsSize && shape.revision === 0, buildGalleon],
    [shape.blockCount > 0, buildBlocks],
    [!isPlain, buildBoxes],
    [shape.flags & TW.CLASS_WHEELS, buildAmphibian],
    [shape.drive === TW.DRIVE_OARS, buildRowingBoat],
    [shape.drive === TW.DRIVE_SAIL, buildYacht],
    [shape.drive === TW.DRIVE_NONE, buildHulk],
    [shape.flags & TW.CLASS_DECK || shape.length > 16, buildCoaster],
    [shape.topSpeed > 12, buildSpeedboat],
    [shape.length > 7.5, buildWorkboat],
  ];
  return builders.find(([fits]) => fits)?.[1] ?? buildLaunch;
}

class Vessel {
  readonly object = new Group();
  readonly ghost: Mesh;
  /** All that code builds, which a model replaces. */
  readonly #plain = new Group();
  readonly #material = PAINTED.clone();
  readonly #cloth = PAINTED.clone();
  readonly #motions: Yard["motions"] = [];
  readonly #holes = new Holes();
  /** What holes are made in. */
  #skin: Object3D;
  #bilges: Bilge[] = [];
  #copy?: ModelCopy;
  #posed = false;

  constructor({ client, shapes }: Frame, boat: BoatView) {
    const [shape, triangles] = [shapes.of(boat), client.boatMesh(boat.id)];
    const kit = new Kit();
    const hull = builderFor(
      shape,
      triangles,
    )({
      shape,
      seats: shape.seats,
      triangles,
      blocks: client.blocks(boat.id),
      armed: client
        .properties()
        .some(
          ({ owner, index, key }) =>
            owner === TW.OWNER_CLASS && index === boat.classIndex && key === "shot_speed",
        ),
      livery: liveryOf(boat.id),
      kit,
      object: this.#plain,
      material: this.#material,
      cloth: this.#cloth,
      motions: this.#motions,
    });
    const body = kit.mesh(this.#material);
    this.object.add(this.#plain.add(body), this.#holes.object);
    this.#skin = body;
    this.#openWells(hull?.wells ?? [], this.#plain);
    this.ghost = new Mesh(body.geometry, GHOST);
  }

  /** Only the first call does anything. */
  wear(model: ClassModel): void {
    if (this.#copy === undefined) {
      this.#copy = model.copy();
      discard(this.#plain);
      this.#motions.length = 0;
      this.#skin = this.#copy.object;
      this.object.add(this.#skin);
      this.#openWells(model.wells, this.object);
    }
  }

  #openWells(wells: Well[], parent: Object3D): void {
    this.#bilges = wells.map((well) => {
      const [bilge, lid] = [
        new Bilge(well),
        new Mesh(new Kit().sheet(0, ...well.lip).geometry(), LID),
      ];
      lid.renderOrder = 2; // After all that is solid, and before the water.
      parent.add(lid, bilge.object);
      return bilge;
    });
  }

  update(frame: Frame, boat: BoatView, effects: Effects, ghost?: Pose): void {
    const { object } = this;
    object.position.set(...boat.position);
    object.quaternion.set(...boat.rotation);
    this.ghost.visible = ghost !== undefined;
    if (ghost) {
      this.ghost.position.set(...ghost.position);
      this.ghost.quaternion.set(...ghost.rotation);
    }
    // Damage blackens it, and fire lights it.
    const flicker = boat.fire * (0.8 + 0.2 * Math.sin(23 * frame.time));
    this.#material.color.setScalar(0.25 + 0.75 * Math.min(1.4 * boat.health, 1));
    this.#material.emissive.setRGB(0.16 * flicker, 0.03 * flicker, 0);
    this.#cloth.color.copy(this.#material.color);
    this.#cloth.emissive.copy(new Color(0.1, 0.09, 0.07)).multiply(this.#material.color);
    this.#copy?.tint(this.#material.color, this.#material.emissive);

    if (!this.#posed || object.position.distanceTo(frame.focus) < ANIMATED_METRES) {
      const { time, step, leapt, client } = frame;
      const [east, south] = client.sea(object.position.x, object.position.z, time).wind;
      const wind = new Vector3(east - boat.velocity[0], 0, south - boat.velocity[2]);
      wind.applyQuaternion(object.quaternion.clone().invert());
      const ease = this.#posed && !leapt ? easing(step, 0.5) : 1;
      const shot = frame.projectiles.findLast((projectile) => projectile.boat === boat.id);
      for (const motion of this.#motions) {
        motion({ boat, time, step, ease, wind, shot, effects });
      }
      for (const bilge of this.#bilges) {
        bilge.update(boat, time);
      }
      this.#holes.update(frame, boat, this.#skin, effects);
      this.#posed = true;
    }
  }

  dispose(): void {
    this.#copy?.dispose();
    discard(this.object);
    this.ghost.geometry.dispose();
    this.ghost.removeFromParent();
    this.#material.dispose();
    this.#cloth.dispose();
  }
}

export class Fleet {
  readonly object = new Group();
  readonly #vessels = new Pool<Shape, Vessel>((vessel) => vessel.dispose());
  readonly #models: ClassModels;

  /** `tell` hears of each model that cannot be drawn. */
  constructor(
    private readonly effects: Effects,
    tell: (text: string) => void,
  ) {
    this.#models = new ClassModels(tell);
  }

  update(frame: Frame, ghost?: (boat: number) => Pose | undefined): void {
    for (const boat of frame.boats.values()) {
      const vessel = this.#vessels.get(frame.shapes.of(boat), () => {
        const built = new Vessel(frame, boat);
        this.object.add(built.object, built.ghost);
        return built;
      });
      const model = this.#models.of(frame, frame.shapes.of(boat));
      if (model) {
        vessel.wear(model);
      }
      vessel.update(frame, boat, this.effects, ghost?.(boat.id));
    }
    this.#vessels.sweep();
  }

  dispose(): void {
    this.#vessels.sweep(); // No boat has been asked for since the last, so this drops them all.
    this.#models.dispose();
  }
}
