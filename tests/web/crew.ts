// Other players, who are further clients within a page and so cost no tab.
import type { Page } from "playwright-core";
import type { Connection } from "truewake";
import { until } from "./support.js";

declare global {
  const crew: Record<string, Connection>;
}

const PLAYING = 3;

export type Crew = Awaited<ReturnType<typeof musterCrew>>;

export async function musterCrew(page: Page) {
  await page.evaluate(() => {
    Object.assign(window, { crew: {} });
    setInterval(() => {
      for (const client of Object.values(crew)) {
        client.update();
      }
    }, 50);
  });
  return {
    async join(name: string) {
      await page.evaluate((name) => {
        const { client } = truewake.mode;
        crew[name] = new (client.constructor as typeof Connection)(client.core, client.url, {
          name,
        });
      }, name);
      await until(page, ({ name, state }) => crew[name].status().state === state, {
        name,
        state: PLAYING,
      });
    },
    leave: (name: string) =>
      page.evaluate((name) => {
        crew[name].destroy();
        delete crew[name];
      }, name),
    say: (name: string, text: string) =>
      page.evaluate(([name, text]) => crew[name].send(text), [name, text]),
    goAhead: (name: string) => page.evaluate((name) => crew[name].setInput({ throttle: 1 }), name),
  };
}
