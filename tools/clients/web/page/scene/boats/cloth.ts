// Sails and flags.
import { type BufferAttribute, Mesh, Vector3 } from "three";
import { geometryOf, gridIndex, Kit, type Paint, type Point, shade, spread } from "../kit.js";
import type { Yard } from "./model.js";

const COLUMNS = 7;

/** Adds a cloth of level bands, from the foot up. It gives the means to shape it, by a function of
 * `u` from one edge to the other and `v` from foot to head. */
export function addCloth(
  yard: Yard,
  bands: Paint[],
): (place: (u: number, v: number) => Vector3) => void {
  const kit = new Kit();
  const across = (v: number) => spread(0, 1, COLUMNS - 1).map((u): Point => [u, v, 0]);
  for (const [i, paint] of bands.entries()) {
    kit.sheet(paint, across(i / bands.length), across((i + 1) / bands.length));
  }
  const mesh = new Mesh(kit.geometry(), yard.cloth);
  const { position, normal } = mesh.geometry.attributes;
  const flat = position.clone();
  mesh.castShadow = true;
  mesh.frustumCulled = false;
  yard.object.add(mesh);

  // The bands share no vertices, so the shape is worked out on one smooth grid and copied to them.
  const grid = geometryOf(
    new Float32Array(3 * COLUMNS * (bands.length + 1)),
    gridIndex(COLUMNS, bands.length + 1),
  );
  return (place) => {
    for (let i = 0; i < grid.attributes.position.count; i++) {
      const { x, y, z } = place(
        (i % COLUMNS) / (COLUMNS - 1),
        Math.floor(i / COLUMNS) / bands.length,
      );
      grid.attributes.position.setXYZ(i, x, y, z);
    }
    grid.computeVertexNormals();
    for (let i = 0; i < flat.count; i++) {
      const from =
        Math.round(flat.getY(i) * bands.length) * COLUMNS +
        Math.round(flat.getX(i) * (COLUMNS - 1));
      (position as BufferAttribute).copyAt(i, grid.attributes.position as BufferAttribute, from);
      (normal as BufferAttribute).copyAt(i, grid.attributes.normal as BufferAttribute, from);
    }
    position.needsUpdate = normal.needsUpdate = true;
  };
}

/** Sailcloth in panels, with some of them in another colour. */
export function panels(
  cloth: Paint,
  count: number,
  stripe: Paint = cloth,
  striped: number[] = [],
): Paint[] {
  return Array.from({ length: count }, (_, i) =>
    striped.includes(i) ? stripe : shade(cloth, i % 2 ? 0.94 : 1),
  );
}

/** A pennant in the boat's colour, which streams in the apparent wind. */
export function addPennant(yard: Yard, hoist: Point, length: number): void {
  const shape = addCloth(yard, [yard.livery, yard.livery]);
  yard.motions.push(({ wind, time }) => {
    const fly = new Vector3(wind.x, -1.2, wind.z).normalize();
    const aside = new Vector3(fly.z, 0, -fly.x);
    shape((u, v) =>
      new Vector3(hoist[0], hoist[1] + (v - 1 + u * (0.5 - v) * 0.8) * 0.45 * length, hoist[2])
        .addScaledVector(fly, u * length)
        .addScaledVector(aside, 0.12 * length * u * Math.sin(7 * u - 11 * time)),
    );
  });
}
