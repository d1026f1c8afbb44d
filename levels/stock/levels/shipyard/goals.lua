-- What each captain should do next. Bots obey it, and the page points the way and aims by it.

local fleet = require "shipyard.fleet"
local guns = require "shipyard.guns"
local shipwright = require "shipyard.shipwright"
local waters = require "shipyard.waters"
local yard = require "shipyard.yard"

local goals = {}

local function has_work(captain, boat)
    local survey = yard.survey(captain, boat)
    return survey.drive == yard.DRIVES[1] or not captain.by_hand and shipwright.next_step(survey)
end

local function attack(boat, at_sea, button)
    local enemy, distance = waters.nearest(boat, at_sea, function(other)
        return other.x, other.z
    end)
    return distance <= guns.RANGE and {
        type = "attack",
        boat = enemy.id,
        at = enemy.position,
        range = guns.RANGE,
        button = button,
        shot_speed = guns.SHOT_SPEED,
    }
end

local function goal_of(captain, boat, at_sea, button)
    local home, is_home = waters.nearest_yard(boat), waters.is_in_yard(boat)
    if is_home and has_work(captain, boat) then
        return { type = "stop", at = home.center, range = home.radius, button = button }
    end
    return not is_home and attack(boat, at_sea, button) or { at = (captain.rounded and home or waters.BUOY).center }
end

function goals.set_all(button)
    local boats, at_sea = {}, {}
    for person, captain in pairs(state.captains) do
        local boat = fleet.boat_of(captain)
        boats[person] = boat
        if boat and not waters.is_in_yard(boat) then
            at_sea[#at_sea + 1] = boat
        end
    end
    for person, captain in pairs(state.captains) do
        game.set_goal(person, boats[person] and goal_of(captain, boats[person], at_sea, button))
    end
end

return goals
