// Fetches a class's glTF from the server. Whatever is thrown says why, in words for a player.
import type { Group, Mesh } from "three";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import {
  GLTFLoader,
  type GLTFLoaderPlugin,
  type GLTFParser,
} from "three/addons/loaders/GLTFLoader.js";

const MAX_TRIANGLES = 500_000;
const TOO_FINE = `it has over ${MAX_TRIANGLES.toLocaleString("en")} triangles`;

class Refusal extends Error {}

/** It fetches its decoder when a model first needs that. */
const draco = new DRACOLoader().setDecoderPath("./").setWorkerLimit(1);

function isElsewhere({ uri }: { uri?: string }): boolean {
  return uri !== undefined && !uri.startsWith("data:");
}

/** Keeps the loader from asking for other files, and from unpacking what is far too large. */
function guard({ json }: GLTFParser): GLTFLoaderPlugin {
  return {
    name: "guard",
    beforeRoot: async () => {
      if (json.buffers?.some(isElsewhere)) {
        throw new Refusal("its shape is in another file");
      }
      if (json.accessors?.some(({ count }: { count: number }) => count > 3 * MAX_TRIANGLES)) {
        throw new Refusal(TOO_FINE);
      }
    },
  };
}

function dropOutsideTextures(parser: GLTFParser): GLTFLoaderPlugin {
  const load = parser.loadTextureImage.bind(parser);
  parser.loadTextureImage = (texture, image, loader) =>
    isElsewhere(parser.json.images[image])
      ? Promise.resolve(null as never)
      : load(texture, image, loader);
  return { name: "dropOutsideTextures" };
}

function countTriangles(scene: Group): number {
  let triangles = 0;
  scene.traverse((part) => {
    const { isMesh, geometry, count = 1 } = part as Mesh;
    triangles += isMesh ? (count * (geometry.index ?? geometry.attributes.position).count) / 3 : 0;
  });
  return triangles;
}

async function download(className: string, signal: AbortSignal): Promise<ArrayBuffer> {
  const cutOff = () => Promise.reject(new Error("it could not be fetched"));
  const address = `class-models/${encodeURIComponent(className)}`;
  const response = await fetch(address, { signal }).catch(cutOff);
  if (!response.ok) {
    const isOurs = response.headers.get("content-type")?.startsWith("text/plain");
    const why = isOurs ? await response.text() : `the server answered ${response.status}`;
    throw new Error(why.trim().slice(0, 200));
  }
  return response.arrayBuffer().catch(cutOff);
}

export async function fetchModel(className: string, signal: AbortSignal): Promise<Group> {
  const bytes = await download(className, signal);
  const loader = new GLTFLoader().setDRACOLoader(draco);
  try {
    const { scene } = await loader
      .register(guard)
      .register(dropOutsideTextures)
      .parseAsync(bytes, "");
    const triangles = scene ? countTriangles(scene) : 0;
    if (triangles === 0 || triangles > MAX_TRIANGLES) {
      throw new Refusal(triangles === 0 ? "it is empty" : TOO_FINE);
    }
    return scene;
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Error("it is damaged, or needs an extension that the page lacks");
  }
}
