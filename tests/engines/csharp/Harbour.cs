using System;
using System.Diagnostics;
using System.IO;
using System.Text.RegularExpressions;
using System.Threading;

namespace Truewake.Tests {
    /// <summary>A temporary folder with a level, and a real server of it on request.</summary>
    internal sealed class Harbour : IDisposable {
        public const string Sea = @"{""name"": ""Côte"", ""properties"": {""laps"": 3},
            ""water"": [{""waves"": [{""height"": 0.2, ""length"": 40, ""heading"": 30}]}],
            ""solids"": [{""name"": ""rock"", ""center"": [0, 0, 200], ""size"": [4, 4, 4]}],
            ""spawns"": [{""class"": ""speedboat"", ""at"": [-300, -300]},
                         {""class"": ""launch"", ""at"": [10, 20], ""heading"": 90}]}";

        private readonly string folder = Path.Combine(Path.GetTempPath(), "truewake-" + Path.GetRandomFileName());
        private Process server;
        private string ready;

        public Harbour(string level = Sea) {
            Directory.CreateDirectory(folder);
            File.WriteAllText(PathOf("level.json"), level);
        }

        public int Port => (int)Figure(ready, "port");
        public string Url => $"ws://127.0.0.1:{Figure(ready, "http_port")}/play";

        public string PathOf(string file) => Path.Combine(folder, file);

        public static long Figure(string line, string key) =>
            Convert.ToInt64(Regex.Match(line, $"\"{key}\": (\\d+)").Groups[1].Value, 10);

        /// <summary>Runs a program in the folder, and gives its output.</summary>
        public string Run(string program, string arguments) {
            using (Process run = Start(program, arguments)) {
                string errors = run.StandardError.ReadToEnd();
                run.WaitForExit();
                Expect.That(run.ExitCode == 0, $"success of {program} {arguments}: {errors}");
                return run.StandardOutput.ReadToEnd().Trim();
            }
        }

        public string Truewake(string arguments) => Run(Environment.GetEnvironmentVariable("TRUEWAKE"), arguments);

        /// <summary>An ENet bot takes the first spawn, so the next player has the launch.</summary>
        public void Serve(string options = "") {
            server = Start(Environment.GetEnvironmentVariable("TRUEWAKE"),
                           "serve level.json --json --port 0 --bots 1 --seconds 100 " + options);
            ready = server.StandardOutput.ReadLine();
            AwaitLog("joined");
        }

        public void AwaitLog(string words) {
            string line;
            do {
                line = server.StandardError.ReadLine();
                Expect.That(line != null, $"\"{words}\" in the server's log");
            } while (!line.Contains(words));
        }

        /// <summary>Gives the server's last line.</summary>
        public string Stop() {
            Run("sh", $"-c \"kill {server.Id}\"");
            return server.StandardOutput.ReadLine();
        }

        /// <summary>Runs frames in real time until one gives true.</summary>
        public static void Until(string what, Func<bool> frame) {
            for (var clock = Stopwatch.StartNew(); !frame(); Thread.Sleep(10)) {
                Expect.That(clock.Elapsed.TotalSeconds < 40, what);
            }
        }

        public void Dispose() {
            if (server != null && !server.HasExited) {
                server.Kill();
            }
            server?.Dispose();
            Directory.Delete(folder, true);
        }

        private Process Start(string program, string arguments) =>
            Process.Start(new ProcessStartInfo(program, arguments) {
                WorkingDirectory = folder,
                UseShellExecute = false,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
            });
    }
}
