-- The table `game`. Lengths are in metres, times in seconds and angles in degrees. x is east, y up and z south.

---@alias tw.Thing integer|string An id, or a name.
---@alias tw.Vector number[] { x, y, z }
---@alias tw.Place number[] { x, z }, or { x, y, z }.
---@alias tw.Surface "ground"|"solid"|"boat"|"water"

---@class tw.Body
---@field id integer
---@field name? string
---@field x number
---@field y number
---@field z number
---@field position tw.Vector
---@field velocity tw.Vector
---@field heading number A compass bearing.

---@class tw.Compartment
---@field aft number The z of its after end, in the hull's frame.
---@field fore number
---@field volume number In cubic metres.
---@field flood number From 0 to 1.

---@class tw.Hole
---@field point tw.Vector In the hull's frame.
---@field area number In square metres.
---@field compartment integer Its place in the boat's `compartments`.

---@class tw.Boat: tw.Body
---@field class string
---@field length number
---@field beam number
---@field pitch number Positive bow up.
---@field roll number Positive starboard down.
---@field speed number
---@field throttle number From -1 to 1.
---@field rudder number From -1 to 1, positive to starboard.
---@field boost number What is left of it, from 0 to 1.
---@field health number From 0 to 1.
---@field fire number From 0 to 1.
---@field flood number From 0 to 1.
---@field cargo number In kg.
---@field cargo_at tw.Vector In the hull's frame.
---@field compartments tw.Compartment[] From the bow.
---@field holes tw.Hole[]
---@field owner? string The account whose it is.
---@field helmsman? integer The person at the helm.
---@field crew integer[] The people in its seats.
---@field afloat boolean
---@field aground boolean
---@field ashore boolean
---@field planing boolean
---@field moored boolean
---@field capsized boolean
---@field boosting boolean
---@field wrecked boolean
---@field sunk boolean
---@field driven boolean
---@field still boolean

---@class tw.Person: tw.Body
---@field stance "standing"|"swimming"|"falling"|"seated"|"on_deck"
---@field boat? integer That they are aboard.
---@field seat? integer From 0.

---@class tw.Aim
---@field aim tw.Vector A unit vector.
---@field aim_heading number
---@field aim_pitch number Positive upward.

---@class tw.Player: tw.Aim
---@field person integer
---@field boat? integer That they are aboard.
---@field name string
---@field account string
---@field join_data? string From their token, or else from their client.
---@field connected boolean False during a grace period.
---@field bot boolean One of the server's own, from `serve --bots`.
---@field buttons integer A mask of the game's buttons that are held.

---@class tw.Rope
---@field id integer
---@field name? string
---@field boat integer
---@field other? integer
---@field length number
---@field tension number

---@class tw.Trigger
---@field index integer From 0.
---@field name? string
---@field center number[] { x, z }
---@field heading number
---@field radius number 0 unless it is a disc.
---@field properties table<string, any>

---@class tw.Probe
---@field ground number Its height.
---@field depth number
---@field wind number[] East and south.
---@field solid? integer Its index.
---@field water? integer Its id. The rest are nil without it.
---@field surface? number At rest.
---@field height? number With the waves.
---@field current? number[] East and south.
---@field lava? boolean

---@class tw.Ray
---@field from tw.Vector
---@field to tw.Vector
---@field boat? tw.Thing It goes through this one.
---@field passes? tw.Surface[] And through these.

---@class tw.RayHit
---@field hit tw.Surface
---@field boat? integer
---@field solid? integer
---@field water? integer
---@field point tw.Vector
---@field normal tw.Vector
---@field distance number

---@class tw.Shot
---@field from tw.Vector
---@field velocity tw.Vector
---@field person? tw.Thing Who gets the credit.
---@field boat? tw.Thing It passes through this one.
---@field damage? number To a boat that it hits, from 0 to 1.
---@field gravity? number 9.81 by default.
---@field seconds? number The longest that it flies: 10 by default, and at most 60.
---@field kind? integer For clients to draw it by.
---@field passes? tw.Surface[] What does not stop it.

---@class tw.Goal
---@field type? "none"|"pass"|"stop"|"ram"|"attack" "pass" by default.
---@field at? tw.Place
---@field boat? tw.Thing
---@field range? number
---@field button? integer A bot presses it again and again within the range.
---@field shot_speed? number It then aims for a projectile of this speed.

---@alias tw.BoatGoalType "none"|"pass"|"stop"|"ram"|"attack"|"follow"|"patrol"

---@class tw.BoatGoal
---@field type? tw.BoatGoalType "patrol" with `places`, and otherwise "pass".
---@field at? tw.Place
---@field boat? tw.Thing Another, with which the goal moves.
---@field places? tw.Place[] From 2 to 256, for a patrol.
---@field range? number How near is there.
---@field speed? number The most that it makes.

---@class tw.Voyage
---@field type tw.BoatGoalType
---@field boat? integer
---@field place? integer The next of a patrol, from 1.
---@field distance number Yet to go.
---@field stuck boolean

---@class tw.Game
---@field level string A stock level's name, or its file's without the folder.
---@field round integer Of this level, from 1.
---@field tick_rate integer Ticks in a second.
---@field size number[] The level's extent, east and south.
---@field triggers tw.Trigger[]
game = {}

