// The land and the boats as the water reflects them.
import {
  Matrix4,
  type Object3D,
  PerspectiveCamera,
  Plane,
  type Scene,
  SRGBColorSpace,
  Vector2,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";

export class Mirror {
  readonly #target = new WebGLRenderTarget(1, 1, { colorSpace: SRGBColorSpace });
  readonly #camera = new PerspectiveCamera();
  readonly uniforms = {
    mirrorMap: { value: this.#target.texture },
    mirrorMatrix: { value: new Matrix4() },
  };

  /** Draws all but `hidden` from the image of `eye` in a surface at that height. */
  render(
    renderer: WebGLRenderer,
    scene: Scene,
    eye: PerspectiveCamera,
    height: number,
    hidden: Object3D[],
  ): void {
    const size = renderer.getDrawingBufferSize(new Vector2());
    this.#target.setSize(Math.ceil(size.x / 2), Math.ceil(size.y / 2));

    const flip = (point: Vector3) => point.setY(2 * height - point.y);
    const camera = this.#camera.copy(eye);
    flip(camera.position);
    camera.up.set(0, -1, 0);
    camera.lookAt(flip(eye.getWorldDirection(new Vector3()).add(eye.position)));

    for (const object of hidden) {
      object.visible = false;
    }
    renderer.clippingPlanes = [new Plane(new Vector3(0, 1, 0), -height)];
    renderer.setRenderTarget(this.#target);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    renderer.clippingPlanes = [];
    for (const object of hidden) {
      object.visible = true;
    }
    this.uniforms.mirrorMatrix.value.multiplyMatrices(
      camera.projectionMatrix,
      camera.matrixWorldInverse,
    );
  }

  dispose(): void {
    this.#target.dispose();
  }
}
