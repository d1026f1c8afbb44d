// When to open a WebSocket again. A browser delays each new one by more for each that has failed, so
// after a failure this asks over HTTP whether the server is back.
import { now } from "./client.js";

const TRY_SECONDS = 0.5;
/** A page's policy may forbid the question, so now and then the dial goes ahead unasked. */
const BLIND_DIAL_SECONDS = 15;
const ANSWER_MS = 1500;

export class Redialler {
  #dialledAt = 0;
  #askedAt = 0;
  #serverIsUp = true;
  #timer?: ReturnType<typeof setInterval>;

  /** `wake` stands in for frames, which a hidden tab does not get. */
  constructor(
    private readonly url: string,
    private readonly wake: () => void,
  ) {}

  dialled(): void {
    this.#dialledAt = now();
    this.#serverIsUp = false;
  }

  answered(): void {
    this.#serverIsUp = true;
  }

  isDue(): boolean {
    const waited = now() - this.#dialledAt;
    if (!this.#serverIsUp && now() - this.#askedAt >= TRY_SECONDS) {
      this.#ask();
    }
    return waited >= (this.#serverIsUp ? TRY_SECONDS : BLIND_DIAL_SECONDS);
  }

  setWaking(waking: boolean): void {
    if (waking) {
      this.#timer ??= setInterval(this.wake, (1000 * TRY_SECONDS) / 2);
    } else {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
  }

  /** A proxy answers 502 or 503 for a server that is down. */
  #ask(): void {
    this.#askedAt = now();
    const signal = AbortSignal.timeout(ANSWER_MS);
    fetch(this.url.replace(/^ws/, "http"), { method: "HEAD", mode: "no-cors", signal }).then(
      ({ status }) => {
        this.#serverIsUp = status < 500;
      },
      () => {},
    );
  }
}
