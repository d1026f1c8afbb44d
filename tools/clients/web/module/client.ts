// What a live match and a playback have in common: all that a renderer reads. Each method stands
// for the C call of the like name, and gives `undefined` where that fails.
import * as abi from "./abi.js";
import type { Core, Layout } from "./core.js";

type Getter = (client: number, key: number, at: number, size: number) => number;
type Lister = (client: number, at: number, capacity: number) => number;

/** Seconds on the clock that clients are updated by. */
export function now(): number {
  return performance.now() / 1000;
}

export class Client {
  /** `core.c` and `handle` reach any C call that has no method here. */
  constructor(
    readonly core: Core,
    public handle: number,
  ) {}

  protected get c(): abi.Calls {
    return this.core.c;
  }

  /** Call this before drawing each frame. */
  update(seconds = now()): void {
    this.c.tw_client_update(this.handle, seconds);
  }

  destroy(): void {
    this.c.tw_client_destroy(this.handle);
    this.handle = 0;
  }

  status(): abi.ClientStatus {
    return this.must(this.whole(abi.ClientStatus, this.c.tw_client_get_status));
  }

  /** The instant that is drawn, on the match's clock. */
  time(): number {
    return this.c.tw_client_match_time(this.handle);
  }

  // ---- What moves ----

  boat(id: number): abi.BoatView | undefined {
    return this.one(abi.BoatView, this.c.tw_client_get_boat, id);
  }

  person(id: number): abi.PersonView | undefined {
    return this.one(abi.PersonView, this.c.tw_client_get_person, id);
  }

  boats(): abi.BoatView[] {
    return this.listed(abi.BoatView, this.c.tw_client_get_boat, this.c.tw_client_list_boats);
  }

  people(): abi.PersonView[] {
    return this.listed(abi.PersonView, this.c.tw_client_get_person, this.c.tw_client_list_people);
  }

  /** From the bow. */
  compartments(boat: number): abi.CompartmentView[] {
    return this.indexed(abi.CompartmentView, (client, index, at, size) =>
      this.c.tw_client_get_compartment(client, boat, index, at, size),
    );
  }

  holes(boat: number): abi.HoleView[] {
    return this.indexed(abi.HoleView, (client, index, at, size) =>
      this.c.tw_client_get_hole(client, boat, index, at, size),
    );
  }

  ropes(): abi.RopeView[] {
    return this.listed(abi.RopeView, this.c.tw_client_get_rope, this.c.tw_client_list_ropes);
  }

  /** Takes those since the last call. */
  events(): abi.Event[] {
    return this.all(() => this.whole(abi.Event, this.c.tw_client_poll_event));
  }

  members(): abi.Member[] {
    return this.indexed(abi.Member, this.c.tw_client_get_member);
  }

  /** From the roster, the level or the recording; or "". `kind` is a `TW.KIND_*`. */
  name(kind: number, id: number): string {
    const member =
      kind === abi.TW.KIND_PERSON ? this.one(abi.Member, this.c.tw_client_find_member, id) : null;
    return member?.name ?? this.core.text(this.c.tw_web_name(this.handle, kind, id));
  }

  // ---- The level, which is there from `TW.STATE_WAITING` on ----

  level(): abi.LevelView {
    return this.must(this.whole(abi.LevelView, this.c.tw_client_get_level));
  }

  /** Every sample, row by row from the north-west. */
  terrain(): Float32Array {
    const { terrainColumns: columns, terrainRows: rows } = this.level();
    const heights = new Float32Array(columns * rows);
    for (let row = 0; row < rows; row++) {
      const fill = (at: number) => this.c.tw_client_get_terrain_row(this.handle, row, at, columns);
      heights.set(this.core.array(Float64Array, columns, fill), row * columns);
    }
    return heights;
  }

