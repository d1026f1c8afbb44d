// A WebSocket that carries the protocol's two channels, and can be made worse than it is.
import { TW } from "./abi.js";

/** These may be changed at any time. */
export interface Conditions {
  /** Added to the round trip. */
  lagMs: number;
  /** Of unreliable messages, each way. */
  lossPercent: number;
}

export interface LinkListener {
  opened(): void;
  /** A frame is its channel in one byte, and then the message. */
  received(frame: Uint8Array): void;
  closed(): void;
}

/** Beyond this, inputs are dropped rather than queued: the next repeats them anyway. */
const BACKED_UP_BYTES = 4096;

/** Runs tasks late, and in order even when the delay shrinks. */
class DelayLine {
  #waiting: (() => void)[] = [];

  add(delayMs: number, task: () => void): void {
    if (delayMs === 0 && this.#waiting.length === 0) {
      task();
    } else {
      this.#waiting.push(task);
      setTimeout(() => this.#waiting.shift()?.(), delayMs);
    }
  }
}

export class Link {
  readonly #socket: WebSocket;
  readonly #inward = new DelayLine();
  readonly #outward = new DelayLine();
  #listener?: LinkListener;

  constructor(
    url: string,
    private readonly conditions: Conditions,
    listener: LinkListener,
  ) {
    this.#listener = listener;
    this.#socket = new WebSocket(url, "truewake");
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => this.#listener?.opened();
    // A close follows each error. Under Node, an error that nobody hears ends the process.
    this.#socket.onerror = () => {};
    this.#socket.onclose = () => this.#inward.add(this.#delayMs, () => this.#listener?.closed());
    this.#socket.onmessage = ({ data }) => {
      const frame = new Uint8Array(data);
      this.#pass(this.#inward, frame, () => this.#listener?.received(frame));
    };
  }

  get open(): boolean {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  send(frame: Uint8Array<ArrayBuffer>): void {
    this.#pass(this.#outward, frame, () => {
      const backedUp = this.#socket.bufferedAmount > BACKED_UP_BYTES;
      if (this.open && (frame[0] === TW.CHANNEL_RELIABLE || !backedUp)) {
        this.#socket.send(frame);
      }
    });
  }

  /** Closes once what was sent has gone. The listener hears no more. */
  close(): void {
    this.#listener = undefined;
    this.#outward.add(this.#delayMs, () => this.#socket.close());
  }

  get #delayMs(): number {
    return this.conditions.lagMs / 2;
  }

  #pass(line: DelayLine, frame: Uint8Array, deliver: () => void): void {
    if (frame[0] === TW.CHANNEL_RELIABLE || Math.random() * 100 >= this.conditions.lossPercent) {
      line.add(this.#delayMs, deliver);
    }
  }
}
