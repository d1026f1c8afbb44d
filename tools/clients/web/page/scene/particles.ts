// Spray, dust, smoke and flame, as soft discs that face the camera.
import {
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  Vector3,
} from "three";
import { lerp } from "three/src/math/MathUtils.js";
import { easing, type Frame } from "./frame.js";
import { noise } from "./noise.js";

const CAPACITY = 4000;
const STRIDE = 10;

type Tint = [red: number, green: number, blue: number, cover: number];

export interface Stuff {
  seconds: number;
  /** Upward acceleration. */
  lift: number;
  /** How many times larger it ends. */
  growth: number;
  /** How soon it takes the speed of the wind. */
  dragSeconds: number;
  /** How many times taller than wide it is. */
  tall?: number;
  /** At birth and at death. A colour brighter than its cover glows. */
  tints: [Tint, Tint];
}

// biome-ignore format: a table
export const STUFF = {
  spray: { seconds: 0.8, lift: -9.8, growth: 3.2, dragSeconds: 3, tints: [[0.92, 0.95, 0.97, 0.92], [0.1, 0.1, 0.1, 0.1]] },
  flame: { seconds: 0.8, lift: 6, growth: 0.25, dragSeconds: 3, tall: 2, tints: [[1, 0.6, 0.12, 0.75], [0.9, 0.1, 0, 0.55]] },
  spark: { seconds: 1.8, lift: 2.5, growth: 0.6, dragSeconds: 1.5, tall: 1.8, tints: [[2, 1.5, 0.4, 1], [1.5, 0.3, 0, 0.8]] },
  dust: { seconds: 2, lift: 0.5, growth: 5, dragSeconds: 0.5, tints: [[0.53, 0.45, 0.34, 0.62], [0.08, 0.07, 0.055, 0.1]] },
  smoke: { seconds: 4.5, lift: 2.2, growth: 5, dragSeconds: 2, tints: [[0.07, 0.065, 0.06, 0.55], [0, 0, 0, 0]] },
  steam: { seconds: 3, lift: 1.2, growth: 5, dragSeconds: 1.5, tints: [[0.3, 0.3, 0.31, 0.36], [0, 0, 0, 0]] },
  debris: { seconds: 1.2, lift: -9.8, growth: 1, dragSeconds: 9, tints: [[0.3, 0.2, 0.1, 1], [0.3, 0.2, 0.1, 1]] },
} satisfies Record<string, Stuff>;

interface Particle {
  stuff: Stuff;
  at: Vector3;
  velocity: Vector3;
  size: number;
  /** From 0 to 1. */
  age: number;
  seed: number;
}

const MATERIAL = new ShaderMaterial({
  uniforms: { noise },
  transparent: true,
  premultipliedAlpha: true,
  depthWrite: false,
  vertexShader: `attribute vec4 disc, tint; attribute float seed, tall;
    varying vec4 vTint; varying vec3 vAt;
    void main() {
      vec4 seen = viewMatrix * vec4(disc.xyz, 1.0);
      vTint = tint * smoothstep(1.0, 4.0, -seen.z);
      vAt = vec3(position.xy, seed);
      gl_Position = projectionMatrix * (seen + vec4(position.xy * disc.w * vec2(1.0, tall), 0.0, 0.0));
    }`,
  fragmentShader: `uniform sampler2D noise; varying vec4 vTint; varying vec3 vAt;
    void main() {
      float wisp = texture2D(noise, vAt.xy * 0.22 + vAt.z * vec2(1.0, 17.0)).b;
      gl_FragColor = vTint * smoothstep(0.0, 1.0, (1.0 - length(vAt.xy)) * 3.0 * wisp - 0.3);
    }`,
});

/** Up to `reach` along each axis. */
export function scatter(reach: number): Vector3 {
  return new Vector3()
    .random()
    .subScalar(0.5)
    .multiplyScalar(2 * reach);
}

export class Particles {
  readonly object = new Mesh(new InstancedBufferGeometry(), MATERIAL);
  readonly #buffer = new InstancedInterleavedBuffer(new Float32Array(CAPACITY * STRIDE), STRIDE);
  #live: Particle[] = [];

  constructor() {
    const square = new PlaneGeometry(2, 2);
    this.object.frustumCulled = false;
    this.object.renderOrder = 2;
    this.object.geometry
      .setIndex(square.index)
      .setAttribute("position", square.attributes.position)
      .setAttribute("disc", new InterleavedBufferAttribute(this.#buffer, 4, 0))
      .setAttribute("tint", new InterleavedBufferAttribute(this.#buffer, 4, 4))
      .setAttribute("seed", new InterleavedBufferAttribute(this.#buffer, 1, 8))
      .setAttribute("tall", new InterleavedBufferAttribute(this.#buffer, 1, 9));
  }

  /** Makes `count` of them, on average, each where and as fast as `place` says. */
  emit(
    stuff: Stuff,
    count: number,
    size: number,
    place: () => [at: Vector3, velocity: Vector3],
  ): void {
    for (let left = count - Math.random(); left > 0 && this.#live.length < CAPACITY; left--) {
      const [at, velocity] = place();
      this.#live.push({
        stuff,
        at,
        velocity,
        size: size * (0.6 + 0.8 * Math.random()),
        age: 0,
        seed: Math.random(),
      });
    }
  }

  update({ client, focus, step, leapt }: Frame): void {
    const { wind } = client.sea(focus.x, focus.z);
    const air = new Vector3(wind[0], 0, wind[1]).multiplyScalar(0.6);
    this.#live = this.#live.filter((particle) => {
      const { stuff, at, velocity } = particle;
      // A new one was born at some time in this step, which keeps slow frames from clumping them.
      const seconds = particle.age === 0 ? step * particle.seed : step;
      particle.age += seconds / stuff.seconds;
      velocity.lerp(air, easing(seconds, stuff.dragSeconds)).y += stuff.lift * seconds;
      at.addScaledVector(velocity, seconds);
      return particle.age < 1 && !leapt;
    });
    // There are thousands, so this makes no garbage.
    const { array } = this.#buffer;
    let i = 0;
    for (const { stuff, at, size, age, seed } of this.#live) {
      array[i++] = at.x;
      array[i++] = at.y;
      array[i++] = at.z;
      array[i++] = size * lerp(1, stuff.growth, age);
      for (let n = 0; n < 4; n++) {
        array[i++] = lerp(stuff.tints[0][n], stuff.tints[1][n], age) * Math.min(4 - 4 * age, 1);
      }
      array[i++] = seed;
      array[i++] = stuff.tall ?? 1;
    }
    this.#buffer.addUpdateRange(0, STRIDE * Math.max(this.#live.length, 1));
    this.#buffer.needsUpdate = true;
    this.object.geometry.instanceCount = this.#live.length;
  }
}