  /** The ground with its hollows: so many heights from (x, z) eastward, `step` apart. */
  groundRow(x: number, z: number, step: number, count: number): Float64Array {
    const fill = (at: number) =>
      this.c.tw_client_get_ground_row(this.handle, x, z, step, at, count);
    return this.core.array(Float64Array, count, fill);
  }

  /** It changes whenever a hollow does, and is 0 while there is none. */
  groundRevision(): number {
    return this.c.tw_client_ground_revision(this.handle);
  }

  classes(): abi.ClassView[] {
    return this.indexed(abi.ClassView, this.c.tw_client_get_class);
  }

  seats(classIndex: number): abi.SeatView[] {
    return this.indexed(abi.SeatView, (client, seat, at, size) =>
      this.c.tw_client_get_seat(client, classIndex, seat, at, size),
    );
  }

  berths(): abi.BerthView[] {
    return this.indexed(abi.BerthView, this.c.tw_client_get_berth);
  }

  solids(): abi.SolidView[] {
    return this.indexed(abi.SolidView, this.c.tw_client_get_solid);
  }

  /** Nine numbers for each triangle. */
  solidMesh(index: number): Float64Array {
    return this.shape(this.c.tw_client_get_solid_mesh, index, 9);
  }

  hullMesh(classIndex: number): Float64Array {
    return this.shape(this.c.tw_client_get_hull_mesh, classIndex, 9);
  }

  probe(x: number, z: number): abi.Probe {
    const call = (at: number, size: number) => this.c.tw_client_probe(this.handle, x, z, at, size);
    return this.must(this.core.get(abi.Probe, call));
  }

  cast(ray: Partial<abi.Ray>): abi.Hit | undefined {
    const hit = this.core.put(abi.Ray, ray, (at) => this.one(abi.Hit, this.c.tw_client_cast, at));
    return hit?.kind ? hit : undefined;
  }

  // ---- What is built during play ----

  /** Its revisions tell when to read `classes`, `solids` and `hull` again. */
  additions(): abi.AdditionsView {
    return this.must(this.whole(abi.AdditionsView, this.c.tw_client_get_additions));
  }

  /** A built boat keeps its class, but has its own size, mesh and seats. */
  hull(boat: number): abi.HullView | undefined {
    return this.one(abi.HullView, this.c.tw_client_get_hull, boat);
  }

  /** Four numbers for each: its cell, and its weight. */
  blocks(boat: number): Int32Array {
    return this.core.list(Int32Array, 4, (at, room) =>
      this.c.tw_client_list_blocks(this.handle, boat, at, room),
    );
  }

  boatMesh(boat: number): Float64Array {
    return this.shape(this.c.tw_client_get_boat_mesh, boat, 9);
  }

  boatSeats(boat: number): abi.SeatView[] {
    return this.indexed(abi.SeatView, (client, seat, at, size) =>
      this.c.tw_client_get_boat_seat(client, boat, seat, at, size),
    );
  }

  /** The cell that holds a point of the world, and the weight of its block or 0. */
  findBlock(boat: number, point: [number, number, number]): number[] | undefined {
    const { core } = this;
    const pointBytes = 3 * 8;
    return core.borrow(pointBytes + 4 * 4, (at) => {
      for (const [axis, metres] of point.entries()) {
        core.view.setFloat64(at + 8 * axis, metres, true);
      }
      const block = at + pointBytes;
      return this.c.tw_client_find_block(this.handle, boat, at, block) === abi.TW.OK
        ? [0, 1, 2, 3].map((i) => core.view.getInt32(block + 4 * i, true))
        : undefined;
    });
  }

  // ---- The sea ----

  sea(x: number, z: number, time = this.time()): abi.SeaSample {
    const call = (at: number, size: number) =>
      this.c.tw_client_sample_sea(this.handle, x, z, time, at, size);
    return this.must(this.core.get(abi.SeaSample, call));
  }

  waters(): abi.WaterView[] {
    return this.indexed(abi.WaterView, this.c.tw_client_get_water);
  }

