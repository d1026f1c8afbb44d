// Wakes and rings, drawn from above into a map that the water reads. So they lie on any wave.
import {
  BufferGeometry,
  Camera,
  CustomBlending,
  DoubleSide,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  MaxEquation,
  Mesh,
  ShaderMaterial,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { type BoatView, type ClassView, TW } from "truewake";
import type { Frame } from "../frame.js";
import { Pool } from "../pool.js";

const MAP_METRES = 256;
const MAX_QUADS = 12000;
const TRAIL_SECONDS = 9;
const MARK_SECONDS = 0.15;
const RING_SECONDS = 2.2;

/** A ridge of foam and water lies where the length of (u, v) is `crest`. */
type Vertex = [
  x: number,
  z: number,
  u: number,
  v: number,
  crest: number,
  width: number,
  foam: number,
  rise: number,
];

/** Where a boat was. */
interface Mark {
  time: number;
  at: Vector3;
  ahead: Vector3;
  /** Through the water; 0 if it was out of it. */
  speed: number;
}

const MATERIAL = new ShaderMaterial({
  side: DoubleSide,
  blending: CustomBlending,
  blendEquation: MaxEquation,
  vertexShader: `attribute vec4 shape; attribute vec2 strength;
    varying vec4 vShape; varying vec2 vStrength;
    void main() {
      vShape = shape;
      vStrength = strength;
      gl_Position = vec4(position.xy, 0.0, 1.0);
    }`,
  fragmentShader: `varying vec4 vShape; varying vec2 vStrength;
    void main() {
      float reach = length(vShape.xy), off = (reach - vShape.z) / vShape.w;
      gl_FragColor = vec4(vStrength * exp(-off * off) * (1.0 - smoothstep(0.9, 1.0, reach)), 0.0, 1.0);
    }`,
});

export class Wakes {
  readonly uniforms;
  readonly #target: WebGLRenderTarget;
  readonly #vertices = new InterleavedBuffer(new Float32Array(MAX_QUADS * 6 * 8), 8);
  readonly #mesh = new Mesh(new BufferGeometry(), MATERIAL);
  readonly #camera = new Camera();
  readonly #trails = new Pool<number, Mark[]>(() => {});
  #rings: { time: number; at: Vector3; radius: number }[] = [];
  #count = 0;

  constructor(texels: number) {
    this.#target = new WebGLRenderTarget(texels, texels, { depthBuffer: false });
    this.uniforms = {
      wakeMap: { value: this.#target.texture },
      wakeSquare: { value: new Vector3() },
    };
    this.#mesh.frustumCulled = false;
    this.#mesh.geometry
      .setAttribute("position", new InterleavedBufferAttribute(this.#vertices, 2, 0))
      .setAttribute("shape", new InterleavedBufferAttribute(this.#vertices, 4, 2))
      .setAttribute("strength", new InterleavedBufferAttribute(this.#vertices, 2, 6));
  }

  /** Starts a ring that spreads to `radius`, as from a splash. */
  ring(at: Vector3, radius: number, time: number): void {
    this.#rings.push({ time, at: at.clone(), radius });
  }

  render(renderer: WebGLRenderer, frame: Frame): void {
    const texel = MAP_METRES / this.#target.width;
    const corner = frame.focus.clone().divideScalar(texel).round().multiplyScalar(texel);
    this.uniforms.wakeSquare.value.set(
      corner.x - MAP_METRES / 2,
      corner.z - MAP_METRES / 2,
      MAP_METRES,
    );
    this.#count = 0;
    for (const boat of frame.boats.values()) {
      if (frame.focus.distanceTo(new Vector3(...boat.position)) < MAP_METRES) {
        this.#addBoat(frame, boat, frame.shapes.of(boat));
      }
    }
    this.#trails.sweep();

    this.#rings = this.#rings.filter(
      ({ time }) => !frame.leapt && frame.time - time < RING_SECONDS,
    );
    for (const { time, at, radius } of this.#rings) {
      const age = Math.max(frame.time - time, 0) / RING_SECONDS;
      const size = radius * (0.3 + 0.7 * Math.sqrt(age));
      this.#addOval(
        at,
        new Vector3(0, 0, 1),
        size,
        size,
        0.3,
        0.8 * (1 - age) ** 2,
        0.4 * (1 - age),
      );
    }

    this.#vertices.addUpdateRange(0, 8 * Math.max(this.#count, 1));
    this.#vertices.needsUpdate = true;
    this.#mesh.geometry.setDrawRange(0, this.#count);
    renderer.setRenderTarget(this.#target);
    renderer.render(this.#mesh, this.#camera);
    renderer.setRenderTarget(null);
  }

  dispose(): void {
    this.#target.dispose();
    this.#mesh.geometry.dispose();
  }

  #addBoat(
    { time, leapt, client, shapes }: Frame,
    boat: BoatView,
    { length, beam }: ClassView,
  ): void {
    const bearing = (boat.heading * Math.PI) / 180;
    const at = shapes.middleOf(boat);
    const { current } = client.sea(at.x, at.z, time);
    const afloat = (boat.flags & (TW.BOAT_AFLOAT | TW.BOAT_SUNK)) === TW.BOAT_AFLOAT;
    const speed = afloat
      ? Math.hypot(boat.velocity[0] - current[0], boat.velocity[2] - current[1])
      : 0;
    const here = { time, at, ahead: new Vector3(Math.sin(bearing), 0, -Math.cos(bearing)), speed };

    const trail = this.#trails.get(boat.id, () => []);
    if (leapt || trail[0]?.at.distanceTo(at) > 60) {
      trail.length = 0;
    }
    if (trail.length === 0 || time - trail[0].time > MARK_SECONDS) {
      trail.unshift(here);
    }
    while (time - trail[trail.length - 1].time > TRAIL_SECONDS) {
      trail.pop();
    }

    const vigour = (mark: Mark, age: number) =>
      (1 - Math.exp(-mark.speed / 3.2)) * (1 - age / TRAIL_SECONDS);
    // The churned track from the stern, and the two arms from the bow.
    this.#addRibbon([here, ...trail], -0.42 * length, (mark, age) => {
      const foam = vigour(mark, age) * (0.5 + 0.55 * Math.exp(-age / 1.2));
      return [beam * 0.65 + 0.5 * age, 0.2, 0.62, foam, 0];
    });
    this.#addRibbon([here, ...trail], 0.42 * length, (mark, age) => {
      const run = mark.speed * age;
      const half =
        beam * (0.15 + 0.6 * Math.min(run / length, 0.7)) + Math.min(0.3 * run, 3.2 * age);
      const foam = vigour(mark, age) * Math.exp(-age / (0.9 + length / 12));
      return [half + 0.5, 0.76, 0.09 + 0.35 / (half + 1), foam, vigour(mark, age) ** 2];
    });
    if (afloat) {
      const foam = 0.42 + 0.4 * vigour(here, 0);
      this.#addOval(at, here.ahead, beam * 0.62 + 0.35, length * 0.58 + 0.3, 0.22, foam, 0.1);
    }
  }

  /** `section` gives the half width, and then the rest of a vertex from its `crest` on. */
  #addRibbon(marks: Mark[], lead: number, section: (mark: Mark, age: number) => number[]): void {
    const edges = marks.map((mark) => {
      const [half, ...rest] = section(mark, Math.max(marks[0].time - mark.time, 0));
      const { x, z } = mark.at.clone().addScaledVector(mark.ahead, lead);
      return [-1, 1].map(
        (u) => [x + u * half * mark.ahead.z, z - u * half * mark.ahead.x, u, 0, ...rest] as Vertex,
      );
    });
    for (let i = 1; i < marks.length; i++) {
      if (marks[i].speed + marks[i - 1].speed > 0.3) {
        this.#addQuad([...edges[i - 1], ...edges[i]]);
      }
    }
  }

  #addOval(
    at: Vector3,
    ahead: Vector3,
    across: number,
    along: number,
    ...rest: [width: number, foam: number, rise: number]
  ): void {
    const corner = (u: number, v: number): Vertex => {
      const x = at.x + u * across * ahead.z + v * along * ahead.x;
      return [x, at.z - u * across * ahead.x + v * along * ahead.z, u, v, 0.66, ...rest];
    };
    this.#addQuad([corner(-1, -1), corner(1, -1), corner(-1, 1), corner(1, 1)]);
  }

  #addQuad(corners: Vertex[]): void {
    const { x: west, y: north } = this.uniforms.wakeSquare.value;
    const { array } = this.#vertices;
    for (const corner of this.#count < MAX_QUADS * 6 ? [0, 1, 2, 2, 1, 3] : []) {
      const at = 8 * this.#count++;
      array.set(corners[corner], at);
      array[at] = (2 * (corners[corner][0] - west)) / MAP_METRES - 1;
      array[at + 1] = (2 * (corners[corner][1] - north)) / MAP_METRES - 1;
    }
  }
}
