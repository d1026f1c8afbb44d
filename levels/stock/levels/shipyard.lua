-- Build a raft in a yard, give it a drive, and earn timber for a better one: round the buoy and come
-- home, or sink somebody. Out at sea a shot knocks a block away, and may cut a hull in two.

local fleet = require "shipyard.fleet"
local goals = require "shipyard.goals"
local guns = require "shipyard.guns"
local screen = require "shipyard.screen"
local shipwright = require "shipyard.shipwright"
local waters = require "shipyard.waters"
local yard = require "shipyard.yard"

local ACT = 0 -- The button.
local SINKINGS = 1 -- A person's value.
local NEW_BOAT_SECONDS = 4
local CHAT_BYTES = 400 -- Which leaves room in a message for a name.
local TIMBER = game.properties().timber

-- A captain has a `person`, a `name`, an `account` and a `boat`; the `layer` and the kind of `block`
-- that they are working with, and whether they have ever worked `by_hand`; whether they have
-- `rounded` the buoy; and the time at which their gun is `loaded`.
state.captains = {} -- By person.

local function tell_refusal(captain, reason)
    if reason then
        game.send(captain.person, reason)
    end
end

local function draw(e)
    local captain = state.captains[e.person] or fleet.captain_of(e.boat)
    if captain then
        screen.draw(captain, ACT)
    end
end

-- Players

function on.spawn(player, spawn)
    spawn.boat = fleet.find(player.account)
    spawn.class = not spawn.boat and yard.DRIVES[1].class or nil
end

function on.join(e)
    local account = game.player(e.person).account
    local captain = { person = e.person, name = e.name, account = account, layer = 0, block = 1, loaded = 0 }
    state.captains[e.person] = captain
    yard.earn(captain, math.max(TIMBER.first - yard.timber(captain), 0))
    game.send(e.person, "Build your raft and give her a drive. Then round the buoy, or fight, to earn more timber.")
end

function on.spawned(e)
    local captain = state.captains[e.person]
    captain.boat = e.boat or captain.boat
    if e.boat and fleet.has_design(captain) and not game.hull(e.boat).built then
        tell_refusal(captain, fleet.relaunch(captain))
    end
    draw(e)
end

function on.leave(e)
    state.captains[e.person] = nil
end

function on.board(e)
    return e.boat == state.captains[e.person].boat
end

on.rejoin, on.boarded, on.left, on.exit = draw, draw, draw, draw

function on.button(e)
    local captain = state.captains[e.person]
    local boat = e.button == ACT and fleet.boat_of(captain)
    if not boat then
        return
    elseif boat.id ~= e.boat then
        game.respawn(e.person, 0) -- `on.spawn` finds them their boat.
    elseif waters.is_in_yard(boat) then
        tell_refusal(captain, shipwright.work(captain, boat))
        draw(e)
    else
        guns.fire(captain, boat, e.aim)
    end
end

-- The panel's buttons send orders such as "/cell 1 -2". All else is chat.
function on.message(e)
    local verb, rest = e.text:match "^/(%a*)(.*)"
    if verb then
        local captain = state.captains[e.person]
        tell_refusal(captain, yard.obey(captain, verb, rest))
        draw(e)
    elseif #e.text <= CHAT_BYTES then
        game.broadcast(e.name .. ": " .. e.text)
    end
end

-- Sailing

local function come_home(captain, boat)
    if captain.rounded then
        captain.rounded = nil
        yard.earn(captain, TIMBER.voyage)
        game.broadcast(("%s is home from the buoy, and earns %d timber"):format(captain.name, TIMBER.voyage))
    end
    if boat.health < 1 then
        game.send(captain.person, fleet.relaunch(captain) or "The yard has made her as good as new.")
    end
end

function on.enter(e)
    local captain = fleet.captain_of(e.boat)
    local boat = captain and fleet.boat_of(captain)
    if not boat then
        return
    elseif e.trigger.properties.yard then
        come_home(captain, boat)
    else
        captain.rounded = true
    end
    screen.draw(captain, ACT)
end

-- Fighting

function on.hit(e)
    local boat = game.boat(e.boat)
    if boat and not waters.is_in_yard(boat) then
        guns.strike(boat, e.point, e.by)
        draw(e)
    end
end

-- Whoever was on the part that is cut off jumps back to the helm.
function on.split(e)
    local captain = fleet.captain_of(e.boat)
    fleet.cast_adrift(e.other)
    if captain and game.player(captain.person).boat == e.other then
        game.respawn(captain.person, 0)
    end
end

function on.wrecked(e)
    local victim, victor = fleet.captain_of(e.boat), state.captains[e.by]
    fleet.cast_adrift(e.boat)
    if not victim then
        return
    end
    victim.rounded = nil
    game.respawn(victim.person, NEW_BOAT_SECONDS)
    if victor and victor ~= victim then
        yard.earn(victor, TIMBER.sinking)
        game.set_value("person", e.by, SINKINGS, game.value("person", e.by, SINKINGS) + 1)
        game.broadcast(("%s sank %s, and earns %d timber"):format(victor.name, victim.name, TIMBER.sinking))
        screen.draw(victor, ACT)
    end
    draw(e)
end

-- Time

on.start, on.resume, on.reload = screen.draw_chart, screen.draw_chart, screen.draw_chart

function on.tick()
    if game.tick() % game.tick_rate == 0 then
        goals.set_all(ACT)
        fleet.clear_flotsam()
    end
end
