// The level's edge, as red lines that fade in as the player nears it.
import { BoxGeometry, DoubleSide, Mesh, ShaderMaterial, Vector3 } from "three";
import type { Frame } from "./frame.js";

/** From so far off it begins to show. */
const SEEN_METRES = 160;
const HEIGHT_METRES = 14;

/** How far within the level a place is. */
export function metresToEdge([width, length]: number[], { x, z }: Vector3): number {
  return Math.min(width / 2 - Math.abs(x), length / 2 - Math.abs(z));
}

export class Edge {
  readonly object: Mesh;
  readonly #focus = new Vector3();

  constructor(private readonly size: number[]) {
    const fence = new ShaderMaterial({
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      uniforms: { focus: { value: this.#focus } },
      vertexShader: `uniform vec3 focus;
        varying vec3 away;
        varying float isWall;
        void main() {
          away = (modelMatrix * vec4(position, 1.0)).xyz - focus;
          isWall = 1.0 - abs(normal.y);
          gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
        }`,
      fragmentShader: `varying vec3 away;
        varying float isWall;
        void main() {
          float line = smoothstep(0.55, 0.7, abs(2.0 * fract(away.y / 2.0) - 1.0));
          float near = 1.0 - smoothstep(0.3, 1.0, length(away.xz) / ${SEEN_METRES}.0);
          float low = 1.0 - abs(away.y) / ${HEIGHT_METRES}.0;
          gl_FragColor = vec4(1.0, 0.25, 0.2, isWall * near * low * (0.2 + 0.7 * line));
        }`,
    });
    this.object = new Mesh(new BoxGeometry(size[0], 2 * HEIGHT_METRES, size[1]), fence);
    this.object.renderOrder = 1;
  }

  update({ focus }: Frame): void {
    this.object.visible = metresToEdge(this.size, focus) < SEEN_METRES;
    this.object.position.y = focus.y;
    this.#focus.copy(focus);
  }
}
