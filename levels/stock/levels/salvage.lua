-- All together against the sea. Button 0, near the hulk, passes her a line or lets it go. She must
-- be in the level's last trigger before she founders, and the sea rises all the while. The server's own
-- bots wait for somebody to come, and leave them a line.

local ROUTE = game.triggers
local SECONDS = game.properties().minutes * 60
local HULK = game.boat("Hulk") and game.boat("Hulk").id
local LINE = 0 -- The button.
local TOWED = 0 -- A person's value, in metres.
local REACH, LINE_LENGTH = 35, 30 -- Metres.
local SLACK = 2 -- Metres, since the hook is off the tug's middle and below the hulk's bow.
local BREAKING_LOAD = 900000 -- N.
local HOOK = { 0, 0.2, -0.5 } -- Near a tug's middle, so that it can turn under load.
local WANTED_LINES, MOST_LINES = 2, 4
local ASTERN = 70 -- How far behind her the other tugs follow.
local CHAT_BYTES = 400 -- Which leaves room in a message for a name.

state.lines = {} -- The rope of each person who tows.
state.towed = {} -- Metres, by person.
state.leg = 1 -- Of the route.

local function distance(a, b)
    return math.sqrt((a.x - b.x) ^ 2 + (a.z - b.z) ^ 2)
end

-- Forgets those that have broken, or gone with their tugs.
local function count_lines()
    local count = 0
    for person, rope in pairs(state.lines) do
        state.lines[person] = game.rope(rope) and rope or nil
        count = count + (state.lines[person] and 1 or 0)
    end
    return count
end

-- How many lines bots hold, how many people hold, and how many people have none.
local function count_crews()
    local bots, people, idle = 0, 0, 0
    for _, person in ipairs(game.players()) do
        local has_line = state.lines[person] and 1 or 0
        if game.player(person).bot then
            bots = bots + has_line
        else
            people, idle = people + has_line, idle + 1 - has_line
        end
    end
    return bots, people, idle
end

local function wants_line_from(person)
    local bots, people, idle = count_crews()
    if game.player(person).bot then
        return bots + people + math.min(idle, 1) < WANTED_LINES
    end
    return people < WANTED_LINES
end

local function direct(person, hulk)
    if state.lines[person] then
        game.set_goal(person, { at = ROUTE[state.leg].center })
    elseif state.began and wants_line_from(person) then
        game.set_goal(person, { type = "stop", boat = HULK, at = hulk.position, range = REACH - 5, button = LINE })
    else
        local heading = math.rad(hulk.heading)
        local station = { hulk.x - ASTERN * math.sin(heading), hulk.z + ASTERN * math.cos(heading) }
        game.set_goal(person, { type = "stop", at = station, range = ASTERN / 2 })
    end
end

