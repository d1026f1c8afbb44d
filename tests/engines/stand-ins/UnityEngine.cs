// As much of Unity's interface as the manual's script uses.
using System.Reflection;

namespace UnityEngine {
    public struct Vector3 {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Vector4 {
        public float x, y, z, w;
        public Vector4(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
    }

    public struct Quaternion {
        public Quaternion(float x, float y, float z, float w) { }
    }

    public class Transform {
        public Vector3 position;
        public void SetPositionAndRotation(Vector3 place, Quaternion rotation) => position = place;
    }

    public class GameObject {
        public readonly Transform transform = new Transform();
        public int copies;
        public void SetActive(bool active) { }
    }

    public class Material {
        public Vector4[] trains;
        public void SetFloat(string name, float value) { }
        public void SetInteger(string name, int value) { }
        public void SetVectorArray(string name, Vector4[] values) => trains = values;
    }

    public class MonoBehaviour {
        public readonly Transform transform = new Transform();
        public bool enabled = true;

        public static GameObject Instantiate(GameObject original) {
            original.copies++;
            return new GameObject();
        }

        public static void Destroy(GameObject gone) { }

        public void SendMessage(string name) =>
            GetType().GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(this, null);
    }

    public static class Application {
        public static bool runInBackground { get; set; }
        public static string persistentDataPath { get; set; }
    }

    public static class Input {
        public static float GetAxisRaw(string axis) => axis == "Vertical" ? 1 : 0;
    }

    public static class Debug {
        public static void Log(string message) { }
        public static void LogError(string message) { throw new System.InvalidOperationException(message); }
    }
}
