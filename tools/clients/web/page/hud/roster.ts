// Who is in the match, and the values that the rules keep on them.
import { type Client, TW } from "truewake";
import { byId, make, setChildren, setText } from "./dom.js";

const MAX_ROWS = 100;
const LOWEST_FIRST = /^(place|position|rank|losses)$/i;

/** A level's property `scores` names a person's values, in order. An empty name hides one. */
export function headingsOf(client: Client): string[] {
  const scores = client
    .properties()
    .find(({ owner, key }) => owner === TW.OWNER_LEVEL && key === "scores");
  try {
    return JSON.parse(scores?.json ?? "[]").map(String);
  } catch {
    return [];
  }
}

export class Roster {
  readonly #headings: string[];

  constructor(private readonly client: Client) {
    this.#headings = headingsOf(client);
  }

  get hasScores(): boolean {
    return this.#headings.length > 0;
  }

  update(self?: number): void {
    if (byId("players").hidden) {
      return;
    }
    const members = this.client.members();
    const watching = members.filter(({ state }) => state === TW.MEMBER_WATCHING).length;
    setText(byId("spectators"), watching > 0 ? `${watching} watching` : "");
    const rows = members
      .filter(({ state }) => state !== TW.MEMBER_WATCHING)
      .map((member) => ({ ...member, values: this.client.values(TW.KIND_PERSON, member.person) }));
    const columns = [...Array(TW.VALUE_COUNT).keys()].filter((i) =>
      this.hasScores ? this.#headings[i] : rows.some(({ values }) => values[i] !== 0),
    );
    const sense = (i: number) => (LOWEST_FIRST.test(this.#headings[i]) ? -1 : 1);
    rows.sort((a, b) =>
      columns.reduce((order, i) => order || sense(i) * (b.values[i] - a.values[i]), 0),
    );

    const headings = [
      `Players: ${rows.length}`,
      ...columns.map((i) => this.#headings[i] ?? `#${i + 1}`),
    ];
    setChildren(byId("columns"), [make("tr", "", ...headings.map((text) => make("th", "", text)))]);
    setChildren(
      byId("roster"),
      rows
        .filter(({ person }, i) => i < MAX_ROWS || person === self)
        .map(({ name, person, state, values }) => {
          const cells = [name, ...columns.map((i) => String(values[i]))];
          const kind = person === self ? "self" : state === TW.MEMBER_PLAYING ? "" : "away";
          return make("tr", kind, ...cells.map((text) => make("td", "", text)));
        }),
    );
  }
}
