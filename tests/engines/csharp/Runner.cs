using System;
using System.Linq;
using System.Reflection;

namespace Truewake.Tests {
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class TestAttribute : Attribute { }

    /// <summary>
    /// Runs the tests, from the project's root, with the server's path in TRUEWAKE; arguments
    /// name classes of them. No test framework is to be had for both runtimes without NuGet.
    /// </summary>
    internal static class Runner {
        public static int Main(string[] arguments) {
#if NET5_0_OR_GREATER
            Library.LoadFrom(Environment.GetEnvironmentVariable("LD_LIBRARY_PATH"));
#endif
            if (arguments.Contains("old-library")) {
                MisuseTests.ExpectAnOldLibrary();
                return 0;
            }
            var tests = typeof(Runner).Assembly.GetTypes().SelectMany(type => type.GetMethods())
                .Where(method => method.IsDefined(typeof(TestAttribute)))
                .Where(method => arguments.Length == 0 || arguments.Contains(method.DeclaringType.Name)).ToList();
            int failures = tests.Count(test => !Passes(test));
            Console.WriteLine($"C#: {tests.Count - failures} of {tests.Count} tests pass");
            return failures == 0 && tests.Count > 0 ? 0 : 1;
        }

        private static bool Passes(MethodInfo test) {
            try {
                test.Invoke(null, null);
                return true;
            } catch (TargetInvocationException thrown) {
                Console.Error.WriteLine($"[FAIL] {test.Name}: {thrown.InnerException}");
                return false;
            }
        }
    }

    internal static class Expect {
        public static void That(bool holds, string what) {
            if (!holds) {
                throw new InvalidOperationException($"expected {what}");
            }
        }

        public static void Near(Vector3d v, double x, double y, double z, double within = 1e-3) =>
            That(Math.Abs(v.X - x) + Math.Abs(v.Y - y) + Math.Abs(v.Z - z) < within,
                 $"({x}, {y}, {z}), not ({v.X}, {v.Y}, {v.Z})");

        public static void Throws<T>(Action action, string words) where T : Exception {
            try {
                action();
            } catch (T thrown) {
                That(thrown.Message.Contains(words), $"\"{words}\" in: {thrown.Message}");
                return;
            }
            That(false, $"a {typeof(T).Name} with \"{words}\"");
        }
    }
}
