// What the page says over a live match: what it waits for, how the match ended, or what went wrong.
import { type ClientStatus, TW } from "truewake";
import { clockText } from "../hud/names.js";
import type { Notice } from "../hud/notice.js";
import type { Outcome } from "../hud/result.js";

export interface Situation {
  status: ClientStatus;
  closeText: string;
  hasView: boolean;
  /** Another tab has joined as this player. */
  superseded: boolean;
  outcome?: Outcome;
  /** A field for a token. */
  tokenField: Element;
  /** What the player may choose. A spectator has no `watch`. */
  again: () => void;
  watch?: () => void;
}

const CLOSE_TITLES: Record<number, string> = {
  [TW.CLOSE_UNREACHABLE]: "The server cannot be reached",
  [TW.CLOSE_LOST]: "The connection was lost",
  [TW.CLOSE_FULL]: "The server is full",
  [TW.CLOSE_SERVER_STOPPED]: "The server has stopped",
};

function closedNotice(situation: Situation): Notice {
  const { status, closeText, outcome, tokenField, again, watch } = situation;
  if (status.closeReason === TW.CLOSE_MATCH_OVER) {
    const title = outcome?.title ?? "The match is over";
    return { title, content: outcome?.element, detail: "That was the last round" };
  }
  if (status.closeReason === TW.CLOSE_BAD_TOKEN) {
    return { title: "This server needs a valid token", content: tokenField, detail: closeText };
  }
  const canWatch = watch && status.closeReason === TW.CLOSE_FULL;
  return {
    title: CLOSE_TITLES[status.closeReason] ?? "The server closed the connection",
    content: outcome?.element,
    detail: closeText,
    choices: { "Join again": again, ...(canWatch && { "Watch instead": watch }) },
  };
}

function outcomeNotice({ title, element, result, secondsLeft }: Outcome): Notice {
  const when = secondsLeft > 0 ? `in ${clockText(Math.ceil(secondsLeft))}` : "in a moment";
  const detail = result.intermissionSeconds > 0 ? `The next round starts ${when}` : "";
  return { title, content: element, detail };
}

function loadingNotice({ levelProgress, matchesFollowed }: ClientStatus): Notice {
  if (levelProgress % 1) {
    return { title: `Loading the level: ${Math.floor(100 * levelProgress)}%` };
  }
  return { title: matchesFollowed > 0 ? "Loading the next match…" : "Joining…" };
}

export function noticeOf(situation: Situation): Notice | undefined {
  const { status, outcome, superseded, hasView, again } = situation;
  const isCutOff = status.state === TW.STATE_RECONNECTING || status.state === TW.STATE_CLOSED;
  if (status.closeReason === TW.CLOSE_REPLACED || (superseded && isCutOff)) {
    return { title: "You are playing in another tab", choices: { "Play here": again } };
  }
  if (status.state === TW.STATE_CLOSED) {
    return closedNotice(situation);
  }
  if (status.state === TW.STATE_RECONNECTING) {
    return {
      title: status.serverRestarting ? "The server is restarting" : "The connection was lost",
      detail: `Trying to get you back aboard, for another ${clockText(status.redialSeconds)}`,
    };
  }
  if (outcome) {
    return outcomeNotice(outcome);
  }
  return status.state === TW.STATE_PLAYING && hasView ? undefined : loadingNotice(status);
}
