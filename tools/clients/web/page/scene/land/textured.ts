import { MeshLambertMaterial } from "three";
import { skyUniforms } from "../sky.js";

/** A lit material whose colour is `vec3 paint(vec3 place, vec3 facing, float trait)` in `source`.
 * Each vertex has its `trait` as an attribute. */
export function textured(source: string): MeshLambertMaterial {
  const material = new MeshLambertMaterial();
  const varyings = "varying vec3 vPlace, vFacing; varying float vTrait;";
  material.customProgramCacheKey = () => source;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, skyUniforms);
    shader.vertexShader = `${varyings} attribute float trait;\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      "$&\nvPlace = position; vFacing = normal; vTrait = trait;",
    );
    shader.fragmentShader = `${varyings}\n${source}\n${shader.fragmentShader}`.replace(
      "#include <color_fragment>",
      "diffuseColor.rgb = paint(vPlace, normalize(vFacing), vTrait);",
    );
  };
  return material;
}
