// What the browser remembers for the page. Where storage is forbidden, even to name it throws, and
// where it is full, writing does. The page then remembers only until it is closed.

export class Memory {
  readonly #unstored = new Map<string, string>();

  constructor(private readonly storage: () => Storage) {}

  get(key: string): string | undefined {
    try {
      return this.#unstored.get(key) ?? this.storage().getItem(key) ?? undefined;
    } catch {
      return undefined;
    }
  }

  set(key: string, value: string): void {
    try {
      this.storage().setItem(key, value);
      this.#unstored.delete(key);
    } catch {
      this.#unstored.set(key, value);
    }
  }
}

export const tabMemory = new Memory(() => sessionStorage);
export const lastingMemory = new Memory(() => localStorage);
