// The shape of the land, and where its shores lie.
import { DataTexture, FloatType, RedFormat, Vector3 } from "three";
import { clamp } from "three/src/math/MathUtils.js";
import type { Client, LevelView } from "truewake";
import { reliefOf } from "./hollows.js";

const MAX_TEXTURE_SIDE = 4096;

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
  readonly level: LevelView;
  /** Those of sea/surface.glsl. */
  readonly uniforms;
  readonly #heights: Float32Array;
  readonly #waters: { surface: number; outline: Float64Array }[];

  constructor(client: Client) {
    ({ level: this.level, heights: this.#heights } = reliefOf(client));
    this.#waters = client
      .waters()
      .map(({ surface }, index) => ({ surface, outline: client.waterOutline(index) }));

    const { terrainColumns, terrainRows, terrainCorner, terrainCell } = this.level;
    const stride = Math.ceil(Math.max(terrainColumns, terrainRows) / MAX_TEXTURE_SIDE);
    const [columns, rows] = [Math.ceil(terrainColumns / stride), Math.ceil(terrainRows / stride)];
    const samples = new Float32Array(columns * rows).map((_, i) =>
      this.sample((i % columns) * stride, Math.floor(i / columns) * stride),
    );
    const texture = new DataTexture(samples, columns, rows, RedFormat, FloatType);
    texture.needsUpdate = true;
    this.uniforms = {
      groundMap: { value: texture },
      groundGrid: { value: new Vector3(...terrainCorner, (terrainCell || 1) * stride) },
    };
  }

  /** Beyond its rim, the grid keeps the rim's height. */
  sample(column: number, row: number): number {
    const { terrainColumns: columns, terrainRows: rows } = this.level;
    return this.#heights[clamp(row, 0, rows - 1) * columns + clamp(column, 0, columns - 1)];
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