local function finish(saved)
    local crews = {}
    for _, person in ipairs(game.players()) do
        crews[#crews + 1] = { name = game.player(person).name, metres = game.value("person", person, TOWED) }
    end
    table.sort(crews, function(a, b) return a.metres > b.metres end)
    local title = saved and "The hulk is safe in harbour" or "The hulk is lost"
    game.broadcast(title)
    game.finish {
        title = title,
        reason = saved and "She was towed in before she could founder." or "She foundered before she was towed in.",
        saved = saved,
        seconds = math.floor(game.time() - (state.began or 0)),
        crews = crews,
    }
end

local function begin()
    if not state.began then
        state.began = game.time()
        command.waves {
            waves = { { height = 1.6, length = 45, heading = 20 }, { height = 0.4, length = 17, heading = 55 } },
            seconds = SECONDS,
        }
    end
end

function on.join(e)
    state.towed[e.person] = 0
    game.send(e.person, ("Tow the hulk to %s within %g minutes."):format(ROUTE[#ROUTE].name, SECONDS / 60))
    if not game.player(e.person).bot then
        begin()
    end
end

on.watch = begin

function on.message(e)
    if #e.text <= CHAT_BYTES then
        game.broadcast(e.name .. ": " .. e.text)
    end
end

function on.leave(e)
    state.towed[e.person], state.lines[e.person] = nil, nil
end

function on.spawned(e)
    state.lines[e.person] = nil
end

local function cast_off(person)
    command.cut { rope = state.lines[person] }
    state.lines[person] = nil
    game.broadcast(game.player(person).name .. " has cast off")
end

local function relieve_a_bot()
    for person in pairs(state.lines) do
        if game.player(person).bot and count_lines() > WANTED_LINES then
            return cast_off(person)
        end
    end
end

function on.button(e)
    local tug, hulk = game.boat(e.boat), game.boat(HULK)
    if e.button ~= LINE or not tug or tug.id == HULK or tug.wrecked or not hulk then
        return
    end
    local lines = count_lines()
    if state.lines[e.person] then
        -- A second press that follows at once was made before the player saw the line.
        if game.time() > state.passed + 3 then
            cast_off(e.person)
        end
    elseif lines < MOST_LINES and distance(tug, hulk) <= REACH then
        state.lines[e.person] = command.rope {
            boat = tug.id,
            point = HOOK,
            other = HULK,
            length = math.max(LINE_LENGTH, distance(tug, hulk) + hulk.length / 2 + SLACK),
            breaking_load = BREAKING_LOAD,
        }
        state.passed = game.time()
        game.broadcast(e.name .. " has a line on her")
        relieve_a_bot()
    elseif lines < MOST_LINES then
        game.send(e.person, ("Come within %d m of the hulk to pass her a line."):format(REACH))
    else
        game.send(e.person, "She has all the lines that she can take.")
    end
    count_lines()
    direct(e.person, hulk)
end

function on.rope_broke()
    game.broadcast("A line has parted")
end

-- Tugs go on to the next mark as soon as one of them, or the hulk, is at this one.
function on.enter(e)
    local boat = game.boat(e.boat)
    if e.boat == HULK and e.trigger == ROUTE[#ROUTE] then
        state.home = true
    elseif boat and (boat.id == HULK or state.lines[boat.helmsman]) and e.trigger == ROUTE[state.leg] then
        state.leg = math.min(state.leg + 1, #ROUTE)
    end
end

local function credit_towing(hulk)
    for person, rope in pairs(state.lines) do
        if game.rope(rope).tension > 0 then
            state.towed[person] = state.towed[person] + math.abs(hulk.speed)
            game.set_value("person", person, TOWED, math.floor(state.towed[person]))
        end
    end
end

local function show_hulk(hulk)
    local color = hulk.health < 0.25 and "bad" or "good"
    local founders = math.floor(game.time() + hulk.health * SECONDS + 0.5)
    game.show("everyone", "clock", state.began and { type = "clock", label = "Founders in", ends = founders })
    game.show("everyone", "hull", {
        type = "gauge",
        label = "Hulk",
        value = math.ceil(100 * hulk.health),
        max = 100,
        color = color,
    })
    game.show("everyone", "hulk", { type = "marker", label = "Hulk", boat = HULK })
    game.show("everyone", "home", { type = "marker", label = ROUTE[#ROUTE].name, at = ROUTE[#ROUTE].center })
end

local function show_line(person, hulk)
    local rope, tug = game.rope(state.lines[person]), game.boat(game.player(person).boat)
    local in_reach = tug and tug.id ~= HULK and distance(tug, hulk) <= REACH
    local label = rope and "Cast off the line" or in_reach and "Pass the hulk a line" or nil
    local strain = rope and math.ceil(20 * rope.tension / BREAKING_LOAD)
    game.show(person, "key", { type = "prompt", label = label, button = LINE })
    game.show(person, "line", strain and { type = "gauge", label = "Strain", value = strain, max = 20 }
        or { type = "text", text = in_reach and "You have no line on her" or "Steer close to the hulk" })
end

local function pass_a_second(hulk)
    if state.began then
        command.damage { boat = HULK, amount = 1 / SECONDS }
    end
    count_lines()
    credit_towing(hulk)
    show_hulk(hulk)
    for _, person in ipairs(game.players()) do
        direct(person, hulk)
    end
end

function on.tick()
    local moment = game.tick() % game.tick_rate
    if moment % (game.tick_rate // 4) ~= 0 then
        return
    end
    local hulk = game.boat(HULK)
    if not hulk or hulk.wrecked or state.home then
        return moment == 0 and state.began and finish(state.home == true)
    elseif moment == 0 then
        pass_a_second(hulk)
    end
    for _, person in ipairs(game.players()) do
        show_line(person, hulk)
    end
end
