// Each body of water, drawn on one grid that follows the player and takes the simulated waves.
import {
  type BufferGeometry,
  DataTexture,
  FloatType,
  Group,
  type IUniform,
  LinearFilter,
  Mesh,
  RedFormat,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  Vector2,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { type Client, SEA_GLSL, type WaterView } from "truewake";
import type { Frame } from "../frame.js";
import { geometryOf, gridIndex, spread } from "../kit.js";
import type { Ground } from "../land/ground.js";
import { Pool } from "../pool.js";
import skySource from "../sky.glsl";
import { skyUniforms } from "../sky.js";
import surfaceSource from "./surface.glsl";
import fragmentSource from "./water.fragment.glsl";
import vertexSource from "./water.vertex.glsl";

/** Within this of the player the grid is even. */
const EVEN_METRES = 20;
const WAVY_METRES = 250;
const FAR_METRES = 9000;
const EXPOSURE_SIDE = 256;
const EXPOSURE_CELL = 2;
const MAX_EDGES = 144;

type Body = Mesh<BufferGeometry, ShaderMaterial>;

/** An even square, and then rings of its outline that grow. Each vertex has its cell for a y. */
function buildGrid(cell: number): BufferGeometry {
  const lines = spread(-EVEN_METRES, EVEN_METRES, (2 * EVEN_METRES) / cell);
  const square = lines.flatMap((z) => lines.flatMap((x) => [x, cell, z]));
  const edge = EVEN_METRES;
  const outline = [
    ...lines.map((at) => [at, edge]),
    ...lines.slice(1).map((at) => [edge, -at]),
    ...lines.slice(1).map((at) => [-at, -edge]),
    ...lines.slice(1).map((at) => [-edge, at]),
  ];
  const rings: number[] = [];
  for (let scale = 1, step = 0; scale * edge < FAR_METRES; scale += step) {
    rings.push(...outline.flatMap(([x, z]) => [x * scale, Math.max(step * edge, cell), z * scale]));
    step = scale * (scale * edge < WAVY_METRES ? 0.1 * cell : 0.6);
  }
  return mergeGeometries([
    geometryOf(square, gridIndex(lines.length, lines.length)),
    geometryOf(rings, gridIndex(outline.length, rings.length / 3 / outline.length)),
  ]);
}

function edgesOf(outline: Float64Array): number[] {
  const corner = (i: number) => [...outline.subarray(2 * i, 2 * i + 2)];
  const count = outline.length / 2;
  return Array.from({ length: count }, (_, i) => [corner(i), corner((i + 1) % count)]).flat(2);
}

function define(material: ShaderMaterial, name: string, on: boolean): void {
  if (material.defines[name] !== on) {
    material.defines[name] = on;
    material.needsUpdate = true;
  }
}

export class Water {
  readonly object = new Group();
  readonly #bodies = new Pool<number, Body>((body) => {
    body.removeFromParent();
    body.material.dispose();
  });
  readonly #grid: BufferGeometry;
  readonly #exposure = new DataTexture(null, EXPOSURE_SIDE, EXPOSURE_SIDE, RedFormat, FloatType);
  readonly #shared;

  /** `cell` is the grid's finest. `maps` are the uniforms of the wakes and the mirror. */
  constructor(
    private readonly client: Client,
    ground: Ground,
    private readonly cell: number,
    maps: Record<string, IUniform>,
  ) {
    this.#grid = buildGrid(cell);
    this.#exposure.internalFormat = "R16F";
    this.#exposure.minFilter = this.#exposure.magFilter = LinearFilter;
    this.#shared = {
      ...skyUniforms,
      ...ground.uniforms,
      ...maps,
      origin: { value: new Vector2() },
      walls: { value: new Vector2(...ground.level.size).divideScalar(2) },
      breeze: { value: 0 },
      exposureMap: { value: this.#exposure },
      exposureSquare: { value: new Vector3(Number.POSITIVE_INFINITY) },
    };
  }

  /** `mirrorHeight` is that of the surface whose reflection has been drawn, if any. */
  update({ focus, time, step }: Frame, mirrorHeight?: number): void {
    // By whole cells, so that the near vertices stay put on the waves.
    const origin = this.#shared.origin.value.set(focus.x, focus.z);
    origin.divideScalar(this.cell).round().multiplyScalar(this.cell);
    const wind = Math.hypot(...this.client.sea(focus.x, focus.z, time).wind);
    this.#shared.breeze.value = 0.16 + 0.016 * Math.min(wind, 15);
    this.#mapExposure(origin);

    const waters = this.client.waters();
    for (const [index, water] of waters.entries()) {
      const body = this.#bodies.get(water.id, () => this.#makeBody());
      const { uniforms } = body.material;
      // Where bodies are level with each other, the later one is drawn first and wins.
      body.renderOrder = -1 - index;
      body.material.polygonOffsetUnits = -4 * index;
      define(body.material, "LAVA", water.lava !== 0);
      define(
        body.material,
        "MIRRORED",
        Math.abs(water.surface - (mirrorHeight ?? Number.NaN)) < 0.1,
      );
      uniforms.drift.value.addScaledVector(new Vector2(...water.current), step);
      this.#setWaves(uniforms, index, time);
      this.#setOutline(body.material, index, waters);
    }
    this.#bodies.sweep();
  }

  dispose(): void {
    this.#bodies.sweep();
    this.#grid.dispose();
    this.#exposure.dispose();
  }

  #mapExposure(origin: Vector2): void {
    const square = this.#shared.exposureSquare.value;
    const width = EXPOSURE_SIDE * EXPOSURE_CELL;
    const corner = origin.clone().subScalar(width / 2);
    if (Math.hypot(corner.x - square.x, corner.y - square.y) > width / 8) {
      corner.divideScalar(EXPOSURE_CELL).round().multiplyScalar(EXPOSURE_CELL);
      square.set(corner.x, corner.y, width);
      const { x, y } = corner.addScalar(EXPOSURE_CELL / 2);
      this.#exposure.image.data = this.client.exposure(x, y, EXPOSURE_CELL, EXPOSURE_SIDE);
      this.#exposure.needsUpdate = true;
    }
  }

  #setWaves(uniforms: Record<string, IUniform>, index: number, time: number): void {
    const { x, y } = this.#shared.origin.value;
    const waves = this.client.waves(index, x, y, time);
    if (waves === undefined) {
      return;
    }
    const trains = Array.from({ length: waves.count }, (_, i) => waves.trains.slice(4 * i));
    uniforms.tw_surface.value = waves.surface;
    uniforms.tw_fade_depth.value = waves.fadeDepth;
    uniforms.tw_count.value = waves.count;
    uniforms.tw_trains.value = waves.trains;
    uniforms.swell.value = trains.reduce((sum, train) => sum + Math.abs(train[3]), 0);
    uniforms.shortestWave.value = Math.min(99, ...trains.map(([x, z]) => 1 / Math.hypot(x, z)));
  }

  #setOutline(material: ShaderMaterial, index: number, waters: WaterView[]): void {
    const outline = this.client.waterOutline(index);
    const walls = this.#shared.walls.value;
    // Water that fills the level is drawn on to the horizon.
    const endless = outline.every((at, i) => Math.abs(at) > walls.getComponent(i % 2) - 0.1);
    const own = endless ? [] : edgesOf(outline);
    const holes = waters.flatMap((other, i) =>
      i > index && other.surface < waters[index].surface
        ? edgesOf(this.client.waterOutline(i))
        : [],
    );
    const edges = own.concat(own.length + holes.length <= 4 * MAX_EDGES ? holes : []);
    const [xs, zs] = [0, 1].map((axis) =>
      endless ? [-1e6, 1e6] : outline.filter((_, i) => i % 2 === axis),
    );

    const { uniforms } = material;
    uniforms.bounds.value = [Math.min(...xs), Math.min(...zs), Math.max(...xs), Math.max(...zs)];
    uniforms.edges.value.set(edges);
    uniforms.edgeCounts.value = [own.length / 4, edges.length / 4];
    define(material, "OUTLINED", edges.length > 0);
  }

  #makeBody(): Body {
    const own = ["tw_surface", "tw_fade_depth", "tw_count", "tw_trains", "swell", "shortestWave"];
    const material = new ShaderMaterial({
      uniforms: {
        ...UniformsUtils.merge([UniformsLib.lights, UniformsLib.fog]),
        ...this.#shared,
        ...Object.fromEntries(own.map((name) => [name, { value: null }])),
        bounds: { value: null },
        edgeCounts: { value: null },
        drift: { value: new Vector2() },
        edges: { value: new Float32Array(4 * MAX_EDGES) },
      },
      defines: { MAX_EDGES },
      vertexShader: [SEA_GLSL, surfaceSource, vertexSource].join("\n"),
      fragmentShader: [SEA_GLSL, surfaceSource, skySource, fragmentSource].join("\n"),
      transparent: true,
      polygonOffset: true,
      lights: true,
      fog: true,
    });
    const body = new Mesh(this.#grid, material);
    body.frustumCulled = false;
    body.receiveShadow = true;
    this.object.add(body);
    return body;
  }
}
