// The WebAssembly instance, and the carrying of structs, text and arrays across its boundary.
import { type Calls, TW } from "./abi.js";
import { zstdImports } from "./zstd.js";

type Form = "i32" | "u32" | "u64" | "f64" | "text" | "string";

export interface Layout<T> {
  size: number;
  fields: [name: keyof T, offset: number, form: Form, count: number][];
}

interface Exports extends Calls {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(at: number): void;
  _initialize(): void;
}

interface ArrayKind<A> {
  new (buffer: ArrayBuffer, at: number, length: number): { slice(): A };
  BYTES_PER_ELEMENT: number;
}

const ERROR_BYTES = 512;
const WIDTHS = { i32: 4, u32: 4, u64: 8, f64: 8, text: 1, string: 4 };
const decoder = new TextDecoder();
const encoder = new TextEncoder();

export class Core {
  /** A typed array becomes empty when its memory has grown, which is cheap to notice. */
  #bytes = new Uint8Array(0);
  #view = new DataView(new ArrayBuffer(0));

  private constructor(readonly c: Exports) {}

  /** Starts an instance from the bytes of truewake.wasm. It can hold any number of clients. */
  static async load(wasm: BufferSource): Promise<Core> {
    const fail = () => {
      throw new Error("an assertion failed in the Truewake core");
    };
    const { instance } = await WebAssembly.instantiate(wasm, {
      env: zstdImports(() => core.c.memory.buffer),
      // The C library wants an environment for `getenv`, and a stream for `assert`.
      wasi_snapshot_preview1: {
        environ_sizes_get(count: number, size: number) {
          core.view.setUint32(count, 0);
          core.view.setUint32(size, 0);
          return 0;
        },
        environ_get: fail,
        fd_close: fail,
        fd_seek: fail,
        fd_write: fail,
        proc_exit: fail,
      },
    });
    const core: Core = new Core(instance.exports as unknown as Exports);
    core.c._initialize();
    return core;
  }

  /** The memory. Any call may grow it, which ends every older view. */
  get view(): DataView {
    if (this.#bytes.length === 0) {
      this.#bytes = new Uint8Array(this.c.memory.buffer);
      this.#view = new DataView(this.c.memory.buffer);
    }
    return this.#view;
  }

  /** Lends `use` that many zeroed bytes. */
  borrow<R>(size: number, use: (at: number) => R): R {
    const at = size < 2 ** 31 ? this.c.malloc(size + 1) >>> 0 : 0;
    if (at === 0) {
      throw new Error("there is not enough memory");
    }
    try {
      new Uint8Array(this.view.buffer, at, size + 1).fill(0);
      return use(at);
    } finally {
      this.c.free(at);
    }
  }

  /** Lends `use` a copy, which has a terminator beyond its size. */
  lend<R>(data: Uint8Array | string, use: (at: number, size: number) => R): R {
    const bytes = typeof data === "string" ? encoder.encode(data) : data;
    return this.borrow(bytes.length, (at) => {
      new Uint8Array(this.view.buffer).set(bytes, at);
      return use(at, bytes.length);
    });
  }

  text(at: number): string {
    const rest = new Uint8Array(this.view.buffer, at >>> 0);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** A copy. */
  bytes(at: number, size: number): Uint8Array {
    return new Uint8Array(this.view.buffer, at, size).slice();
  }

  /** The array that `fill` writes. */
  array<A>(kind: ArrayKind<A>, length: number, fill: (at: number) => void): A {
    return this.borrow(length * kind.BYTES_PER_ELEMENT, (at) => {
      fill(at);
      return new kind(this.c.memory.buffer, at, length).slice();
    });
  }

  /** For a call that returns how many items there are, and writes up to a capacity. */
  list<A>(kind: ArrayKind<A>, stride: number, call: (at: number, capacity: number) => number): A {
    const count = call(0, 0);
    return this.array(kind, count * stride, (at) => call(at, count));
  }

  /** The struct that `call` fills in, unless it fails. */
  get<T>(layout: Layout<T>, call: (at: number, size: number) => number): T | undefined {
    return this.borrow(layout.size, (at) => {
      if (call(at, layout.size) !== TW.OK) {
        return undefined;
      }
      const struct: Partial<Record<keyof T, unknown>> = {};
      for (const [name, offset, form, count] of layout.fields) {
        const single = count === 1 || form === "text";
        struct[name] = single
          ? this.#read(form, at + offset)
          : this.#readList(form, at + offset, count);
      }
      return struct as T;
    });
  }

  /** Lends `use` a struct, with its `size` set and zero in all that `values` leaves out. */
  put<T, R>(layout: Layout<T>, values: Partial<T>, use: (at: number) => R): R {
    const texts = layout.fields.filter(([name, , form]) => form === "string" && values[name]);
    return this.borrow(layout.size, (at) => {
      for (const [name, offset, form, count] of layout.fields) {
        const items = form === "string" ? [] : [values[name] ?? 0].flat().slice(0, count);
        for (const [i, item] of items.entries()) {
          this.#write(form, at + offset + i * WIDTHS[form], item as number);
        }
      }
      this.#write("u32", at, layout.size);
      const withTexts = ([field, ...others]: typeof texts): R =>
        field === undefined
          ? use(at)
          : this.lend(values[field[0]] as string, (text) => {
              this.#write("u32", at + field[1], text);
              return withTexts(others);
            });
      return withTexts(texts);
    });
  }

  /** Makes a client by one of the `tw_client_create` calls, or throws what that says. */
  create<T>(layout: Layout<T>, desc: Partial<T>, call: Calls["tw_client_create"]): number {
    return this.put(layout, desc, (at) =>
      this.borrow(4 + ERROR_BYTES, (out) => {
        if (call(at, out, out + 4, ERROR_BYTES) !== TW.OK) {
          throw new Error(this.text(out + 4));
        }
        return this.view.getUint32(out, true);
      }),
    );
  }

  #read(form: Form, at: number): number | string {
    switch (form) {
      case "i32":
        return this.view.getInt32(at, true);
      case "u32":
        return this.view.getUint32(at, true);
      case "u64":
        return Number(this.view.getBigUint64(at, true));
      case "f64":
        return this.view.getFloat64(at, true);
      case "text":
        return this.text(at);
      case "string":
        return this.text(this.view.getUint32(at, true));
    }
  }

  #readList(form: Form, at: number, count: number): unknown[] {
    const items = [];
    for (let i = 0; i < count; i++) {
      items.push(this.#read(form, at + i * WIDTHS[form]));
    }
    return items;
  }

  #write(form: Form, at: number, value: number): void {
    if (form === "f64") {
      this.view.setFloat64(at, value, true);
    } else if (form === "u64") {
      this.view.setBigUint64(at, BigInt(value), true);
    } else {
      this.view.setUint32(at, value, true);
    }
  }
}
