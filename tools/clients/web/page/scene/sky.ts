// The sky, the haze and the light.
import {
  BackSide,
  Color,
  DirectionalLight,
  FogExp2,
  HemisphereLight,
  Mesh,
  type Scene,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import type { Frame } from "./frame.js";
import { noise } from "./noise.js";
import skySource from "./sky.glsl";

const SUN = new Vector3(-0.68, 0.56, 0.47).normalize();
const HORIZON = new Color(0.66, 0.79, 0.9);
const SHADOW_TEXELS = 2048;
const SHADOW_METRES = 110;

/** Those of sky.glsl. */
export const skyUniforms = {
  noise,
  sun: { value: SUN },
  horizon: { value: HORIZON },
  clock: { value: 0 },
};

export class Sky {
  readonly dome = new Mesh(
    new SphereGeometry(1, 16, 8),
    new ShaderMaterial({
      uniforms: skyUniforms,
      side: BackSide,
      depthWrite: false,
      vertexShader: `varying vec3 way;
        void main() {
          way = position;
          gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
        }`,
      fragmentShader: `${skySource}
        varying vec3 way;
        void main() {
          gl_FragColor = vec4(way.y > 0.0 ? cloudySky(normalize(way)) : horizon, 1.0);
          #include <colorspace_fragment>
        }`,
    }),
  );
  readonly #sun = new DirectionalLight(0xfff0d8, 2.3);

  constructor(scene: Scene) {
    this.dome.frustumCulled = false;
    this.dome.renderOrder = 1; // After the land, which spares shading what that hides.
    const { shadow } = this.#sun;
    const reach = SHADOW_METRES / 2;
    Object.assign(shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
    shadow.mapSize.setScalar(SHADOW_TEXELS);
    shadow.normalBias = 0.09;
    shadow.radius = 2;
    this.#sun.castShadow = true;
    scene.fog = new FogExp2(HORIZON, 0.0006);
    scene.add(this.dome, this.#sun, this.#sun.target, new HemisphereLight(0xcfe4ff, 0xa9b5ac, 1.8));
  }

  update({ time, focus }: Frame): void {
    skyUniforms.clock.value = time % 10000;
    // The shadows' map moves by whole texels, or their edges would crawl.
    const texel = SHADOW_METRES / SHADOW_TEXELS;
    const turn = this.#sun.shadow.camera.quaternion;
    const centre = this.#sun.target.position.copy(focus).applyQuaternion(turn.clone().invert());
    centre.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(turn);
    this.#sun.position.copy(centre).addScaledVector(SUN, 200);
  }

  dispose(): void {
    this.#sun.dispose();
  }
}