  /** The x and z of each corner. */
  waterOutline(index: number): Float64Array {
    return this.shape(this.c.tw_client_get_water_outline, index, 2);
  }

  /** The uniforms of `SEA_GLSL`, about the origin (x, z). */
  waves(index: number, x: number, z: number, time = this.time()): abi.Waves | undefined {
    return this.core.get(abi.Waves, (at, size) =>
      this.c.tw_client_get_waves(this.handle, index, x, z, time, at, size),
    );
  }

  /** The `exposure` of `probe` over a square grid, for a texture. */
  exposure(west: number, north: number, cell: number, side: number): Float32Array {
    return this.core.array(Float32Array, side * side, (at) =>
      this.c.tw_web_map_exposure(this.handle, west, north, cell, side, at),
    );
  }

  // ---- What a game's rules add ----

  /** Takes those since the last call. */
  messages(): Uint8Array[] {
    const { core, c, handle } = this;
    const room = abi.TW.GAME_MESSAGE_SIZE;
    return core.borrow(4 + room, (size) =>
      this.all(() =>
        c.tw_client_poll_game_message(handle, size + 4, room, size) === abi.TW.OK
          ? core.bytes(size + 4, core.view.getUint32(size, true))
          : undefined,
      ),
    );
  }

  /** `kind` is `TW.KIND_BOAT` or `TW.KIND_PERSON`. */
  values(kind: number, id: number): Int32Array {
    const count = abi.TW.VALUE_COUNT;
    return this.core.array(Int32Array, count, (at) =>
      this.c.tw_client_get_values(this.handle, kind, id, at, count),
    );
  }

  projectiles(): abi.Projectile[] {
    return this.indexed(abi.Projectile, this.c.tw_client_get_projectile);
  }

  /** Takes those since the last call. */
  landings(): abi.Landing[] {
    return this.all(() => this.whole(abi.Landing, this.c.tw_client_poll_landing));
  }

  goal(): abi.Goal | undefined {
    const goal = this.whole(abi.Goal, this.c.tw_client_get_goal);
    return goal?.type ? goal : undefined;
  }

  triggers(): abi.TriggerView[] {
    return this.indexed(abi.TriggerView, this.c.tw_client_get_trigger);
  }

  triggerOutline(index: number): Float64Array {
    return this.shape(this.c.tw_client_get_trigger_outline, index, 2);
  }

  properties(): abi.Property[] {
    return this.indexed(abi.Property, this.c.tw_client_get_property);
  }

  // ---- The shapes that calls take ----

  protected must<T>(value: T | undefined): T {
    if (value === undefined) {
      throw new Error("the client has no level yet, has been destroyed, or was given a NaN");
    }
    return value;
  }

  protected whole<T>(layout: Layout<T>, call: Lister): T | undefined {
    return this.core.get(layout, (at, size) => call(this.handle, at, size));
  }

  protected one<T>(layout: Layout<T>, call: Getter, key: number): T | undefined {
    return this.core.get(layout, (at, size) => call(this.handle, key, at, size));
  }

  protected all<T>(next: (index: number) => T | undefined): T[] {
    const items: T[] = [];
    for (let item = next(0); item !== undefined; item = next(items.length)) {
      items.push(item);
    }
    return items;
  }

  protected indexed<T>(layout: Layout<T>, call: Getter): T[] {
    return this.all((index) => this.one(layout, call, index));
  }

  private listed<T>(layout: Layout<T>, call: Getter, list: Lister): T[] {
    const ids = this.core.list(Uint32Array, 1, (at, capacity) => list(this.handle, at, capacity));
    return [...ids].flatMap((id) => this.one(layout, call, id) ?? []);
  }

  private shape(call: Getter, index: number, stride: number): Float64Array {
    return this.core.list(Float64Array, stride, (at, room) => call(this.handle, index, at, room));
  }
}
