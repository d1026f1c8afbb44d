// The shape of the land, and where its shores lie.
import { DataTexture, FloatType, RedFormat, Vector3 } from "three";
import { clamp } from "three/src/math/MathUtils.js";
import type { Client, LevelView } from "truewake";
import { type Relief, reliefOf } from "./hollows.js";

const MAX_TEXTURE_SIDE = 4096;
/** A hollow changes in every tick of a tide, and the land is then built anew this seldom. */
const LEAST_READING_GAP_MS = 2000;

function encloses(outline: Float64Array, x: number, z: number): boolean {
  let inside = false;
  for (let i = 0, j = outline.length - 2; i < outline.length; j = i, i += 2) {
    const share = (z - outline[i + 1]) / (outline[j + 1] - outline[i + 1]);
    if (outline[i + 1] > z !== outline[j + 1] > z) {
      inside = inside !== x < outline[i] + share * (outline[j] - outline[i]);
    }
  }
  return inside;
}

export class Ground {
  /** Those of sea/surface.glsl. */
  readonly uniforms = {
    groundMap: { value: new DataTexture() },
    groundGrid: { value: new Vector3() },
  };
  /** The client's, when the ground was last read. */
  revision = 0;
  #relief: Relief;
  #waters: { surface: number; outline: Float64Array }[] = [];
  #readAt = 0;

  constructor(private readonly client: Client) {
    this.#relief = this.#read();
  }

  get level(): LevelView {
    return this.#relief.level;
  }

  /** Follows the hollows as they change. */
  update(): void {
    if (
      this.client.groundRevision() !== this.revision &&
      performance.now() - this.#readAt > LEAST_READING_GAP_MS
    ) {
      this.#relief = this.#read(this.#relief);
    }
  }

  #read(before?: Relief): Relief {
    const { client } = this;
    const relief = reliefOf(client, before);
    this.revision = client.groundRevision();
    this.#readAt = performance.now();
    this.#waters = client
      .waters()
      .map(({ surface }, index) => ({ surface, outline: client.waterOutline(index) }));

    const { terrainColumns, terrainRows, terrainCorner, terrainCell } = relief.level;
    const stride = Math.ceil(Math.max(terrainColumns, terrainRows) / MAX_TEXTURE_SIDE);
    const [columns, rows] = [Math.ceil(terrainColumns / stride), Math.ceil(terrainRows / stride)];
    const samples =
      stride === 1
        ? relief.heights
        : new Float32Array(columns * rows).map(
            (_, i) =>
              relief.heights[(Math.floor(i / columns) * terrainColumns + (i % columns)) * stride],
          );
    const { groundMap, groundGrid } = this.uniforms;
    groundMap.value.dispose();
    groundMap.value = new DataTexture(samples, columns, rows, RedFormat, FloatType);
    groundMap.value.needsUpdate = true;
    groundGrid.value.set(...terrainCorner, (terrainCell || 1) * stride);
    return relief;
  }

  /** Beyond its rim, the grid keeps the rim's height. */
  sample(column: number, row: number): number {
    const { terrainColumns: columns, terrainRows: rows } = this.level;
    return this.#relief.heights[clamp(row, 0, rows - 1) * columns + clamp(column, 0, columns - 1)];
  }

  /** The calm surface of the water that covers a point, or would if the land were lower. */
  shoreline(x: number, z: number): number {
    const [east, south] = this.level.size.map((extent) => extent / 2 - 1);
    const covering = this.#waters.findLast(({ outline }) =>
      encloses(outline, clamp(x, -east, east), clamp(z, -south, south)),
    );
    return covering?.surface ?? this.level.heightMin - 5;
  }

  dispose(): void {
    this.uniforms.groundMap.value.dispose();
  }
}
