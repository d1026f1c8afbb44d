using System;
using System.Threading;

namespace Truewake {
    /// <summary>
    /// Hands frames from one thread to another without allocating. A frame is a byte for its
    /// channel, then a message.
    /// </summary>
    internal sealed class FrameQueue {
        public const int FrameSize = 1 + Library.MaxMessageSize;
        private const int Capacity = 256;

        private readonly byte[] frames = new byte[Capacity * FrameSize];
        private readonly int[] sizes = new int[Capacity];
        private int first, count;
        private bool ended;

        public int Count {
            get {
                lock (frames) {
                    return count;
                }
            }
        }

        /// <summary>Whether it has ended, and has nothing left.</summary>
        public bool IsDrained {
            get {
                lock (frames) {
                    return ended && count == 0;
                }
            }
        }

        /// <summary>False if it has ended, or is full and may not wait.</summary>
        public bool Put(byte[] frame, int size, bool wait) {
            lock (frames) {
                while (wait && count == Capacity && !ended) {
                    Monitor.Wait(frames);
                }
                if (count == Capacity || ended) {
                    return false;
                }
                int slot = (first + count++) % Capacity;
                Buffer.BlockCopy(frame, 0, frames, slot * FrameSize, size);
                sizes[slot] = size;
                Monitor.PulseAll(frames);
                return true;
            }
        }

        /// <summary>Gives the size of the oldest frame, or 0 if there is none.</summary>
        public int Take(byte[] frame, bool wait) {
            lock (frames) {
                while (wait && count == 0 && !ended) {
                    Monitor.Wait(frames);
                }
                if (count == 0) {
                    return 0;
                }
                int size = sizes[first];
                Buffer.BlockCopy(frames, first * FrameSize, frame, 0, size);
                first = (first + 1) % Capacity;
                count--;
                Monitor.PulseAll(frames);
                return size;
            }
        }

        /// <summary>Takes no more. What it holds can still be taken.</summary>
        public void End() {
            lock (frames) {
                ended = true;
                Monitor.PulseAll(frames);
            }
        }
    }
}
