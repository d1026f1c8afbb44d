using System;
using System.Runtime.InteropServices;

namespace Truewake {
    /// <summary>The native library, and its limits.</summary>
    public static class Library {
        /// <summary>The oldest revision of the library that has all that this binding calls.</summary>
        [CName("TW_REVISION")] public const int Revision = 2;
        [CName("TW_MAX_MESSAGE_SIZE")] public const int MaxMessageSize = 1172;
        [CName("TW_GAME_MESSAGE_SIZE")] public const int GameMessageSize = 500;
        [CName("TW_RELAY_MESSAGE_SIZE")] public const int RelayMessageSize = 65536;
        [CName("TW_PEER_ALL")] public const uint AllPeers = 0;
        [CName("TW_PEER_HOST")] public const uint HostPeer = 1;
        [CName("TW_RESULT_SIZE")] public const int ResultSize = 65536;
        [CName("TW_NAME_SIZE")] public const int NameSize = 64;
        [CName("TW_JOIN_DATA_SIZE")] public const int JoinDataSize = 200;
        [CName("TW_TOKEN_SIZE")] public const int TokenSize = 1100;
        [CName("TW_MAX_TOKEN_SIZE")] public const int MaxTokenSize = 2049;
        [CName("TW_MAX_SEATS")] public const int MaxSeats = 32;
        [CName("TW_MAX_WAVES")] public const int MaxWaves = 16;
        [CName("TW_VALUE_COUNT")] public const int ValueCount = 8;
        [CName("TW_MAX_CLASSES")] public const int MaxClasses = 256;
        [CName("TW_MAX_HULL_BLOCKS")] public const int MaxHullBlocks = 16384;
        [CName("TW_MAX_HULL_SIDE")] public const int MaxHullSide = 256;
        [CName("TW_MAX_HULL_CELLS")] public const int MaxHullCells = 262144;
        [CName("TW_MAX_CUT_PARTS")] public const int MaxCutParts = 8;
        [CName("TW_MAX_BUILT_BOATS")] public const int MaxBuiltBoats = 4096;
        [CName("TW_MAX_BUILT_BLOCKS")] public const int MaxBuiltBlocks = 1048576;
        [CName("TW_MAX_ADDED_SOLIDS")] public const int MaxAddedSolids = 1024;
        [CName("TW_MAX_EDITS_PER_SECOND")] public const int MaxEditsPerSecond = 200;

#if NET5_0_OR_GREATER
        private static IntPtr loaded;

        /// <summary>
        /// Loads the library from a folder, where the runtime would not find it. Call this before
        /// anything else; further calls do nothing.
        /// </summary>
        public static void LoadFrom(string folder) {
            if (loaded == IntPtr.Zero) {
                string file = OperatingSystem.IsWindows() ? $"{Native.File}.dll"
                    : OperatingSystem.IsMacOS() ? $"lib{Native.File}.dylib" : $"lib{Native.File}.so";
                loaded = NativeLibrary.Load(System.IO.Path.Combine(folder, file));
                NativeLibrary.SetDllImportResolver(typeof(Library).Assembly,
                    (name, assembly, path) => name == Native.File ? loaded : IntPtr.Zero);
            }
        }
#endif

        internal static void CheckRevision() {
            uint revision = 0;
            try {
                revision = Native.tw_revision();
            } catch (EntryPointNotFoundException) {
                // It has no revision at all.
            }
            if (revision < Revision) {
                throw new TruewakeException(Result.Unsupported,
                    $"The Truewake library is older than its binding: it is revision {revision}, " +
                    $"and the binding needs {Revision}. Take both from one SDK.");
            }
        }
    }

    [CName("TW_ERROR_")]
    public enum Result {
        [CName("TW_OK")] Ok,
        Argument, Memory, NotReady, NotFound, Empty, Network, Unsupported, File, Full, Start, Rules,
    }

    /// <summary>The library refused a call.</summary>
    public sealed class TruewakeException : Exception {
        public TruewakeException(Result result, string message) : base(message) {
            Result = result;
        }

        public Result Result { get; }
    }
}
