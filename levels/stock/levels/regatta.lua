-- A race. Boats wait for the gun, and then touch each of the level's triggers in turn, lap by lap.
-- It ends when all are home, or half a minute after the winner. The server's own bots wait for
-- somebody to come.

local COURSE = game.triggers
local LAPS = game.properties().laps
local COUNTDOWN, LONGEST_COUNTDOWN, STRAGGLING = 10, 30, 30 -- Seconds.
local CHAT_BYTES = 400 -- Which leaves room in a message for a name.
local PLACE, LAP = 0, 1 -- A person's values.

-- A racer has a `name`, a count of marks `passed`, and once home, the `seconds` that it took. One
-- who has left since is `gone`.
state.racers = {} -- By person.

local function next_mark(racer)
    return COURSE[racer.passed % #COURSE + 1]
end

local function distance_to_mark(person, racer)
    local self, mark = game.person(person), next_mark(racer).center
    return math.sqrt((self.x - mark[1]) ^ 2 + (self.z - mark[2]) ^ 2)
end

-- The persons who are racing, with the leader first.
local function standings()
    local order, left = {}, {}
    for person, racer in pairs(state.racers) do
        order[#order + 1] = person
        left[person] = racer.seconds or distance_to_mark(person, racer)
    end
    table.sort(order, function(a, b)
        if state.racers[a].passed ~= state.racers[b].passed then
            return state.racers[a].passed > state.racers[b].passed
        end
        return left[a] < left[b] or (left[a] == left[b] and a < b)
    end)
    return order
end

local function direct(person)
    local racer = state.racers[person]
    if racer.seconds or not state.started then
        game.set_goal(person, racer.seconds and { type = "stop", at = COURSE[1].center, range = 150 })
    else
        game.set_goal(person, { at = next_mark(racer).center })
    end
    game.set_value("person", person, LAP, math.min(racer.passed // #COURSE + 1, LAPS))
end

local function show_clock()
    local clock = { type = "text", text = "Waiting for a racer" }
    if state.closes then
        clock = { type = "clock", label = "The line closes in", ends = state.closes, color = "bad" }
    elseif state.started then
        clock = { type = "clock", label = "Time", began = state.started / game.tick_rate }
    elseif state.gun then
        clock = { type = "clock", label = "Start in", ends = state.gun, color = "accent" }
    end
    game.show("everyone", "clock", clock)
end

local function show_progress(person, racer)
    game.show(person, "progress", {
        type = "gauge",
        label = racer.seconds and "Home" or next_mark(racer).name,
        value = racer.passed,
        max = LAPS * #COURSE,
        text = ("Lap %d/%d"):format(game.value("person", person, LAP), LAPS),
    })
end

-- Each who comes before the gun gets a whole countdown, within reason.
local function call_start()
    if not state.started then
        state.called = state.called or game.time()
        state.gun = math.floor(math.min(game.time() + COUNTDOWN, state.called + LONGEST_COUNTDOWN) + 0.5)
    end
end

function on.join(e)
    state.racers[e.person] = { name = e.name, passed = 0 }
    if not game.player(e.person).bot then
        call_start()
    end
    game.send(e.person, ("Race %d laps. Pass through every ring, and cross the line."):format(LAPS))
    direct(e.person)
end

on.watch = call_start

function on.rejoin(e)
    state.racers[e.person].name = e.name
    direct(e.person)
end

function on.leave(e)
    local racer = state.racers[e.person]
    racer.gone = true
    state.racers[e.person] = racer.seconds and racer or nil
end

function on.message(e)
    if #e.text <= CHAT_BYTES then
        game.broadcast(e.name .. ": " .. e.text)
    end
end

-- Whoever was sunk starts again from the last mark that they passed.
function on.spawn(player, spawn)
    local racer = state.racers[player.person]
    if racer and racer.passed > 0 then
        local from, to = COURSE[(racer.passed - 1) % #COURSE + 1].center, next_mark(racer).center
        spawn.at = from
        spawn.heading = math.deg(math.atan(to[1] - from[1], from[2] - to[2]))
    end
end

function on.spawned(e)
    if not state.started then
        command.handling { boat = e.boat, thrust = 0 }
    end
end

function on.enter(e)
    local boat = game.boat(e.boat)
    local racer = boat and state.racers[boat.helmsman]
    if not state.started or not racer or racer.seconds or e.trigger ~= next_mark(racer) then
        return
    end
    racer.passed = racer.passed + 1
    if racer.passed == LAPS * #COURSE then
        racer.seconds = (e.tick - state.started) * 100 // game.tick_rate / 100
        game.broadcast(("%s is home in %.2f s"):format(racer.name, racer.seconds))
        if not state.closes then
            state.closes = game.time() + STRAGGLING
            game.broadcast(("The line closes in %d s"):format(STRAGGLING))
        end
    end
    direct(boat.helmsman)
end

local function count_down()
    local left = math.floor(state.gun - game.time() + 0.5)
    if left > 0 then
        return left <= 3 and game.broadcast(tostring(left))
    end
    state.started = game.tick()
    game.broadcast("Go!")
    for _, boat in ipairs(game.boats()) do
        command.handling { boat = boat, thrust = 1 }
    end
    for person in pairs(state.racers) do
        direct(person)
    end
end

local function finish(order)
    local ranking = {}
    for place, person in ipairs(order) do
        local racer = state.racers[person]
        ranking[place] = { name = racer.name, laps = racer.passed // #COURSE, seconds = racer.seconds }
    end
    local first = ranking[1]
    game.finish {
        winner = first and first.name,
        reason = first and first.seconds and ("First home, in %.2f s."):format(first.seconds),
        ranking = ranking,
    }
end

local function keep_score()
    local order = standings()
    for place, person in ipairs(order) do
        if not state.racers[person].gone then
            game.set_value("person", person, PLACE, place)
        end
    end
    if state.closes and (game.time() >= state.closes or #order == 0 or state.racers[order[#order]].seconds) then
        finish(order)
    end
end

function on.tick()
    if game.tick() % game.tick_rate ~= 0 then
        return
    elseif state.started then
        keep_score()
    elseif state.gun then
        count_down()
    end
    show_clock()
    for person, racer in pairs(state.racers) do
        if not racer.gone then
            show_progress(person, racer)
        end
    end
end
