// Builds a model from coloured parts, as one mesh.
import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  Color,
  type ColorRepresentation,
  CylinderGeometry,
  DoubleSide,
  type Material,
  Mesh,
  MeshPhongMaterial,
  Quaternion,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

export type Point = [x: number, y: number, z: number];
export type Paint = ColorRepresentation;

/** Port and starboard. */
export const SIDES = [1, -1];
export const UP = new Vector3(0, 1, 0);

/** Takes its colours from the parts. */
export const PAINTED = new MeshPhongMaterial({
  vertexColors: true,
  side: DoubleSide,
  shininess: 40,
  specular: 0x181818,
});

/** `count` + 1 values, evenly from one number to another. */
export function spread(from: number, to: number, count: number): number[] {
  return Array.from({ length: count + 1 }, (_, i) => from + ((to - from) * i) / count);
}

export function shade(paint: Paint, brightness: number): Color {
  return new Color(paint).multiplyScalar(brightness);
}

/** The triangles of a grid whose points are listed row by row. Each cell splits as terrain does. */
export function gridIndex(columns: number, rows: number): number[] {
  const index: number[] = [];
  for (let row = 0; row < rows - 1; row++) {
    for (let at = row * columns; at < (row + 1) * columns - 1; at++) {
      index.push(at, at + columns, at + columns + 1, at, at + columns + 1, at + 1);
    }
  }
  return index;
}

export function geometryOf(positions: ArrayLike<number>, index?: number[]): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(index ?? null);
  geometry.setAttribute("position", new BufferAttribute(Float32Array.from(positions), 3));
  geometry.computeVertexNormals();
  return geometry;
}

export class Kit {
  readonly #parts: BufferGeometry[] = [];

  add(paint: Paint, geometry: BufferGeometry, at: Point = [0, 0, 0]): this {
    const part = (geometry.index ? geometry.toNonIndexed() : geometry).translate(...at);
    const colours = new BufferAttribute(new Float32Array(part.attributes.position.array.length), 3);
    const { r, g, b } = new Color(paint);
    for (let i = 0; i < colours.count; i++) {
      colours.setXYZ(i, r, g, b);
    }
    this.#parts.push(part.deleteAttribute("uv").setAttribute("color", colours));
    return this;
  }

  box(paint: Paint, size: Point, at: Point, rounding = 0): this {
    const box = rounding ? new RoundedBoxGeometry(...size, 1, rounding) : new BoxGeometry(...size);
    return this.add(paint, box, at);
  }

  ball(paint: Paint, radii: Point, at: Point): this {
    return this.add(paint, new SphereGeometry(1, 10, 7).scale(...radii), at);
  }

  /** A ring about the z axis, leant back by `tilt`. */
  ring(paint: Paint, radius: number, thickness: number, at: Point, tilt = 0): this {
    return this.add(paint, new TorusGeometry(radius, thickness, 6, 14).rotateX(tilt), at);
  }

  rod(paint: Paint, from: Point, to: Point, radius: number, endRadius = radius): this {
    const way = new Vector3(...to).sub(new Vector3(...from));
    const length = way.length();
    const rod = new CylinderGeometry(endRadius, radius, length, radius < 0.07 ? 5 : 12)
      .translate(0, length / 2, 0)
      .applyQuaternion(new Quaternion().setFromUnitVectors(UP, way.normalize()));
    return this.add(paint, rod, from);
  }

  /** Rods from each point to the next. */
  line(paint: Paint, points: Point[], radius: number): this {
    for (let i = 1; i < points.length; i++) {
      this.rod(paint, points[i - 1], points[i], radius);
    }
    return this;
  }

  /** A smooth surface through rows of points. */
  sheet(paint: Paint, ...rows: Point[][]): this {
    return this.add(paint, geometryOf(rows.flat(2), gridIndex(rows[0].length, rows.length)));
  }

  geometry(): BufferGeometry {
    return this.#parts.length > 0 ? mergeGeometries(this.#parts) : geometryOf([]);
  }

  mesh(material: Material = PAINTED): Mesh {
    const mesh = new Mesh(this.geometry(), material);
    mesh.castShadow = mesh.receiveShadow = true;
    return mesh;
  }
}
