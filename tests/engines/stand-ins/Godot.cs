// As much of Godot's interface as the manual's scripts use. Its ENet is the system's.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Godot.Collections {
    public class Array : List<Variant> { }
}

namespace Godot {
    [AttributeUsage(AttributeTargets.Property)]
    public sealed class ExportAttribute : Attribute { }

    public enum Error { Ok, Failed }

    public record struct Vector3(float X, float Y, float Z);
    public record struct Quaternion(float X, float Y, float Z, float W);
    public record struct Basis(Quaternion Rotation);
    public record struct Transform3D(Basis Basis, Vector3 Origin);

    public record StringName(string Text) {
        public static implicit operator StringName(string text) => new(text);
    }

    public record struct Variant(object Value) {
        public readonly int AsInt32() => (int)Value;
        public static implicit operator Variant(int value) => new(value);
        public static implicit operator Variant(double value) => new(value);
        public static implicit operator Variant(float[] value) => new(value);
    }

    public class Node3D {
        private Node3D parent;
        public List<Node3D> Children { get; } = new();
        public Transform3D GlobalTransform { get; set; }
        public bool Visible { get; set; }
        public virtual void _Ready() { }
        public virtual void _Process(double delta) { }
        public virtual void _ExitTree() { }
        public Node3D GetParent() => parent ??= new Node3D();
        public void AddChild(Node3D child) => Children.Add(child);
        public void SetProcess(bool enable) => Visible = enable;
        public void QueueFree() => Visible = false;
    }

    public class PackedScene {
        public virtual T Instantiate<T>() where T : new() => new();
    }

    public class ShaderMaterial {
        public Dictionary<StringName, Variant> Parameters { get; } = new();
        public void SetShaderParameter(StringName name, Variant value) => Parameters[name] = value;
    }

    public static class Input {
        public static float GetAxis(StringName negative, StringName positive) => positive.Text == "ui_up" ? 1 : 0;
    }

    public static class GD {
        public static void PushError(string message) => throw new InvalidOperationException(message);
    }

    public static class OS {
        public static bool HasFeature(string tag) => false;
        public static string GetExecutablePath() => Environment.GetEnvironmentVariable("TRUEWAKE");
    }

    public static class ProjectSettings {
        public static string GlobalizePath(string path) => path;
    }

    public class ENetPacketPeer {
        public const long FlagReliable = 1, FlagUnsequenced = 2;
        private readonly IntPtr peer;
        internal Queue<byte[]> Packets { get; } = new();

        internal ENetPacketPeer(IntPtr peer) => this.peer = peer;
        public byte[] GetPacket() => Packets.Dequeue();
        public void PeerDisconnectNow() => ENet.enet_peer_disconnect_now(peer, 0);
        public void ThrottleConfigure(int interval, int up, int down) => ENet.enet_peer_throttle_configure(peer, interval, up, down);
        public Error Send(int channel, byte[] packet, int flags) =>
            (Error)ENet.enet_peer_send(peer, (byte)channel, ENet.enet_packet_create(packet, packet.Length, flags));
    }

    public class ENetConnection {
        private IntPtr host;
        private ENetPacketPeer peer;

        public enum EventType { Error = -1, None, Connect, Disconnect, Receive }

        public Error CreateHost(int peers, int channels) =>
            (host = ENet.enet_host_create(0, peers, channels, 0, 0)) != 0 ? Error.Ok : Error.Failed;

        public ENetPacketPeer ConnectToHost(string address, int port, int channels) {
            long where = BitConverter.ToUInt32(System.Net.IPAddress.Parse(address).GetAddressBytes()) | (long)port << 32;
            return peer = new ENetPacketPeer(ENet.enet_host_connect(host, ref where, channels, 0));
        }

        public unsafe Collections.Array Service(int timeout) {
            if (ENet.enet_host_service(host, out ENet.Happening found, timeout) > 0 && found.Packet != null) {
                peer.Packets.Enqueue(new ReadOnlySpan<byte>((void*)found.Packet[2], (int)found.Packet[3]).ToArray());
                ENet.enet_packet_destroy(found.Packet);
            }
            return new() { found.Type, 0, 0, (int)found.Channel };
        }

        public void Flush() => ENet.enet_host_flush(host);
        public void Destroy() => ENet.enet_host_destroy(host);
    }

    internal static unsafe class ENet {
        private const string File = "libenet.so.7";

        [StructLayout(LayoutKind.Explicit)]
        public struct Happening {
            [FieldOffset(0)] public int Type;
            [FieldOffset(16)] public byte Channel;
            [FieldOffset(24)] public nint* Packet; // Its third word is the data, and its fourth the length.
        }

        [DllImport(File)] public static extern nint enet_host_create(nint address, nint peers, nint channels, int down, int up);
        [DllImport(File)] public static extern nint enet_host_connect(nint host, ref long address, nint channels, int data);
        [DllImport(File)] public static extern int enet_host_service(nint host, out Happening found, int timeout);
        [DllImport(File)] public static extern void enet_host_flush(nint host);
        [DllImport(File)] public static extern void enet_host_destroy(nint host);
        [DllImport(File)] public static extern nint enet_packet_create(byte[] data, nint size, int flags);
        [DllImport(File)] public static extern void enet_packet_destroy(nint* packet);
        [DllImport(File)] public static extern int enet_peer_send(nint peer, byte channel, nint packet);
        [DllImport(File)] public static extern void enet_peer_disconnect_now(nint peer, int data);
        [DllImport(File)] public static extern void enet_peer_throttle_configure(nint peer, int interval, int up, int down);
    }
}
