// The rules' projectiles, from the muzzle to where they land.
import { Group, type Mesh, Vector3 } from "three";
import { TW } from "truewake";
import type { Effects } from "./effects.js";
import type { Frame } from "./frame.js";
import { Kit } from "./kit.js";
import { STUFF, scatter } from "./particles.js";
import { discard, Pool } from "./pool.js";

export class Shots {
  readonly object = new Group();
  readonly #balls = new Pool<number, Mesh>(discard);

  constructor(private readonly effects: Effects) {}

  update({ projectiles, landings, step }: Frame): void {
    const { particles } = this.effects;
    for (const shot of projectiles) {
      const [at, velocity] = [new Vector3(...shot.position), new Vector3(...shot.velocity)];
      const ball = this.#balls.get(shot.id, () => {
        this.#burst(new Vector3(...shot.origin), velocity.clone().setLength(7));
        return new Kit().ball(0x15171a, [0.24, 0.24, 0.24], [0, 0, 0]).mesh();
      });
      ball.position.copy(at);
      this.object.add(ball);
      particles.emit(STUFF.steam, 50 * step, 0.16, () => [
        at.clone().addScaledVector(velocity, -step * Math.random()),
        scatter(0.3),
      ]);
    }
    this.#balls.sweep();

    for (const { hit, point } of landings) {
      const at = new Vector3(...point);
      if (hit === TW.HIT_WATER) {
        this.effects.splash(at, 1.6);
      } else if (hit !== 0) {
        this.effects.strike(at, 2);
        this.#burst(at, new Vector3());
      }
    }
  }

  #burst(at: Vector3, velocity: Vector3): void {
    const place = (): [Vector3, Vector3] => [
      at.clone(),
      scatter(2).addScaledVector(velocity, Math.random()),
    ];
    this.effects.particles.emit(STUFF.flame, 7, 0.6, place);
    this.effects.particles.emit(STUFF.steam, 12, 0.5, place);
  }
}
