// The solids, as they collide, and the bollards of the level's berths.
import { BufferAttribute, Group, Mesh } from "three";
import type { Client, SolidView } from "truewake";
import { geometryOf, Kit, spread } from "../kit.js";
import { discard, Pool } from "../pool.js";
import solidsSource from "./solids.glsl";
import { textured } from "./textured.js";

const MATERIAL = textured(solidsSource);
const PILE_SPACING = 5;

function sizeOf({ low, high }: SolidView): number[] {
  return high.map((end, axis) => end - low[axis]);
}

/** Posts and narrow, flat platforms are taken for timber. See solids.glsl for the numbers. */
function traitOf(solid: SolidView): number {
  const [x, y, z] = sizeOf(solid);
  const timber = Math.max(x, z) < 1.5 || (y <= 1.5 && Math.min(x, z) <= 6);
  return timber ? (x < z ? 1 : 2) : 0;
}

/** A jetty that nothing holds up gets piles. They are scenery, and tucked beneath it. */
function buildPiles(client: Client, solid: SolidView, index: number): Mesh {
  const kit = new Kit();
  const along = (axis: number) => {
    const [from, to] = [solid.low[axis] + 0.25, solid.high[axis] - 0.25];
    return spread(from, to, Math.min(Math.ceil((to - from) / PILE_SPACING), 40));
  };
  for (const x of along(0)) {
    for (const z of along(2)) {
      const probe = client.probe(x, z);
      if (probe.solid === index && probe.water !== 0 && probe.solidBottom < probe.surface + 1) {
        kit.rod(0x4a3828, [x, probe.ground, z], [x, probe.solidTop + 0.12, z], 0.28);
      }
    }
  }
  return kit.mesh();
}

function buildSolid(client: Client, solid: SolidView, index: number): Mesh {
  const geometry = geometryOf(client.solidMesh(index));
  const traits = new Float32Array(geometry.attributes.position.count).fill(traitOf(solid));
  const mesh = new Mesh(geometry.setAttribute("trait", new BufferAttribute(traits, 1)), MATERIAL);
  mesh.castShadow = mesh.receiveShadow = true;
  if (traitOf(solid) !== 0 && sizeOf(solid)[1] <= 1.5) {
    mesh.add(buildPiles(client, solid, index));
  }
  return mesh;
}

export class Solids {
  readonly object = new Group();
  readonly #meshes = new Pool<string, Mesh>(discard);
  #revision = 0;
  #checkedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly client: Client) {
    const bollards = new Kit();
    for (const { bollard } of client.berths()) {
      const [x, , z] = bollard;
      const probe = client.probe(x, z);
      const y = probe.solid >= 0 ? probe.solidTop : probe.ground;
      bollards.rod(0x22272c, [x, y, z], [x, y + 0.45, z], 0.13);
      bollards.ball(0xe8b830, [0.2, 0.1, 0.2], [x, y + 0.47, z]);
    }
    this.object.add(bollards.mesh());
  }

  /** Commands switch, add and remove solids. A level may have thousands, so they are read in every
   * frame only while they come and go. */
  update(time: number): void {
    const { solidRevision, levelSolidCount } = this.client.additions();
    if (solidRevision === this.#revision && Math.abs(time - this.#checkedAt) <= 0.2) {
      return;
    }
    [this.#revision, this.#checkedAt] = [solidRevision, time];
    for (const [index, solid] of this.client.solids().entries()) {
      const isGap = index >= levelSolidCount && solid.name === "";
      if (isGap) {
        continue;
      }
      const mesh = this.#meshes.get(`${index} ${solid.revision}`, () => {
        const built = buildSolid(this.client, solid, index);
        this.object.add(built);
        return built;
      });
      mesh.visible = solid.enabled !== 0;
    }
    this.#meshes.sweep();
  }
}
