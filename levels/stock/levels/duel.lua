-- Each against all. Button 0 fires a cannon along the player's aim. A holed boat leaks, and its crew
-- can bail. The first to wreck enough boats, by shot or by ram, wins.

local TO_WIN = game.properties().sinkings
local GUN = game.properties("classes", "gunboat")
local FIRE = 0 -- The button.
local SINKINGS, LOSSES = 0, 1 -- A person's values.
local SALVAGE_SECONDS = 20 -- How long a wreck lies on the bed.
local CHAT_BYTES = 400 -- Which leaves room in a message for a name.

-- A captain has a `name`, a `boat`, and the time at which their gun is `loaded`.
state.captains = {} -- By person.
state.wrecks = {} -- When each is cleared away, by boat.

local function add(person, index)
    local total = game.value("person", person, index) + 1
    game.set_value("person", person, index, total)
    return total
end

local function sound_boat_of(person)
    local boat = game.boat(state.captains[person].boat)
    return boat and not boat.wrecked and boat or nil
end

-- The server's own bots hold their fire until somebody comes.
local function greet(person)
    state.began = state.began or not game.player(person).bot
end

function on.watch()
    state.began = true
end

function on.join(e)
    state.captains[e.person] = { name = e.name, boat = e.boat, loaded = 0 }
    greet(e.person)
    game.send(e.person, ("The first to sink %d boats wins."):format(TO_WIN))
end

function on.rejoin(e)
    state.captains[e.person].name = e.name
    greet(e.person)
end

function on.message(e)
    if #e.text <= CHAT_BYTES then
        game.broadcast(e.name .. ": " .. e.text)
    end
end

function on.leave(e)
    state.captains[e.person] = nil
end

function on.spawned(e)
    state.captains[e.person].boat = e.boat
end

function on.board(e)
    return e.boat == state.captains[e.person].boat
end

function on.button(e)
    local captain, boat = state.captains[e.person], game.boat(e.boat)
    if e.button ~= FIRE or not boat or boat.wrecked or game.time() < captain.loaded then
        return
    end
    captain.loaded = game.time() + GUN.reload
    game.launch {
        person = e.person,
        boat = boat.id,
        from = { boat.x, boat.y + 1, boat.z },
        velocity = { e.aim[1] * GUN.shot_speed, e.aim[2] * GUN.shot_speed, e.aim[3] * GUN.shot_speed },
        damage = GUN.damage,
    }
end

local function finish(winner)
    local scores = {}
    for _, person in ipairs(game.players()) do
        scores[#scores + 1] = {
            name = game.player(person).name,
            sinkings = game.value("person", person, SINKINGS),
            losses = game.value("person", person, LOSSES),
        }
    end
    table.sort(scores, function(a, b)
        return a.sinkings > b.sinkings or (a.sinkings == b.sinkings and a.losses < b.losses)
    end)
    game.broadcast(winner.name .. " wins")
    game.finish { winner = winner.name, reason = ("The first to sink %d boats."):format(TO_WIN), scores = scores }
end

local function captain_of(boat)
    for person, captain in pairs(state.captains) do
        if captain.boat == boat then
            return person, captain
        end
    end
end

function on.wrecked(e)
    local loser, victim = captain_of(e.boat)
    local victor = state.captains[e.by]
    state.wrecks[e.boat] = game.time() + SALVAGE_SECONDS
    if not victim or state.won then
        return
    end
    add(loser, LOSSES)
    game.broadcast(victor and ("%s sank %s"):format(victor.name, victim.name) or victim.name .. " was wrecked")
    if victor and add(e.by, SINKINGS) == TO_WIN then
        state.won = e.by
    end
end

-- Everyone is pointed at their nearest enemy.
local function choose_targets()
    local boats = {}
    for person in pairs(state.captains) do
        boats[person] = sound_boat_of(person)
    end
    for person, own in pairs(boats) do
        local nearest, least = nil, math.huge
        for _, other in pairs(boats) do
            local square = (other.x - own.x) ^ 2 + (other.z - own.z) ^ 2
            if other ~= own and square < least then
                nearest, least = other, square
            end
        end
        game.set_goal(person, nearest and {
            type = "attack",
            boat = nearest.id,
            at = nearest.position,
            range = GUN.range,
            button = FIRE,
            shot_speed = GUN.shot_speed,
        })
    end
end

-- A bot with no goal would wander off.
local function heave_to()
    for person in pairs(state.captains) do
        local boat = sound_boat_of(person)
        game.set_goal(person, boat and { type = "stop", at = boat.position, range = GUN.range })
    end
end

local function clear_wrecks()
    for boat, due in pairs(state.wrecks) do
        if game.time() >= due then
            state.wrecks[boat] = nil
            if game.boat(boat) then
                command.remove { boat = boat }
            end
        end
    end
end

local function show_scores()
    local leader, most = nil, 0
    for person, captain in pairs(state.captains) do
        local sunk = game.value("person", person, SINKINGS)
        local text = ("%d of %d"):format(sunk, TO_WIN)
        game.show(person, "sunk", { type = "gauge", label = "Sunk", value = sunk, max = TO_WIN, text = text })
        if sunk > most then
            leader, most = captain, sunk
        end
    end
    local lead = leader and ("%s leads, with %d"):format(leader.name, most)
    game.show("everyone", "lead", lead and { type = "text", text = lead })
    game.show("everyone", "gun", { type = "prompt", label = "Fire", button = FIRE, aimed = true })
end

function on.tick()
    if state.captains[state.won] then
        finish(state.captains[state.won])
    elseif game.tick() % game.tick_rate == 0 then
        state.won = nil
        if state.began then
            choose_targets()
        else
            heave_to()
        end
        clear_wrecks()
        show_scores()
    end
end
