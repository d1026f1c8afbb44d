// What is wrong with a name or a token, in a player's words.
import { TW } from "truewake";

/** Three parts, of which the last is a signature of 32 bytes. */
const WHOLE_TOKEN = /^[\w-]+\.[\w-]+\.[\w-]{43}$/;

export function nameProblem(name: string): string | undefined {
  if (/^[\s\p{Default_Ignorable_Code_Point}\u2800]*$/u.test(name)) {
    return "A name cannot be blank.";
  }
  if (new TextEncoder().encode(name).length >= TW.NAME_SIZE) {
    return "That name is too long. Try one of up to 20 letters.";
  }
  return /\p{Cc}/u.test(name) ? "A name must be one line of plain text." : undefined;
}

/** From the token itself or a link that holds it, even if a mail has wrapped it. */
export function tokenIn(text: string): string {
  return text.replace(/^.*[#&]token=|&.*$|\s|%20/gs, "");
}

export function tokenProblem(token: string): string | undefined {
  if (token.length >= TW.MAX_TOKEN_SIZE) {
    return "That is too long to be a token. Copy only the link that you were sent.";
  }
  return WHOLE_TOKEN.test(token)
    ? undefined
    : "That token is cut short or mistyped. Copy the whole link again.";
}
