using System;
using System.Text;

namespace Truewake {
    /// <summary>Between strings and the library's UTF-8.</summary>
    internal static unsafe class Text {
        public const int ErrorSize = 512;

        /// <summary>With a terminator; null stays null.</summary>
        public static byte[] Encode(string text) {
            if (text != null && text.Contains("\0")) {
                throw new ArgumentException("Text for Truewake may not hold a null character.");
            }
            return text == null ? null : Encoding.UTF8.GetBytes(text + "\0");
        }

        public static string Decode(byte* bytes, int capacity = int.MaxValue) {
            int length = 0;
            while (length < capacity && bytes[length] != 0) {
                length++;
            }
            return Encoding.UTF8.GetString(bytes, length);
        }
    }
}
