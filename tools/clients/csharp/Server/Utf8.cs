#if TRUEWAKE_SERVER
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Truewake {
    /// <summary>Holds strings as the library's UTF-8 until it is disposed, for a call that takes many.</summary>
    internal sealed unsafe class Utf8 : IDisposable {
        private readonly List<GCHandle> pins = new List<GCHandle>();

        /// <summary>Null stays null.</summary>
        public byte* Of(string text) {
            if (text == null) {
                return null;
            }
            GCHandle pin = GCHandle.Alloc(Text.Encode(text), GCHandleType.Pinned);
            pins.Add(pin);
            return (byte*)pin.AddrOfPinnedObject();
        }

        public void Dispose() {
            pins.ForEach(pin => pin.Free());
            pins.Clear();
        }

        /// <summary>Null stays null.</summary>
        public static string Decode(byte* text) => text == null ? null : Text.Decode(text);

        public static byte[] Copy(void* bytes, uint size) {
            if (size == 0) {
                return Array.Empty<byte>();
            }
            var copy = new byte[size];
            Marshal.Copy((IntPtr)bytes, copy, 0, copy.Length);
            return copy;
        }
    }
}
#endif
