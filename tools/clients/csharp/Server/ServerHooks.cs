#if TRUEWAKE_SERVER
namespace Truewake {
    /// <summary>
    /// A game's rules in C#: override what you need. Each runs inside a call on the server, and may
    /// make any call but those that tick, save or dispose. If one throws, the tick is completed and
    /// the first exception then comes out of that call.
    /// </summary>
    public abstract class ServerHooks {
        /// <summary>Events come in order, before the tick's <see cref="OnTick"/>.</summary>
        public virtual void OnEvent(Server server, ServerEvent happened) { }

        /// <summary>Just before each step.</summary>
        public virtual void OnTick(Server server) { }

        /// <summary>May alter the level's choice, and give no command. False, or a throw, turns a joining player away.</summary>
        public virtual bool OnSpawn(Server server, Player player, ref Spawn spawn) => true;

        /// <summary>False, or a throw, forbids a press to put a player in that seat.</summary>
        public virtual bool OnBoard(Server server, PersonId person, BoatId boat, int seat) => true;

        /// <summary>The moment for <see cref="Server.Store"/>.</summary>
        public virtual void OnSave(Server server) { }

        /// <summary>The text may hold anything that a player or a file does, so never show it as markup.</summary>
        public virtual void OnLog(LogLevel level, string text) { }

        public virtual void OnReload(Server server) { }

        /// <summary>Answers an admin's message with JSON. Null leaves it to the script.</summary>
        public virtual string OnAdmin(Server server, string json) => null;

        /// <summary>Once for each <see cref="Server.Call"/>.</summary>
        public virtual void OnReply(Server server, BackendReply reply) { }
    }
}
#endif
