// Forms of one field, which say what is wrong with an answer.
import { make, setText } from "./dom.js";

/** Takes an answer, or gives what is wrong with it. */
export type Taker = (answer: string) => string | undefined;

export function listenToField(form: HTMLFormElement, take: Taker): void {
  const input = form.elements[0] as HTMLInputElement;
  const complain = (text = "") => setText(form.querySelector("output") as Element, text);
  input.oninput = () => complain();
  form.onsubmit = (event) => {
    event.preventDefault();
    const problem = take(input.value);
    complain(problem);
    if (problem === undefined) {
      input.blur();
    }
  };
}

export function makeField(label: string, take: Taker): HTMLFormElement {
  const input = Object.assign(make("input", ""), { ariaLabel: label, placeholder: label });
  const form = make("form", "", input, make("button", "", "Join"), make("output", "bad"));
  listenToField(form, take);
  return form;
}
