-- What can be built, what it costs, and the orders that build it. Timber is never used up: it is the
-- most that a captain's boat may cost, so whatever is taken off can be put on elsewhere.
--
-- Each function that changes something gives nothing, or else the reason why it would not.

local fleet = require "shipyard.fleet"
local waters = require "shipyard.waters"

local TIMBER = 0 -- A person's value.
local LEVEL = game.properties()

local yard = { BLOCKS = LEVEL.blocks, DRIVES = fleet.DRIVES, LOW = LEVEL.low, HIGH = LEVEL.high }

local KIND_BY_WEIGHT = {}
for _, kind in ipairs(yard.BLOCKS) do
    KIND_BY_WEIGHT[kind.weight] = kind
end

-- Timber

function yard.timber(captain)
    return game.value("person", captain.person, TIMBER)
end

function yard.earn(captain, amount)
    game.set_value("person", captain.person, TIMBER, yard.timber(captain) + amount)
end

-- Gives a boat's `drive`, its `cost`, the timber that is `spare`, and `at(x, y, z)`: the kind of
-- block in a cell, or nil.
function yard.survey(captain, boat)
    local survey, kinds = { drive = fleet.drive_of(boat) }, {}
    local function key(x, y, z)
        return ("%d %d %d"):format(x, y, z)
    end
    function survey.at(x, y, z)
        return kinds[key(x, y, z)]
    end
    survey.cost = survey.drive.cost
    for _, block in ipairs(game.blocks(boat.id)) do
        local kind = KIND_BY_WEIGHT[block[4]] or yard.BLOCKS[1] -- An operator may build with others.
        kinds[key(table.unpack(block))] = kind
        survey.cost = survey.cost + kind.cost
    end
    survey.spare = yard.timber(captain) - survey.cost
    return survey
end

-- Whether a block there would share a face with another.
function yard.is_joined(survey, x, y, z)
    local at = survey.at
    return at(x - 1, y, z) or at(x + 1, y, z) or at(x, y - 1, z) or at(x, y + 1, z) or at(x, y, z - 1)
        or at(x, y, z + 1)
end

-- Building

-- The server has limits of its own, such as on the edits of a second.
local function build(captain, survey, extra_cost, edit)
    if extra_cost > math.max(survey.spare, 0) then
        return ("That needs %d more timber."):format(extra_cost - survey.spare)
    end
    edit.boat = captain.boat
    local built, reason = pcall(command.build, edit)
    if not built then
        return "That cannot be built: " .. reason
    end
    fleet.keep_design(captain)
end

-- A kind of nil empties the cell.
function yard.set_block(captain, survey, x, y, z, kind)
    local old = survey.at(x, y, z)
    if not kind then
        return build(captain, survey, 0, { remove = { { x, y, z } } })
    end
    return build(captain, survey, kind.cost - (old and old.cost or 0), { add = { { x, y, z, kind.weight } } })
end

function yard.set_drive(captain, survey, drive)
    return build(captain, survey, drive.cost - survey.drive.cost, { class = drive.class })
end

-- Orders. Each takes the captain, the survey of their boat, and up to two whole numbers.

local ORDERS = {}

local function is_within(axis, cell)
    return cell and cell >= yard.LOW[axis] and cell <= yard.HIGH[axis]
end

function ORDERS.layer(captain, _, y)
    captain.layer = is_within(2, y) and y or captain.layer
end

function ORDERS.block(captain, _, index)
    captain.block = yard.BLOCKS[index] and index or captain.block
end

-- A cell that has the captain's kind of block loses it, and any other gets one.
function ORDERS.cell(captain, survey, x, z)
    if not (is_within(1, x) and is_within(3, z)) then
        return "That is beyond the slipway."
    end
    local y, kind = captain.layer, yard.BLOCKS[captain.block]
    return yard.set_block(captain, survey, x, y, z, survey.at(x, y, z) ~= kind and kind or nil)
end

function ORDERS.drive(captain, survey, index)
    if not yard.DRIVES[index] then
        return "There is no such drive."
    end
    return yard.set_drive(captain, survey, yard.DRIVES[index])
end

function ORDERS.relaunch(captain)
    return fleet.relaunch(captain)
end

function ORDERS.scrap(captain)
    fleet.forget_design(captain)
    return fleet.relaunch(captain)
end

local function whole(word)
    return math.tointeger(tonumber(word))
end

function yard.obey(captain, verb, rest)
    local boat = fleet.boat_of(captain)
    if not boat then
        return "You have no boat."
    elseif verb == "scuttle" then
        command.damage { boat = boat.id }
    elseif not ORDERS[verb] then
        return "There is no such order."
    elseif not waters.is_in_yard(boat) then
        return "That can be done only in a yard."
    else
        local first, second = rest:match "^%s*(%S*)%s*(%S*)"
        captain.by_hand = true
        return ORDERS[verb](captain, yard.survey(captain, boat), whole(first), whole(second))
    end
end

return yard
