import type { Mesh, Object3D } from "three";

/** Frees what the graphics card holds of an object and its children. */
export function discard(object: Object3D): void {
  object.removeFromParent();
  object.traverse((part) => {
    (part as Mesh).geometry?.dispose();
    if ("isInstancedMesh" in part) {
      (part as unknown as { dispose(): void }).dispose();
    }
  });
}

/** The renderer holds on to a material, and so to its uniforms, until it is told to let go. One that
 * is shared is compiled again when it is next drawn. */
export function discardMaterials(object: Object3D): void {
  object.traverse((part) => {
    for (const material of [(part as Mesh).material ?? []].flat()) {
      material.dispose();
    }
  });
}

/** Keeps one thing for each key, for as long as it is asked for between sweeps. */
export class Pool<K, T> {
  readonly #kept = new Map<K, T>();
  readonly #wanted = new Set<K>();

  constructor(private readonly drop: (thing: T) => void) {}

  get(key: K, make: () => T): T {
    const thing = this.#kept.get(key) ?? make();
    this.#kept.set(key, thing);
    this.#wanted.add(key);
    return thing;
  }

  sweep(): void {
    for (const [key, thing] of this.#kept) {
      if (!this.#wanted.delete(key)) {
        this.#kept.delete(key);
        this.drop(thing);
      }
    }
  }
}
