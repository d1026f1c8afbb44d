// The terrain, with the beds that bodies of water hollow in it.
import { clamp } from "three/src/math/MathUtils.js";
import type { Client, LevelView } from "truewake";

const FINEST_CELL_METRES = 1;
const MAX_SIDE = 1024;
/** It bounds the time that a level with vast hollows takes to open. */
const MAX_PROBES = 200_000;

/** A level's view, and the heights of the grid that it describes. */
export interface Relief {
  level: LevelView;
  heights: Float32Array;
}

/** The west, north, east and south limits of an outline. */
function limitsOf(outline: Float64Array): number[] {
  const [xs, zs] = [0, 1].map((axis) => outline.filter((_, i) => i % 2 === axis));
  return [Math.min(...xs), Math.min(...zs), Math.max(...xs), Math.max(...zs)];
}

/** Each cell is two triangles, as in the simulation. */
function heightAt({ level, heights }: Relief, x: number, z: number): number {
  const { terrainColumns: columns, terrainRows: rows, terrainCorner, terrainCell } = level;
  const u = clamp((x - terrainCorner[0]) / (terrainCell || 1), 0, columns - 1);
  const v = clamp((z - terrainCorner[1]) / (terrainCell || 1), 0, rows - 1);
  const [column, row] = [Math.floor(u), Math.floor(v)];
  const [east, south] = [u - column, v - row];
  const near = (i: number, j: number) =>
    heights[Math.min(row + j, rows - 1) * columns + Math.min(column + i, columns - 1)];
  const middle = east > south ? near(1, 0) : near(0, 1);
  return (
    near(0, 0) +
    (middle - near(0, 0)) * Math.max(east, south) +
    (near(1, 1) - middle) * Math.min(east, south)
  );
}

/** A finer grid over the whole level, unless the terrain's own is as fine. */
function refine(coarse: Relief, wanted: number): Relief {
  const { size, terrainCell, terrainColumns, terrainRows } = coarse.level;
  if (terrainCell <= wanted && terrainColumns > 1 && terrainRows > 1) {
    return coarse;
  }
  const [columns, rows] = size.map((extent) => Math.ceil(extent / wanted) + 1);
  const [west, north] = size.map((extent) => -extent / 2);
  return {
    level: {
      ...coarse.level,
      terrainColumns: columns,
      terrainRows: rows,
      terrainCell: wanted,
      terrainCorner: [west, north],
    },
    heights: new Float32Array(columns * rows).map((_, i) =>
      heightAt(coarse, west + (i % columns) * wanted, north + Math.floor(i / columns) * wanted),
    ),
  };
}

export function reliefOf(client: Client): Relief {
  const terrain = { level: client.level(), heights: client.terrain() };
  const hollows = client
    .waters()
    .flatMap(({ surface, depth }, index) =>
      depth > 0 && surface - depth < terrain.level.heightMax
        ? [limitsOf(client.waterOutline(index))]
        : [],
    );
  if (hollows.length === 0) {
    return terrain;
  }
  const area = hollows.reduce((sum, [w, n, e, s]) => sum + (e - w) * (s - n), 0);
  const relief = refine(
    terrain,
    Math.max(
      FINEST_CELL_METRES,
      Math.max(...terrain.level.size) / MAX_SIDE,
      Math.sqrt(area / MAX_PROBES),
    ),
  );
  const { terrainColumns: columns, terrainRows: rows, terrainCorner, terrainCell } = relief.level;
  const lineAt = (place: number, axis: number) =>
    clamp(Math.round((place - terrainCorner[axis]) / terrainCell), 0, [columns, rows][axis] - 1);
  for (const [west, north, east, south] of hollows) {
    for (let row = lineAt(north, 1); row <= lineAt(south, 1); row++) {
      for (let column = lineAt(west, 0); column <= lineAt(east, 0); column++) {
        const { ground } = client.probe(
          terrainCorner[0] + column * terrainCell,
          terrainCorner[1] + row * terrainCell,
        );
        const at = row * columns + column;
        relief.heights[at] = Math.min(relief.heights[at], ground);
      }
    }
  }
  return relief;
}
