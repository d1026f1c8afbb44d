-- The table `test`, which only a file of `rehearse --test` has.

---@class tw.Joining
---@field name string
---@field account? string The name by default.
---@field data? string Their join data.
---@field bot? boolean Whether a bot steers.

---@class tw.Controls
---@field throttle? number From -1 to 1.
---@field rudder? number From -1 to 1, positive to starboard.
---@field direction? number[] East and south, in place of those two.
---@field boost? boolean
---@field bail? boolean
---@field buttons? integer[] The game's own, from 0 to 15.
---@field aim_heading? number
---@field aim_pitch? number

---@class tw.Call
---@field path string
---@field body any

---@class tw.TestPlayer
---@field name string
---@field account string
---@field person integer Nil while they are not in the match.
---@field boat integer Nil while they are aboard none.
---@field connected boolean
---@field reason? string Why the server sent them away.
---@field goal? tw.Goal As their client has been told it.
local player = {}

---Moves their boat and stops it; or moves them, if they are aboard none.
---@param where { at: tw.Place, heading: number? }
function player:place(where) end

---Sets all that they hold from now on.
---@param controls tw.Controls
function player:hold(controls) end

---@param button "use"|"jump"|integer
function player:press(button) end

---@param message string|table
function player:send(message) end

---What they have been sent since this was last called.
---@return string[]
function player:messages() end

---The widget of that id on their screen, or on everyone's.
---@param id string
---@return tw.Widget?
function player:shown(id) end

function player:leave() end

---They lose their connection, and keep their place for the grace period.
function player:drop() end

---@return tw.TestPlayer player Nil if they are refused.
---@return string? reason
function player:rejoin() end

test = {}

---Runs at once, on a new server.
---@param name string
---@param body fun()
function test.case(name, body) end

---@param who string|tw.Joining A name, or more.
---@return tw.TestPlayer player Nil if they are refused.
---@return string? reason
function test.join(who) end

---@param seconds? number One tick by default.
function test.advance(seconds) end

---Ticks until the condition gives a true value, and gives that.
---@param condition fun(): any
---@param seconds? number After which it fails; 60 by default.
---@return any
function test.await(condition, seconds) end

---Stops the server and resumes it. Those who were connected come back.
---@param seconds? integer By which `game.now()` leaps.
function test.restart(seconds) end

function test.reload() end

---@param message any For `on.admin`.
---@return any reply
function test.admin(message) end

---@return any result Nil while the match goes on.
function test.result() end

---@return table<any, any> copy Of the rules' `state`.
function test.state() end

---Runs an expression or statements inside the rules.
---@param code string
---@return any copy Of its value.
function test.eval(code) end

---Answers each `game.call`. If the handler gives nothing, the call times out.
---@param handler? fun(path: string, body: any): ... # It gives a body and a status.
function test.backend(handler) end

---The calls that the rules have made since this was last called.
---@return tw.Call[]
function test.calls() end

---@param actual any
---@param expected any Tables are compared at every key.
---@param label? string
function test.equal(actual, expected, label) end

---@param actual number
---@param expected number
---@param margin number
function test.near(actual, expected, margin) end

---@param text string|string[]
---@param part string
---@return string text The one that holds it.
function test.contains(text, part) end
