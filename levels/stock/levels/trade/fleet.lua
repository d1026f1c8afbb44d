-- The players' boats. Ids change when a boat is put away, so a boat is found by its owner.

local books = require "trade.books"

local fleet = {}

-- One that has come with them from another level may have no hold.
local function is_theirs(boat, player)
    return boat and boat.owner == player.account and boat.health > 0 and fleet.hold(boat.class)
end

-- Or nil, if it has been wrecked. It is most `likely` the one that they are aboard.
function fleet.boat_of(player, likely)
    local boat = game.boat(likely or player.boat)
    if is_theirs(boat, player) then
        return boat
    end
    for _, id in ipairs(game.boats()) do
        boat = game.boat(id)
        if is_theirs(boat, player) then
            return boat
        end
    end
end

function fleet.hold(class)
    return game.properties("classes", class).hold
end

-- The class that it can be changed for, and the price; or nil.
function fleet.better(boat)
    local class = game.properties("classes", boat.class).better
    return class, class and game.properties("classes", class).price
end

-- The new boat comes first, so that nothing has changed if there is no room for it.
function fleet.replace(player, old, class)
    local new = command.spawn { class = class, at = { old.x, old.z }, heading = old.heading }
    game.set_owner(new, player.account)
    books.empty(old.id, new)
    command.remove { boat = old.id }
    command.seat { person = player.person, boat = new }
end

return fleet
