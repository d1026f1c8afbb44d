-- The tables `on` and `state`.

---@class tw.Event
---@field type string The name of its hook.
---@field tick integer

---@class tw.WorldEvent: tw.Event
---@field boat integer
---@field other? integer Another boat.
---@field person? integer
---@field solid? integer Its index.
---@field water? integer
---@field rope? integer
---@field point? tw.Vector Of an impact, a slam or a hole.
---@field speed? number Of an impact or a slam.
---@field impulse? number Of an impact or a slam.
---@field surface? number Of the water that was entered.
---@field by? integer The person who wrecked or sank it.
---@field by_boat? integer The boat that they did it from.

---@class tw.ResumeEvent: tw.Event
---@field finished boolean Whether the rules had ended the match.

---@class tw.ClientEvent: tw.Event
---@field name string
---@field reason? string

---@class tw.PlayerEvent: tw.ClientEvent
---@field person integer
---@field boat? integer That they are aboard.

---@class tw.ButtonEvent: tw.PlayerEvent, tw.Aim
---@field button integer From 0 to 15.

---@class tw.MessageEvent: tw.PlayerEvent
---@field text string

---@class tw.TriggerEvent: tw.Event
---@field boat? integer
---@field person? integer One who is aboard no boat.
---@field trigger tw.Trigger
---@field name string The trigger's.

---@class tw.HitEvent: tw.Event
---@field projectile integer
---@field kind integer
---@field point tw.Vector
---@field hit? tw.Surface Nil if its time ran out.
---@field boat? integer
---@field solid? integer
---@field water? integer
---@field by? integer
---@field by_boat? integer

---@class tw.RemoveEvent: tw.Event
---@field boat integer
---@field reason string

---@class tw.FailureEvent: tw.Event
---@field reason string

---@class tw.VoyageEvent: tw.Event
---@field boat integer
---@field other? integer The boat that its goal is about.
---@field place? integer Of a patrol, from 1.
---@field reason? string Why it is stuck, or gives up.

---@class tw.AdminEvent: tw.Event
---@field body any

---@class tw.ReplyEvent: tw.Event
---@field call integer What `game.call` gave.
---@field path string
---@field request any The call's body.
---@field ok boolean
---@field status? integer Of HTTP.
---@field body any The answer, if it is JSON.
---@field error? string

---@class tw.Spawn
---@field class? string Nil is on foot.
---@field at tw.Place
---@field heading number
---@field boat? tw.Thing One that exists, to be seated in.
---@field returning boolean Whether they were put away in a persistent level, and are back.
---@field joining boolean Whether their person is yet to be made.

---@class tw.Boarding
---@field person integer
---@field boat integer
---@field seat integer From 0.

---@class tw.Hooks: tw.WorldHooks
---@field start? fun(e: tw.Event) # Before the first tick of a new match.
---@field resume? fun(e: tw.ResumeEvent) # Before the first tick of a resumed one.
---@field join? fun(e: tw.PlayerEvent) # A player has come.
---@field rejoin? fun(e: tw.PlayerEvent) # They have come back within the grace period.
---@field drop? fun(e: tw.PlayerEvent) # Their connection has gone.
---@field leave? fun(e: tw.PlayerEvent) # They have gone, and their person goes next.
---@field spawned? fun(e: tw.PlayerEvent) # After `join`, and each new start.
---@field use? fun(e: tw.PlayerEvent) # They pressed it.
---@field jump? fun(e: tw.PlayerEvent) # They pressed it.
---@field button? fun(e: tw.ButtonEvent) # One of the game's own went down.
---@field message? fun(e: tw.MessageEvent) # They sent one.
---@field refuse? fun(e: tw.ClientEvent) # A client was not let in.
---@field desync? fun(e: tw.ClientEvent) # A client computed other bits.
---@field watch? fun(e: tw.ClientEvent) # A spectator has come.
---@field unwatch? fun(e: tw.ClientEvent) # A spectator has gone.
---@field enter? fun(e: tw.TriggerEvent) # A boat or a person came into a trigger.
---@field exit? fun(e: tw.TriggerEvent) # Or left one.
---@field hit? fun(e: tw.HitEvent) # A projectile's flight ended.
---@field remove? fun(e: tw.RemoveEvent) # The server is about to remove a boat.
---@field level_failed? fun(e: tw.FailureEvent) # That of `game.change_level` did not load.
---@field arrive? fun(e: tw.VoyageEvent) # A helmed boat has reached its goal, or a place of its patrol.
---@field stuck? fun(e: tw.VoyageEvent) # It makes no progress, and goes on trying.
---@field give_up? fun(e: tw.VoyageEvent) # It has lost its goal.
---@field event? fun(e: tw.Event|table) # Any event of the match, after its own hook.
---@field tick? fun() # After a tick's events, and before its step.
---@field spawn? fun(player: tw.Player, spawn: tw.Spawn): boolean? # It may change `spawn`. False refuses.
---@field board? fun(e: tw.Boarding): boolean? # False forbids the seat.
---@field save? fun() # Just before `state` is saved.
---@field reload? fun(e: tw.Event) # The script has been loaded again.
---@field admin? fun(e: tw.AdminEvent): any # An operator's message. What it returns is the reply.
---@field reply? fun(e: tw.ReplyEvent) # A call to the backend has ended.

---@type tw.Hooks
on = {}

---What a resume and a reload keep: numbers, text, booleans, and tables of those.
---@type table<any, any>
state = {}
