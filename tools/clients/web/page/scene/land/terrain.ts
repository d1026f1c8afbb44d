// The terrain as a tree of tiles: exact near the camera, and coarser with distance.
import { BufferAttribute, Group, Mesh, Vector3 } from "three";
import { clamp } from "three/src/math/MathUtils.js";
import { geometryOf, gridIndex } from "../kit.js";
import { discard, Pool } from "../pool.js";
import type { Ground } from "./ground.js";
import terrainSource from "./terrain.glsl";
import { textured } from "./textured.js";

const TILE_CELLS = 32;
/** A tile splits when the camera is within so many of its widths. */
const SPLIT_WIDTHS = 1.5;
/** How far the rim is drawn out, which is past the haze. */
const APRON_METRES = 40000;
const MATERIAL = textured(terrainSource);

/** One row or column of a tile's vertices. */
interface Gridline {
  sample: number;
  place: number;
  /** It hangs down from the tile's edge, to hide the crack to a coarser neighbour. */
  skirt?: boolean;
}

export class Terrain {
  readonly object = new Group();
  readonly #tiles = new Pool<string, Mesh>(discard);

  constructor(private readonly ground: Ground) {}

  update(eye: Vector3): void {
    const { terrainColumns, terrainRows } = this.ground.level;
    const tiles = (Math.max(terrainColumns, terrainRows) - 1) / TILE_CELLS;
    this.#visit(0, 0, 2 ** Math.ceil(Math.log2(Math.max(tiles, 1))), eye);
    this.#tiles.sweep();
  }

  #visit(column: number, row: number, stride: number, eye: Vector3): void {
    const { terrainColumns, terrainRows, terrainCorner, terrainCell } = this.ground.level;
    if (column > Math.max(terrainColumns - 2, 0) || row > Math.max(terrainRows - 2, 0)) {
      return;
    }
    const half = (TILE_CELLS * stride) / 2;
    const away = Math.hypot(
      terrainCorner[0] + (column + half) * terrainCell - eye.x,
      terrainCorner[1] + (row + half) * terrainCell - eye.z,
    );
    if (stride > 1 && away < SPLIT_WIDTHS * 2 * half * terrainCell) {
      for (const quarter of [0, 1, 2, 3]) {
        this.#visit(column + half * (quarter & 1), row + half * (quarter >> 1), stride / 2, eye);
      }
    } else {
      const key = `${column} ${row} ${stride} ${this.ground.revision}`;
      this.#tiles.get(key, () => this.#build(column, row, stride));
    }
  }

  #gridlines(axis: number, first: number, stride: number): Gridline[] {
    const { terrainColumns, terrainRows, terrainCorner, terrainCell } = this.ground.level;
    const last = [terrainColumns, terrainRows][axis] - 1;
    const count = clamp(Math.ceil((last - first) / stride), 0, TILE_CELLS);
    const lines = Array.from({ length: count + 1 }, (_, i) => {
      const sample = Math.min(first + i * stride, last);
      return { sample, place: terrainCorner[axis] + sample * terrainCell };
    });
    const beyond = (edge: Gridline, rim: number, way: number) =>
      edge.sample === rim
        ? { sample: rim + 2 * way * stride, place: edge.place + way * APRON_METRES }
        : { ...edge, skirt: true };
    return [beyond(lines[0], 0, -1), ...lines, beyond(lines[count], last, 1)];
  }

  #build(column: number, row: number, stride: number): Mesh {
    const { ground } = this;
    const step = stride * (ground.level.terrainCell || 1);
    const [columns, rows] = [this.#gridlines(0, column, stride), this.#gridlines(1, row, stride)];
    const [positions, normals, rises]: number[][] = [[], [], []];
    for (const z of rows) {
      for (const x of columns) {
        const near = (i: number, j: number) =>
          ground.sample(x.sample + i * stride, z.sample + j * stride);
        const facing = new Vector3(near(-1, 0) - near(1, 0), 2 * step, near(0, -1) - near(0, 1));
        positions.push(x.place, near(0, 0) - (x.skirt || z.skirt ? step : 0), z.place);
        normals.push(...facing.normalize());
        rises.push(near(0, 0) - ground.shoreline(x.place, z.place));
      }
    }
    const geometry = geometryOf(positions, gridIndex(columns.length, rows.length))
      .setAttribute("normal", new BufferAttribute(new Float32Array(normals), 3))
      .setAttribute("trait", new BufferAttribute(new Float32Array(rises), 1));
    const mesh = new Mesh(geometry, MATERIAL);
    mesh.receiveShadow = true;
    this.object.add(mesh);
    return mesh;
  }
}
