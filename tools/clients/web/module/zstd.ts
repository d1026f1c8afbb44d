// The two calls of zstd that the C core imports, over fzstd.
import { decompress } from "fzstd";

const MAGIC = 0xfd2fb528;
const FAILED = -2;

/** What a frame's header gives as its unpacked size (RFC 8878, 3.1.1.1). */
function contentSize(frame: DataView): bigint {
  const descriptor = frame.getUint8(4);
  const singleSegment = (descriptor >> 5) & 1;
  const at = 6 - singleSegment + [0, 1, 2, 4][descriptor & 3];
  switch (frame.getUint32(0, true) === MAGIC ? descriptor >> 6 : -1) {
    case 0:
      return BigInt(singleSegment ? frame.getUint8(at) : FAILED);
    case 1:
      return BigInt(frame.getUint16(at, true) + 256);
    case 2:
      return BigInt(frame.getUint32(at, true));
    case 3:
      return frame.getBigUint64(at, true);
    default:
      return BigInt(FAILED);
  }
}

export function zstdImports(heap: () => ArrayBuffer) {
  return {
    ZSTD_getFrameContentSize(from: number, size: number): bigint {
      try {
        return contentSize(new DataView(heap(), from >>> 0, size));
      } catch {
        return BigInt(FAILED);
      }
    },
    ZSTD_decompress(to: number, capacity: number, from: number, size: number): number {
      try {
        const plain = decompress(new Uint8Array(heap(), from >>> 0, size));
        new Uint8Array(heap(), to >>> 0, capacity).set(plain);
        return plain.length;
      } catch {
        return FAILED;
      }
    },
  };
}
