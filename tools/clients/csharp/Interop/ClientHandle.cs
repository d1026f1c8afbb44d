using System;
using System.Runtime.InteropServices;

namespace Truewake {
    /// <summary>Keeps a native client alive through each call, and frees it exactly once.</summary>
    internal sealed class ClientHandle : SafeHandle {
        public ClientHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() {
            Native.tw_client_destroy(handle);
            return true;
        }
    }
}
