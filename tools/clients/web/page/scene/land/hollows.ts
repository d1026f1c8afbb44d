// The terrain, with the beds that bodies of water hollow in it.
import { clamp } from "three/src/math/MathUtils.js";
import type { Client, LevelView } from "truewake";

const FINEST_CELL_METRES = 1;
const MAX_SIDE = 1024;
/** It bounds the time that vast hollows take to follow. */
const MAX_HOLLOW_SAMPLES = 200_000;

/** West, north, east and south. */
type Limits = number[];

/** A level's view, and the heights of the grid that it describes. */
export interface Relief {
  level: LevelView;
  heights: Float32Array;
  hollows: Limits[];
}

function limitsOf(outline: Float64Array): Limits {
  const [xs, zs] = [0, 1].map((axis) => outline.filter((_, i) => i % 2 === axis));
  return [Math.min(...xs), Math.min(...zs), Math.max(...xs), Math.max(...zs)];
}

/** A finer grid over the whole level, unless the terrain's own is fine enough for the hollows. */
function gridFor(level: LevelView, hollows: Limits[]): LevelView {
  const { size, terrainCell, terrainColumns, terrainRows } = level;
  const area = hollows.reduce((sum, [w, n, e, s]) => sum + (e - w) * (s - n), 0);
  const wanted = Math.max(
    FINEST_CELL_METRES,
    Math.max(...size) / MAX_SIDE,
    Math.ceil(Math.sqrt(area / MAX_HOLLOW_SAMPLES)),
  );
  if (hollows.length === 0 || (terrainCell <= wanted && terrainColumns > 1 && terrainRows > 1)) {
    return level;
  }
  const [columns, rows] = size.map((extent) => Math.ceil(extent / wanted) + 1);
  return {
    ...level,
    terrainColumns: columns,
    terrainRows: rows,
    terrainCell: wanted,
    terrainCorner: [-size[0] / 2, -size[1] / 2],
  };
}

function survey(client: Client, { level, heights }: Relief, [west, north, east, south]: Limits) {
  const { terrainColumns: columns, terrainRows: rows, terrainCorner, terrainCell } = level;
  const lineAt = (place: number, axis: number) =>
    clamp(Math.round((place - terrainCorner[axis]) / terrainCell), 0, [columns, rows][axis] - 1);
  const first = lineAt(west, 0);
  const [x, count] = [terrainCorner[0] + first * terrainCell, lineAt(east, 0) - first + 1];
  for (let row = lineAt(north, 1); row <= lineAt(south, 1); row++) {
    const z = terrainCorner[1] + row * terrainCell;
    heights.set(client.groundRow(x, z, terrainCell, count), row * columns + first);
  }
}

/** It takes over the heights of `before` if their grid still serves. */
export function reliefOf(client: Client, before?: Relief): Relief {
  const terrain = client.level();
  const hollows = client
    .waters()
    .flatMap(({ surface, depth }, index) =>
      depth > 0 && surface - depth < terrain.heightMax
        ? [limitsOf(client.waterOutline(index))]
        : [],
    );
  const level = gridFor(terrain, hollows);
  if (level === terrain) {
    return { level, heights: client.terrain(), hollows };
  }
  const kept =
    before?.level.terrainCell === level.terrainCell &&
    before.level.terrainColumns === level.terrainColumns
      ? before
      : undefined;
  const heights = kept?.heights ?? new Float32Array(level.terrainColumns * level.terrainRows);
  const relief = { level, heights, hollows };
  const everywhere = [-Infinity, -Infinity, Infinity, Infinity];
  for (const limits of kept ? [...kept.hollows, ...hollows] : [everywhere]) {
    survey(client, relief, limits);
  }
  return relief;
}
