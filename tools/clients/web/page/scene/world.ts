// All that is drawn of one level.
import { Scene } from "three";
import type { Client, Pose } from "truewake";
import { tell } from "../hud/feed.js";
import { Fleet } from "./boats/fleet.js";
import { ChaseCamera } from "./camera.js";
import { Edge } from "./edge.js";
import { Effects } from "./effects.js";
import type { Frame } from "./frame.js";
import { Ground } from "./land/ground.js";
import { Solids } from "./land/solids.js";
import { Terrain } from "./land/terrain.js";
import { Woods } from "./land/woods.js";
import { Marks } from "./marks.js";
import { People } from "./people.js";
import { discard, discardMaterials } from "./pool.js";
import { Ropes } from "./ropes.js";
import { Mirror } from "./sea/mirror.js";
import { Wakes } from "./sea/wakes.js";
import { Water } from "./sea/water.js";
import { Shots } from "./shots.js";
import { Sky } from "./sky.js";
import type { Stage } from "./stage.js";

export class World {
  readonly water: Water;
  readonly #scene = new Scene();
  readonly #sky = new Sky(this.#scene);
  readonly #mirror = new Mirror();
  readonly #ropes = new Ropes();
  readonly #ground: Ground;
  readonly #terrain: Terrain;
  readonly #woods: Woods;
  readonly #solids: Solids;
  readonly #wakes: Wakes;
  readonly #effects: Effects;
  readonly #fleet: Fleet;
  readonly #people: People;
  readonly #marks: Marks;
  readonly #shots: Shots;
  readonly #edge: Edge;

  constructor(
    private readonly stage: Stage,
    client: Client,
    readonly camera = new ChaseCamera(),
  ) {
    const { waterCell, wakeTexels, woodsMetres } = stage.quality;
    this.#ground = new Ground(client);
    this.#terrain = new Terrain(this.#ground);
    this.#woods = new Woods(client, this.#ground, woodsMetres);
    this.#solids = new Solids(client);
    this.#wakes = new Wakes(wakeTexels);
    this.water = new Water(client, this.#ground, waterCell, {
      ...this.#wakes.uniforms,
      ...this.#mirror.uniforms,
    });
    this.#effects = new Effects(this.#wakes);
    this.#fleet = new Fleet(this.#effects, tell);
    this.#people = new People();
    this.#marks = new Marks(client);
    this.#shots = new Shots(this.#effects);
    this.#edge = new Edge(client.level().size);
    const parts = [
      this.#edge,
      this.#marks,
      this.#shots,
      this.#terrain,
      this.#woods,
      this.#solids,
      this.water,
      this.#fleet,
      this.#people,
      this.#ropes,
      this.#effects.particles,
    ];
    this.#scene.add(...parts.map((part) => part.object));
  }

  /** `ghost` gives a second pose at which to draw a boat faintly. */
  draw(frame: Frame, ghost?: (boat: number) => Pose | undefined): void {
    const { renderer, quality } = this.stage;
    const { lens } = this.camera;
    const below = frame.client.probe(frame.focus.x, frame.focus.z);
    const shore = below.water
      ? below.surface
      : this.#ground.shoreline(frame.focus.x, frame.focus.z);
    const mirrorHeight = quality.mirror ? shore : undefined;

    this.#sky.update(frame);
    this.#ground.update();
    this.#terrain.update(lens.position);
    this.#woods.update(frame.focus);
    this.#solids.update(frame.time);
    this.water.update(frame, mirrorHeight);
    this.#fleet.update(frame, ghost);
    this.#people.update(frame, lens.position);
    this.#ropes.update(frame, lens.position);
    this.#marks.update(frame);
    this.#shots.update(frame);
    this.#edge.update(frame);
    this.#effects.update(frame);

    this.#wakes.render(renderer, frame);
    renderer.shadowMap.needsUpdate = true;
    if (mirrorHeight !== undefined) {
      const hidden = [this.water.object, this.#sky.dome, this.#effects.particles.object];
      this.#mirror.render(renderer, this.#scene, lens, mirrorHeight, hidden);
    }
    renderer.render(this.#scene, lens);
  }

  dispose(): void {
    this.#fleet.dispose();
    for (const part of [this.water, this.#wakes, this.#mirror, this.#ground, this.#sky]) {
      part.dispose();
    }
    discardMaterials(this.#scene);
    discard(this.#scene);
  }
}
