// A recording, played through the calls of a live client. Every tick that it runs is held against
// its recorded hash.
import * as abi from "./abi.js";
import { Client } from "./client.js";
import type { Core } from "./core.js";

export class Playback extends Client {
  /** Takes the bytes of a .twr file, or throws what is wrong with them. */
  constructor(core: Core, recording: Uint8Array) {
    super(
      core,
      core.lend(recording, (bytes, byteCount) =>
        core.create(abi.OfflineDesc, { bytes, byteCount }, core.c.tw_client_create_playback),
      ),
    );
  }

  timeline(): abi.Timeline {
    return this.must(this.whole(abi.Timeline, this.c.tw_client_get_timeline));
  }

  /** Where the recording is damaged or differs from its hashes, if it has come so far; or "". */
  fault(): string {
    return this.core.text(this.c.tw_client_timeline_fault(this.handle));
  }

  /** From 0, which pauses, to 1,000. */
  setSpeed(speed: number): void {
    this.c.tw_client_set_speed(this.handle, speed);
  }

  seek(seconds: number): void {
    this.c.tw_client_seek(this.handle, seconds);
  }

  /** Chooses whom `status` calls the player. */
  follow(person: number): void {
    this.c.tw_client_follow(this.handle, person);
  }
}
