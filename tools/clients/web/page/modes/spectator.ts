// Whom a spectator follows. It stays with a boat, and with its skipper if they take another.
import type { Connection } from "truewake";

export class Spectator {
  #boat = 0;
  #skipper = 0;

  constructor(private readonly client: Connection) {}

  /** Gives the boat to draw, or 0 if the match has none. */
  update(): number {
    const { client } = this;
    const members = client.members();
    this.#boat =
      members.find(({ person }) => person && person === this.#skipper)?.boat || this.#boat;
    if (!client.boat(this.#boat) && !client.map().some(({ id }) => id === this.#boat)) {
      this.#choose(members.find(({ boat }) => boat !== 0)?.boat ?? client.map()[0]?.id ?? 0);
    }
    if (this.#boat !== 0) {
      client.watch(this.#boat);
    }
    return this.#boat;
  }

  next(): void {
    const fleet = this.client.map();
    this.#choose((fleet.find(({ id }) => id > this.#boat) ?? fleet[0])?.id ?? 0);
  }

  #choose(boat: number): void {
    this.#boat = boat;
    this.#skipper =
      this.client.members().find((member) => boat && member.boat === boat)?.person ?? 0;
  }
}
