// The one texture of the page, which is made here rather than fetched.
import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from "three";
import { clamp, lerp, smootherstep } from "three/src/math/MathUtils.js";

const SIDE = 256;

/** From 0 to 1, and always the same for the same whole numbers. */
export function chance(a: number, b = 0, c = 0): number {
  let h = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b, 0x165667b1) ^ Math.imul(c + 1, 0x9e3779b1);
  h = Math.imul(h ^ (h >>> 15), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
  return ((h ^ (h >>> 16)) >>> 0) / 2 ** 32;
}

/** From 0 to 1, with a feature to each unit. It repeats after `period` of them. */
export function smoothChance(x: number, y: number, period = 2 ** 20): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const corner = (i: number, j: number) =>
    chance((column + i) & (period - 1), (row + j) & (period - 1), period);
  const [u, v] = [smootherstep(x - column, 0, 1), smootherstep(y - row, 0, 1)];
  return lerp(lerp(corner(0, 0), corner(1, 0), u), lerp(corner(0, 1), corner(1, 1), u), v);
}

function cloudiness(u: number, v: number): number {
  let sum = 0.5;
  for (let period = 4, weight = 0.62; period <= 128; period *= 2, weight *= 0.58) {
    sum += weight * (smoothChance(u * period, v * period, period) - 0.5);
  }
  return sum;
}

/** Bright along the walls between cells, like old foam. */
function lace(u: number, v: number): number {
  const cells = 16;
  const [x, y] = [u * cells, v * cells];
  let nearest = 1;
  for (let i = Math.floor(x) - 1; i <= x + 1; i++) {
    for (let j = Math.floor(y) - 1; j <= y + 1; j++) {
      const [a, b] = [i & (cells - 1), j & (cells - 1)];
      nearest = Math.min(nearest, Math.hypot(i + chance(a, b) - x, j + chance(a, b, 1) - y));
    }
  }
  return nearest;
}

/** Short waves in all directions. Each fits the texture a whole number of times. */
const RIPPLES = Array.from({ length: 40 }, (_, i) => {
  const [turns, bearing] = [3 + 20 * chance(i, 1) ** 1.6, 2 * Math.PI * chance(i, 2)];
  const [x, y] = [Math.round(turns * Math.cos(bearing)), Math.round(turns * Math.sin(bearing))];
  return { x, y, phase: chance(i, 3), gain: 0.05 / Math.hypot(x, y) };
});

function makeNoise(): DataTexture {
  const data = new Uint8Array(4 * SIDE * SIDE);
  for (let i = 0; i < SIDE * SIDE; i++) {
    const [u, v] = [(i % SIDE) / SIDE, Math.floor(i / SIDE) / SIDE];
    const texel = [0.5, 0.5, cloudiness(u, v), lace(u, v)];
    for (const { x, y, phase, gain } of RIPPLES) {
      const slope = gain * Math.cos(2 * Math.PI * (x * u + y * v + phase));
      texel[0] += slope * x;
      texel[1] += slope * y;
    }
    data.set(
      texel.map((value) => 255 * clamp(value, 0, 1)),
      4 * i,
    );
  }
  const texture = new DataTexture(data, SIDE, SIDE);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}

/** Red and green are the slopes of ripples, blue is cloudy, and alpha is lace. */
export const noise = { value: makeNoise() };
