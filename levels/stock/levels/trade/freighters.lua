-- Ships that the server helms round their routes. Each lands its cargo at the next port, and takes
-- on what that one makes. No player puts them away, so their cargo is kept in the store.

local books = require "trade.books"
local fleet = require "trade.fleet"
local market = require "trade.market"

local LINES = game.properties().freighters
local CLASS = "freighter"
local SEA_ROOM = 20 -- The metres that must be clear round one as it is launched.

local freighters = {}

state.freighters = {} -- Each one's boat, by name.

local function holder(line)
    return "freighter." .. line.name
end

local function launch(line)
    local places = {}
    for i, name in ipairs(line.route) do
        places[i] = market.PORTS[name].center
    end
    local boat = command.spawn { name = line.name, class = CLASS, at = line.at }
    state.freighters[line.name] = boat
    books.weigh(boat, holder(line))
    game.set_boat_goal(boat, { places = places, range = market.PORTS[line.route[1]].radius })
end

-- Launches each that is not at sea, and gives up one that can sail no more.
function freighters.tend()
    for _, line in ipairs(LINES) do
        local id = state.freighters[line.name]
        if id and not (game.boat(id) and game.voyage(id)) then
            books.empty(holder(line), books.SEABED)
            state.freighters[line.name] = nil
            if game.boat(id) then
                command.remove { boat = id }
            end
        elseif not id and #game.overlap(line.at[1], line.at[2], SEA_ROOM) == 0 then
            launch(line)
        end
    end
end

function freighters.call_at_port(e)
    for _, line in ipairs(LINES) do
        if state.freighters[line.name] == e.boat then
            local port = market.PORTS[line.route[e.place]]
            local quay, good = market.holder(port), port.properties.makes
            books.empty(holder(line), quay)
            books.move(quay, holder(line), good, math.min(fleet.hold(CLASS), books.count(quay, good)))
            books.weigh(e.boat, holder(line))
        end
    end
end

return freighters
