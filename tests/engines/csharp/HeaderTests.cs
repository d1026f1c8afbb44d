using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Truewake.Tests {
    /// <summary>Writes what the binding believes as C, for the compiler to hold against the headers.</summary>
    internal static class HeaderTests {
        private const BindingFlags Members = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;
        private static readonly string Include = Path.GetFullPath("net/include");
#if TRUEWAKE_SERVER
        private static readonly string[] Folders = { Include, Path.GetFullPath("server/include") };
        private static readonly Type[] Imports = { typeof(Native), typeof(ServerNative) };
#else
        private static readonly string[] Folders = { Include };
        private static readonly Type[] Imports = { typeof(Native) };
#endif
        private static readonly string[] Headers = Folders.SelectMany(folder => Directory.GetFiles(folder + "/truewake", "*.h")).ToArray();

        private static readonly Dictionary<Type, string> Plain = new Dictionary<Type, string> {
            [typeof(void)] = "void",
            [typeof(byte)] = "char",
            [typeof(int)] = "int32_t",
            [typeof(uint)] = "uint32_t",
            [typeof(long)] = "int64_t",
            [typeof(ulong)] = "uint64_t",
            [typeof(double)] = "double",
            [typeof(Result)] = "tw_result",
            [typeof(BoatId)] = "tw_boat_id",
            [typeof(PersonId)] = "tw_person_id",
            [typeof(RopeId)] = "tw_rope_id",
            [typeof(WaterId)] = "tw_water_id",
            [typeof(ClientHandle)] = "tw_client *",
            [typeof(IntPtr)] = "tw_client *",
            [typeof(MapVector)] = "double[2]",
            [typeof(Vector3d)] = "double[3]",
            [typeof(HullCell)] = "int32_t[3]",
            [typeof(Quaterniond)] = "double[4]",
            [typeof(RopeEnds)] = "double[2][3]",
            [typeof(TrainList)] = "double[TW_MAX_WAVES][4]",
            [typeof(SeatList)] = "tw_person_id[TW_MAX_SEATS]",
            [typeof(FixedName)] = "char[TW_NAME_SIZE]",
            [typeof(FixedTitle)] = "char[2 * TW_NAME_SIZE]",
#if TRUEWAKE_SERVER
            [typeof(FixedJoinData)] = "char[TW_JOIN_DATA_SIZE]",
            [typeof(NativeServer)] = "tw_server",
            [typeof(NativeHooks)] = "tw_hooks",
#endif
        };

        [Test]
        public static void AllThatTheBindingHasIsAsTheHeadersSay() => Compile(Beliefs().Select(belief => belief.Value));

        [Test]
        public static void AllThatTheHeadersHaveIsBound() {
            string text = Regex.Replace(string.Concat(Headers.Select(File.ReadAllText)), @"(?s)/\*.*?\*/", "");
            var declared = Regex.Matches(text, @"\b(TW_\w+) =|struct (tw_\w+) \{|\b(tw_\w+)\(").Cast<Match>()
                .Select(match => match.Groups[1].Value + match.Groups[2].Value + match.Groups[3].Value).ToList();
            string missing = string.Join(", ", declared.Except(Beliefs().Select(belief => belief.Key)));
            Expect.That(declared.Contains("tw_client_update") && missing.Length == 0, $"a binding of {missing}");
        }

        [Test]
        public static void AWrongBeliefIsCaught() {
            string field = Field("tw_boat_view", typeof(BoatView).GetField("Pitch"));
            string function = Function(typeof(Native).GetMethod("tw_client_seek"));
            Expect.Throws<InvalidOperationException>(() => Compile(new[] { field.Replace("pitch", "roll") }), "roll");
            Expect.Throws<InvalidOperationException>(() => Compile(new[] { function.Replace("double", "float") }), "seek");
        }

        private static void Compile(IEnumerable<string> beliefs) {
            using (var harbour = new Harbour()) {
                File.WriteAllLines(harbour.PathOf("check.c"), new List<string> { "#include <stddef.h>", "#define const" }
                    .Concat(Headers.Select(header => $"#include \"{header}\""))
                    .Concat(beliefs.Select(belief => $"_Static_assert({belief}, \"{belief}\");")));
                harbour.Run("cc", $"-fsyntax-only -I \"{Include}\" check.c");
            }
        }

        /// <summary>Each is a name in C, and a condition.</summary>
        private static IEnumerable<KeyValuePair<string, string>> Beliefs() {
            foreach (MethodInfo method in Imports.SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))) {
                yield return Belief(method.Name, Function(method));
            }
            foreach (Type type in typeof(Client).Assembly.GetTypes()) {
                string name = NameOf(type);
                foreach (FieldInfo constant in type.GetFields(BindingFlags.Public | BindingFlags.Static)) {
                    string called = NameOf(constant) ?? (name == null ? null : name + Snake(constant.Name).ToUpperInvariant());
                    if (called != null) {
                        yield return Belief(called, $"{called} == {constant.GetRawConstantValue()}");
                    }
                }
                if (name != null && !type.IsEnum) {
                    yield return Belief(name, $"sizeof({name}) == {Marshal.SizeOf(type)}");
                    foreach (FieldInfo field in type.GetFields(Members)) {
                        yield return Belief(name, Field(name, field));
                    }
                }
            }
        }

        private static KeyValuePair<string, string> Belief(string name, string condition) =>
            new KeyValuePair<string, string>(name, condition);

        private static string Function(MethodInfo method) =>
            $"__builtin_types_compatible_p(__typeof__({method.Name}), {Signature(method, "")})";

        private static string Signature(MethodInfo method, string declarator) {
            string parameters = string.Join(", ", method.GetParameters().Select(given => TypeOf(given.ParameterType)).DefaultIfEmpty("void"));
            return $"{TypeOf(method.ReturnType)}{declarator}({parameters})";
        }

        private static string Field(string owner, FieldInfo field) {
            string name = Snake(field.Name);
            return $"offsetof({owner}, {name}) == {Marshal.OffsetOf(field.DeclaringType, field.Name)} && " +
                   $"__builtin_types_compatible_p(__typeof__((({owner} *)0)->{name}), {TypeOf(field.FieldType)})";
        }

        private static string TypeOf(Type type) {
            string plain;
            return type.HasElementType ? TypeOf(type.GetElementType()) + " *"
                : Plain.TryGetValue(type, out plain) ? plain
                : type.IsSubclassOf(typeof(Delegate)) ? Signature(type.GetMethod("Invoke"), "(*)")
                : type.IsEnum ? TypeOf(Enum.GetUnderlyingType(type)) : NameOf(type);
        }

        private static string NameOf(MemberInfo member) => member.GetCustomAttribute<CNameAttribute>()?.Name;

        private static string Snake(string name) => Regex.Replace(name, "(?<=.)([A-Z])", "_$1").ToLowerInvariant();
    }
}
