// The result of a match. It is any JSON that the rules gave, so it is laid out by its shape alone.
import { type MatchResult, now } from "truewake";
import { make } from "./dom.js";

type Fields = Record<string, unknown>;

const MAX_ROWS = 200;
const MAX_COLUMNS = 12;
/** Beneath this, what is nested is shown as it is written. */
const MAX_DEPTH = 3;

const isNested = (value: unknown) => typeof value === "object" && value !== null;
const isFields = (value: unknown): value is Fields => isNested(value) && !Array.isArray(value);

/** Such as "Best lap" for `best_lap`. */
function labelOf(key: string): string {
  return key.replaceAll("_", " ").replace(/^[a-z]/, (letter) => letter.toUpperCase());
}

function textOf(value: unknown): string {
  switch (typeof value) {
    case "string":
      return value;
    case "boolean":
      return value ? "Yes" : "No";
    case "number":
      return String(Number(value.toFixed(3)));
    default:
      return isNested(value) ? JSON.stringify(value) : "–";
  }
}

function remainder(count: number, most: number): Element[] {
  return count > most ? [make("p", "more", `and ${count - most} more`)] : [];
}

/** Lua keeps no order of keys, so columns of text lead: one of them is likely to be a name. Then
 * come those that the level lists among its `scores`. */
function tableOf(all: Fields[], scores: string[]): Element[] {
  const rows = all.slice(0, MAX_ROWS).map((row) => new Map(Object.entries(row)));
  const keys = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const texts = keys.filter((key) => rows.some((row) => typeof row.get(key) === "string"));
  const scored = scores.flatMap((score) => keys.filter((key) => labelOf(key) === score));
  const columns = [...new Set([...texts, ...scored, ...keys])].slice(0, MAX_COLUMNS);
  const line = (tag: "th" | "td", first: string, cellOf: (key: string) => string) =>
    make(
      "tr",
      "",
      make(tag, "place", first),
      ...columns.map((key) => make(tag, texts.includes(key) ? "" : "figure", cellOf(key))),
    );
  const body = rows.map((row, i) => line("td", String(i + 1), (key) => textOf(row.get(key))));
  return [make("table", "", line("th", "", labelOf), ...body), ...remainder(all.length, MAX_ROWS)];
}

function listOf(items: unknown[]): Element[] {
  const lines = items.slice(0, MAX_ROWS).map((item) => make("li", "", textOf(item)));
  return [make("ol", "", ...lines), ...remainder(items.length, MAX_ROWS)];
}

/** Single facts first, and then each table or list under its own heading. */
function sectionsOf(fields: Fields, scores: string[], depth: number): Element[] {
  const all = Object.entries(fields);
  const entries = all.slice(0, MAX_ROWS);
  const facts = entries
    .filter(([, value]) => !isNested(value))
    .flatMap(([key, value]) => [make("dt", "", labelOf(key)), make("dd", "", textOf(value))]);
  const sections = entries
    .filter(([, value]) => isNested(value) && Object.keys(value).length > 0)
    .map(([key, value]) =>
      make("section", "", make("h3", "", labelOf(key)), ...layOut(value, scores, depth + 1)),
    );
  return [make("dl", "", ...facts), ...sections, ...remainder(all.length, MAX_ROWS)];
}

function layOut(value: unknown, scores: string[], depth: number): Element[] {
  if (Array.isArray(value)) {
    return value.length > 0 && value.every(isFields) ? tableOf(value, scores) : listOf(value);
  }
  if (isFields(value) && depth < MAX_DEPTH) {
    return sectionsOf(value, scores, depth);
  }
  return value === null ? [] : [make("p", "", textOf(value))];
}

/** Removes a field of text, and gives it. */
function takeText(value: unknown, key: string): string | undefined {
  const text = isFields(value) ? value[key] : undefined;
  return typeof text === "string" && text && delete (value as Fields)[key] ? text : undefined;
}

/** A result, from the moment at which the page learned of it. */
export class Outcome {
  readonly title: string = "The match is over";
  readonly element = Object.assign(make("div", ""), { id: "result" });
  readonly #learnedAt = now();

  /** `scores` are the level's. */
  constructor(
    readonly result: MatchResult,
    scores: string[],
  ) {
    try {
      const value = JSON.parse(result.json);
      const title = takeText(value, "title");
      const winner = title ? undefined : takeText(value, "winner");
      this.title = title ?? (winner ? `${winner} wins` : this.title);
      const reason = make("p", "", takeText(value, "reason") ?? "");
      this.element.append(reason, ...layOut(value, scores, 0));
    } catch {
      this.element.append(result.json); // It is no JSON, or too deep to be written out again.
    }
  }

  /** Of the intermission. */
  get secondsLeft(): number {
    return this.#learnedAt + this.result.intermissionSeconds - now();
  }
}