-- Queries

---@return integer
---@nodiscard
function game.tick() end

---The match's clock.
---@return number seconds
---@nodiscard
function game.time() end

---@return integer[] ids In rising order.
---@nodiscard
function game.boats() end

---@return integer[] ids In rising order.
---@nodiscard
function game.people() end

---@return integer[] ids In rising order.
---@nodiscard
function game.ropes() end

---@return integer[] ids Of their persons, in rising order.
---@nodiscard
function game.players() end

---@param boat? tw.Thing
---@return tw.Boat?
---@nodiscard
function game.boat(boat) end

---@param person? tw.Thing
---@return tw.Person?
---@nodiscard
function game.person(person) end

---@param person? tw.Thing
---@return tw.Player?
---@nodiscard
function game.player(person) end

---@param rope? tw.Thing
---@return tw.Rope?
---@nodiscard
function game.rope(rope) end

---The ground, water and wind at a place.
---@param x number
---@param z number
---@return tw.Probe
---@nodiscard
function game.probe(x, z) end

---What a ray first enters.
---@param ray tw.Ray
---@return tw.RayHit?
---@nodiscard
function game.cast(ray) end

---The boats whose hulls reach into a circle, and the people in it.
---@param x number
---@param z number
---@param radius number
---@return integer[] boats
---@return integer[] people
---@nodiscard
function game.overlap(x, z, radius) end

---@param trigger tw.Trigger|string
---@return integer[] boats
---@return integer[] people
---@nodiscard
function game.inside(trigger) end

---The level's own properties, or those of an item of one of its lists.
---@param list? "level"|"classes"|"boats"|"spawns"|"triggers"|"solids"|"water"|"berths"|"shelters"
---@param item? string|integer Its name; its id for boats and water; or else its index from 0.
---@return table<string, any>
---@nodiscard
function game.properties(list, item) end

---@param kind "boat"|"person"
---@param id tw.Thing
---@param index integer From 0 to 7.
---@return integer
---@nodiscard
function game.value(kind, id, index) end

---@param value any
---@return string json
---@nodiscard
function game.encode(value) end

---@param json? string
---@return any value Nil for bad text.
---@return string? reason
---@nodiscard
function game.decode(json) end

-- Actions

---Sends up to 500 bytes reliably. A table goes as JSON.
---@param person tw.Thing
---@param message string|table
---@return boolean sent False if they are away, or beyond 120 a second.
function game.send(person, message) end

---@param message string|table
---@return boolean sent
function game.broadcast(message) end

---Keeps one of eight 32-bit integers, which clients are told.
---@param kind "boat"|"person"
---@param id tw.Thing
---@param index integer From 0 to 7.
---@param value integer
---@param private? boolean Told only to that person, or to those aboard.
function game.set_value(kind, id, index, value, private) end

---Starts a projectile.
---@param shot tw.Shot
---@return integer id
function game.launch(shot) end

---Sets what bots obey, and a game may show as a marker.
---@param person tw.Thing
---@param goal? tw.Goal Nil takes it away.
function game.set_goal(person, goal) end

---Gives a player a new start.
---@param person tw.Thing
---@param seconds? number
function game.respawn(person, seconds) end

---@param person tw.Thing|"spectators"
---@param boat tw.Thing
---@param sight "usual"|"hidden"|"pinned"
function game.set_sight(person, boat, sight) end

---Sends a player away at the end of the tick.
---@param person tw.Thing
---@param reason? string What they are shown.
function game.kick(person, reason) end

---Posts JSON to the backend. `on.reply` hears what comes of it.
---@param path string Beneath the URL of `--backend`.
---@param body? any
---@return integer call
function game.call(path, body) end

---@param boat tw.Thing
---@param account? string Nil makes it nobody's.
function game.set_owner(boat, account) end

---Loads a level off the tick, and then takes everyone into a match of it.
---@param level string A stock level's name, or a file.
function game.change_level(level) end

---Ends the match after this tick.
---@param result? any
function game.finish(result) end

---In `on.resume`, takes back the finish of a match that had ended.
function game.play_on() end

-- Boats that the server helms

---@param boat tw.Thing
---@param goal? tw.BoatGoal Nil gives the helm back.
function game.set_boat_goal(boat, goal) end

---@param boat? tw.Thing
---@return tw.Voyage?
---@nodiscard
function game.voyage(boat) end

---Waypoints through water that is deep and wide enough for a class.
---@param from tw.Place
---@param to tw.Place
---@param class string
---@return number[][]? points Each { x, z }.
---@return "no_route"|"too_long"|nil reason
---@nodiscard
function game.route(from, to, class) end

-- The store

---Keeps a copy of any value that `state` could hold, beyond the match.
---@param key string
---@param value any Nil removes the key.
function game.store(key, value) end

---@param key string
---@return any copy
---@nodiscard
function game.load(key) end

---A page of the store's keys, in order.
---@param prefix? string
---@param after? string The last key of the page before.
---@param limit? integer 100 by default, and at most 1,000.
---@return string[]
---@nodiscard
function game.keys(prefix, after, limit) end

---@return integer seconds Since 1970. In `rehearse` they are simulated.
---@nodiscard
function game.now() end
