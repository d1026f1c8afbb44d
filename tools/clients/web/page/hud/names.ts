// What to call things.
import { type BoatView, type ClassView, type Client, TW } from "truewake";

/** Such as "sloop Petrel", or "Ann’s launch". A name that says its class stands alone. */
export function boatName(client: Client, classes: ClassView[], boat: BoatView): string {
  const kind = classes[boat.classIndex].name;
  const own = client.name(TW.KIND_BOAT, boat.id);
  const skipper = client.name(TW.KIND_PERSON, boat.seats[0]);
  if (own) {
    return own.toLowerCase().split(/\s+/).includes(kind.toLowerCase()) ? own : `${kind} ${own}`;
  }
  return skipper ? `${skipper}’s ${kind}` : kind;
}

export function clockText(seconds: number): string {
  const whole = Math.floor(Math.max(seconds, 0));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
