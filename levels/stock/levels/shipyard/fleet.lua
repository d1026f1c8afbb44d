-- The captains' boats, and the designs from which they are built again.

local FLOTSAM_SECONDS = 20
local DRIVES = game.properties().drives

local fleet = { DRIVES = DRIVES }

state.flotsam = {} -- When each wreck or loose part is cleared away, by boat.

-- Or nil, for a boat that has come with its owner from another game.
function fleet.drive_of(boat)
    for _, drive in ipairs(DRIVES) do
        if drive.class == boat.class then
            return drive
        end
    end
end

local function is_sound(boat)
    return boat and boat.health > 0 and fleet.drive_of(boat)
end

-- Ids change when a boat is put away, so a player who comes back finds theirs by its owner.
function fleet.find(account)
    for _, id in ipairs(game.boats()) do
        local boat = game.boat(id)
        if boat.owner == account and is_sound(boat) then
            return id
        end
    end
end

-- Or nil, if it has been wrecked.
function fleet.boat_of(captain)
    local boat = game.boat(captain.boat)
    return is_sound(boat) and boat or nil
end

function fleet.captain_of(id)
    for _, captain in pairs(state.captains) do
        if id and captain.boat == id then
            return captain
        end
    end
end

-- Designs

local function key_of(captain)
    return "design/" .. captain.account
end

-- One that cannot float is not kept, or its captain would sink at every start.
function fleet.keep_design(captain)
    if game.hull(captain.boat).reserve > 0 then
        game.store(key_of(captain), game.blueprint(captain.boat))
    end
end

function fleet.has_design(captain)
    return game.load(key_of(captain)) ~= nil
end

function fleet.forget_design(captain)
    game.store(key_of(captain), nil)
end

-- Changes the captain's boat for a new one of their design, or gives the reason why not. The new
-- one comes first, so that nothing has changed if there is no room for it.
function fleet.relaunch(captain)
    local old, design = game.boat(captain.boat), game.load(key_of(captain))
    local launched, new = pcall(command.spawn, {
        class = not design and DRIVES[1].class or nil,
        blueprint = design,
        at = { old.x, old.z },
        heading = old.heading,
    })
    if not launched then
        return "She cannot be launched: " .. new
    end
    captain.boat = new
    game.set_owner(new, captain.account)
    command.remove { boat = old.id }
    command.seat { person = captain.person, boat = new }
end

-- Flotsam

-- With an owner, it would be put away and brought back.
function fleet.cast_adrift(id)
    if game.boat(id) then
        game.set_owner(id, nil)
        state.flotsam[id] = game.time() + FLOTSAM_SECONDS
    end
end

function fleet.clear_flotsam()
    for id, due in pairs(state.flotsam) do
        if game.time() >= due then
            state.flotsam[id] = nil
            if game.boat(id) then
                command.remove { boat = id }
            end
        end
    end
end

return fleet
