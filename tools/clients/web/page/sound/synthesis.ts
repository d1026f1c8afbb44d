// What every sound is made of: noise, and a place about the listener's head.
import type { Vector3 } from "three";

const NOISE_SECONDS = 3;
/** Nearer than this, a sound grows no louder. It is about as far as the camera is from a boat. */
const NEAR_METRES = 12;

const noises = new WeakMap<BaseAudioContext, AudioBuffer>();

/** White noise, already started. Each begins somewhere else, so that two are not heard as one. */
export function startNoise(context: BaseAudioContext): AudioBufferSourceNode {
  let buffer = noises.get(context);
  if (buffer === undefined) {
    buffer = context.createBuffer(1, NOISE_SECONDS * context.sampleRate, context.sampleRate);
    buffer.copyToChannel(
      Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
      0,
    );
    noises.set(context, buffer);
  }
  const source = new AudioBufferSourceNode(context, { buffer, loop: true });
  source.start(0, NOISE_SECONDS * Math.random());
  return source;
}

/** `at` is in the camera's frame, which is also that of a listener who is never moved. */
export function pannerAt(output: AudioNode, { x, y, z }: Vector3): PannerNode {
  const place = { positionX: x, positionY: y, positionZ: z };
  const panner = new PannerNode(output.context, { ...place, refDistance: NEAR_METRES });
  panner.connect(output);
  return panner;
}
