using System;
using System.Runtime.InteropServices;

namespace Truewake {
    /// <summary>Keeps a native client alive through each call, and frees it exactly once.</summary>
    internal sealed class ClientHandle : SafeHandle {
        public ClientHandle() : base(IntPtr.Zero, true) { }

        /// <summary>For a client that is another's to destroy.</summary>
        public ClientHandle(IntPtr borrowed) : base(IntPtr.Zero, false) {
            SetHandle(borrowed);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() {
            Native.tw_client_destroy(handle);
            return true;
        }
    }
}
