// Runs in the page. It plays an altered copy of the page's own frame to a soundscape, and measures
// what comes out, faster than it would be heard.
import { PerspectiveCamera } from "three";
import { TW } from "truewake";
import type { Frame } from "../../tools/clients/web/page/scene/frame.js";
import { Soundscape } from "../../tools/clients/web/page/sound/soundscape.js";

const RATE = 22050;

/** The root mean square in each ear, for one who is at the origin and faces north. */
async function measure(...changes: Partial<Frame>[]): Promise<number[]> {
  const context = new OfflineAudioContext(2, RATE / 2, RATE);
  const soundscape = new Soundscape({ input: context.destination }, new PerspectiveCamera());
  const calm = { wind: [0, 0], slope: [0, 0], water: 0 };
  const silence = { step: 0.1, leapt: false, boats: new Map(), boat: undefined, events: [] };
  for (const change of changes) {
    const live = truewake.mode.view?.frame;
    const person = { ...live?.person, velocity: [0, 0, 0] };
    const frame = { ...live, ...silence, person, client: { sea: () => calm } };
    soundscape.update({ ...frame, ...change } as Frame, 0.4);
  }
  const sound = await context.startRendering();
  return [0, 1].map((ear) => Math.hypot(...sound.getChannelData(ear)) / Math.sqrt(sound.length));
}

export async function measureAll() {
  Math.random = (() => {
    let seed = 1;
    return () => {
      seed = (seed * 16807) % 2147483647;
      return seed / 2147483647;
    };
  })();
  const frame = truewake.mode.view?.frame;
  const { boat, shapes } = frame as Required<Frame>;
  const point = [0, 0, -10];
  const event = (fields: object) => ({ events: [{ boat: 0, point, ...fields }] }) as Partial<Frame>;
  const impact = (fields: object) => event({ type: TW.EVENT_IMPACT, impulse: 20000, ...fields });
  const sea = (fields: object) =>
    ({ client: { sea: () => ({ wind: [0, 0], slope: [0, 0], ...fields }) } }) as never;
  const sailing = (drive: number, fields: object) =>
    ({
      boats: new Map([[1, { ...boat, id: 1, position: point, speed: 0, ...fields }]]),
      shapes: { of: () => ({ ...shapes.of(boat), drive }) },
    }) as never;
  const shot = { projectiles: [{ id: 1, origin: point }] } as never;
  const rowing = (stroke: number) => sailing(TW.DRIVE_OARS, { throttle: 1, stroke });
  return {
    silence: await measure({}),
    hard: await measure(impact({})),
    soft: await measure(impact({ impulse: 300 })),
    aboard: await measure(impact({ other: boat.id })),
    toTheRight: await measure(impact({ point: [10, 0, -2] })),
    far: await measure(impact({ point: [0, 0, -120] })),
    skipped: await measure({ ...impact({}), leapt: true }),
    slam: await measure(event({ type: TW.EVENT_SLAM, speed: 5 })),
    shot: await measure(shot),
    shotInFlight: await measure({ ...(shot as object), leapt: true }, shot),
    breeze: await measure(sea({ wind: [4, 0] })),
    westerlyGale: await measure(sea({ wind: [20, 0] })),
    water: await measure(sea({ water: 1 })),
    paused: await measure({ ...(sea({ water: 1 }) as object), step: 0 }),
    idle: await measure(sailing(TW.DRIVE_PROPELLER, { throttle: 0, rpm: 800 })),
    flatOut: await measure(sailing(TW.DRIVE_PROPELLER, { throttle: 1, rpm: 5000 })),
    catch: await measure(rowing(0.9), rowing(0.05)),
    recovery: await measure(rowing(0.6), rowing(0.7)),
  };
}
