// The list of whom a replay can follow. A skipper is in it once, however many boats they had.
import type { Voyage } from "./recording-scan.js";

/** The boats of each entry, oldest first, by its label. */
export function rollOf(voyages: Map<number, Voyage>): Map<string, number[]> {
  const roll = new Map<string, number[]>();
  const labels = new Map<string, string>();
  const uses = new Map<string, number>();
  for (const [boat, { name, skipper }] of voyages) {
    const key = skipper ? `${skipper} ${name}` : String(boat);
    let label = labels.get(key);
    while (label === undefined || (!labels.has(key) && roll.has(label))) {
      const count = (uses.get(name) ?? 0) + 1;
      uses.set(name, count);
      label = count > 1 ? `${name} (${count})` : name;
    }
    labels.set(key, label);
    roll.set(label, [...(roll.get(label) ?? []), boat]);
  }
  return roll;
}
