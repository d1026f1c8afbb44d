// Runs in the browser. It draws the page's own water from above, with each pixel's place for its
// colour, and holds every pixel against the simulation.
import {
  FloatType,
  type Mesh,
  NoBlending,
  OrthographicCamera,
  type ShaderMaterial,
  Vector3,
  WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { load, Playback } from "truewake";
import { readFrame } from "../../tools/clients/web/page/scene/frame.js";
import { Ground } from "../../tools/clients/web/page/scene/land/ground.js";
import { Terrain } from "../../tools/clients/web/page/scene/land/terrain.js";
import { Water } from "../../tools/clients/web/page/scene/sea/water.js";
import { QUALITIES } from "../../tools/clients/web/page/scene/stage.js";

const SIDE = 96;
const REACH_METRES = 19;

export interface Sounding {
  time: number;
  x: number;
  z: number;
}

/** For each sounding: how many pixels were water, the worst error, and the range of heights. */
export async function measure(recording: number[], soundings: Sounding[]) {
  const client = new Playback(await load(), new Uint8Array(recording));
  const water = new Water(client, new Ground(client), QUALITIES.high.waterCell, {});
  const renderer = new WebGLRenderer();
  const target = new WebGLRenderTarget(SIDE, SIDE, { type: FloatType });
  const camera = new OrthographicCamera(-REACH_METRES, REACH_METRES, REACH_METRES, -REACH_METRES);
  renderer.setClearColor(0, 0);
  renderer.setRenderTarget(target);

  return soundings.map(({ time, x, z }) => {
    client.seek(time);
    const frame = readFrame(client, {});
    water.update({ ...frame, focus: frame.focus.set(x, 0, z) });
    const material = (water.object.children[0] as Mesh).material as ShaderMaterial;
    material.fragmentShader =
      "varying vec3 place; void main() { gl_FragColor = vec4(place, 1.0); }";
    material.blending = NoBlending;
    camera.position.set(x, 50, z);
    camera.lookAt(x, 0, z);
    renderer.render(water.object, camera);

    const pixels = new Float32Array(4 * SIDE * SIDE);
    renderer.readRenderTargetPixels(target, 0, 0, SIDE, SIDE, pixels);
    const [heights, errors]: number[][] = [[], []];
    for (let i = 0; i < pixels.length; i += 4) {
      const sea = client.sea(pixels[i], pixels[i + 2]);
      if (pixels[i + 3] === 1 && sea.water !== 0) {
        heights.push(sea.height);
        errors.push(Math.abs(pixels[i + 1] - sea.height));
      }
    }
    const range = Math.max(...heights) - Math.min(...heights);
    return { wet: heights.length, worst: Math.max(...errors), range };
  });
}

/** At each time: the worst error of the page's own land within a reach of the origin, and the x of
 * the middle of what lies below the sea there, or null. */
export async function measureLand(recording: number[], times: number[], reach: number) {
  const client = new Playback(await load(), new Uint8Array(recording));
  const ground = new Ground(client);
  const terrain = new Terrain(ground);
  const results = [];
  for (const time of times) {
    client.seek(time);
    do {
      await new Promise((resolve) => setTimeout(resolve, 50));
      ground.update();
    } while (ground.revision !== client.groundRevision());
    terrain.update(new Vector3());
    const places = terrain.object.children.flatMap((tile) => {
      const { position } = (tile as Mesh).geometry.attributes;
      return Array.from({ length: position.count }, (_, i) =>
        new Vector3().fromBufferAttribute(position, i),
      );
    });
    // A tile's skirt hangs under its edge, so only the highest vertex at a place is the land.
    const tops = new Map<string, Vector3>();
    for (const at of places.sort((a, b) => a.y - b.y)) {
      if (Math.hypot(at.x, at.z) < reach) tops.set(`${at.x} ${at.z}`, at);
    }
    const errors = [...tops.values()].map(({ x, y, z }) => Math.abs(y - client.probe(x, z).ground));
    const sunken = [...tops.values()].filter(({ y }) => y < 0);
    results.push({
      worst: Math.max(0, ...errors),
      middle: sunken.length > 0 ? sunken.reduce((sum, { x }) => sum + x, 0) / sunken.length : null,
    });
  }
  return results;
}
