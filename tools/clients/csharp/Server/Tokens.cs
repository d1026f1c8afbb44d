#if TRUEWAKE_SERVER
using System;
using static Truewake.ServerNative;

namespace Truewake {
    [CName("TW_ROLE_")]
    public enum TokenRole : uint { Player, Spectator }

    /// <summary>Whom a token lets in. All but the account may be left out.</summary>
    public sealed class TokenOptions {
        public string Account { get; set; }
        public string Name { get; set; }
        public TokenRole Role { get; set; }
        public string JoinData { get; set; }
        /// <summary>Of the only server that may take it.</summary>
        public string ServerId { get; set; }
        /// <summary>Five minutes from now by default.</summary>
        public DateTimeOffset? Expires { get; set; }
    }

    /// <summary>Keys and join tokens. No server is needed, and any thread may call these.</summary>
    public static unsafe class Tokens {
        [CName("TW_KEY_SIZE")] public const int KeySize = 65;

        /// <summary>Give it to servers and to your backend, never to players.</summary>
        public static string MakeKey() {
            byte* key = stackalloc byte[KeySize];
            byte* error = stackalloc byte[Text.ErrorSize];
            return Take(tw_token_keygen(key, KeySize, error, Text.ErrorSize), key, error);
        }

        public static string Issue(string key, TokenOptions options) {
            if (options == null) {
                throw new ArgumentNullException(nameof(options));
            }
            byte* token = stackalloc byte[Library.MaxTokenSize];
            byte* error = stackalloc byte[Text.ErrorSize];
            using (var text = new Utf8()) {
                var desc = new TokenDesc {
                    Size = (uint)sizeof(TokenDesc),
                    Role = options.Role,
                    Key = text.Of(key),
                    Account = text.Of(options.Account),
                    Name = text.Of(options.Name),
                    JoinData = text.Of(options.JoinData),
                    ServerId = text.Of(options.ServerId),
                    Expires = options.Expires?.ToUnixTimeSeconds() ?? 0,
                };
                return Take(tw_token_issue(ref desc, token, Library.MaxTokenSize, error, Text.ErrorSize), token, error);
            }
        }

        private static string Take(Result result, byte* text, byte* error) {
            if (result != Result.Ok) {
                throw new TruewakeException(result, Text.Decode(error));
            }
            return Text.Decode(text);
        }
    }
}
#endif
