using System;

namespace Truewake {
    /// <summary>
    /// What the C headers call a struct or a constant, or the prefix of an enum's members. The
    /// tests hold all that has one against the headers.
    /// </summary>
    [AttributeUsage(AttributeTargets.Struct | AttributeTargets.Enum | AttributeTargets.Field)]
    internal sealed class CNameAttribute : Attribute {
        public CNameAttribute(string name) {
            Name = name;
        }

        public string Name { get; }
    }
}
