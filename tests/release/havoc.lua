-- Gives random commands, so that a recording holds more than bots' inputs. Its `state` is a
-- function of the tick, so a resume shows whether that came back whole, and from the right tick.

local function between(low, high)
    return low + (high - low) * math.random()
end

local function any(list)
    return #list > 0 and list[math.random(#list)] or nil
end

local function somewhere()
    return { between(-100, 100), between(-100, 100) }
end

local commands = {
    spawn = function()
        return { class = any { "dinghy", "skiff", "launch", "sloop", "amphibian" }, at = somewhere() }
    end,
    helm = function(boat)
        return { boat = boat, throttle = between(-1, 1), rudder = between(-1, 1) }
    end,
    impulse = function(boat)
        return { boat = boat, impulse = { between(-3000, 3000), between(0, 2000), between(-3000, 3000) } }
    end,
    place = function(boat)
        return { boat = boat, heading = between(0, 359), roll = between(-170, 170) }
    end,
    cargo = function(boat)
        return { boat = boat, mass = between(0, 300) }
    end,
    handling = function(boat)
        return { boat = boat, speed = between(0.5, 2), grip = between(0.5, 2) }
    end,
    anchor = function(boat)
        return { boat = boat, length = between(5, 30) }
    end,
    rope = function(boat)
        return { boat = boat, other = any(game.boats()), breaking_load = between(1000, 50000) }
    end,
    add_person = function()
        return { at = somewhere() }
    end,
    waves = function()
        return { waves = { { height = between(0, 1), length = between(30, 80), heading = between(0, 359) } } }
    end,
    current = function()
        return { current = { between(-1, 1), between(-1, 1) } }
    end,
    wind = function()
        return { speed = between(0, 20), from = between(0, 359), gusts = between(0, 0.5) }
    end,
}
for _, name in ipairs { "damage", "repair", "fire", "bail" } do
    commands[name] = function(boat)
        return { boat = boat, amount = between(0.1, 1) }
    end
end
for _, name in ipairs { "remove", "release", "right", "untie" } do
    commands[name] = function(boat)
        return { boat = boat }
    end
end

local names = {}
for name in pairs(commands) do
    names[#names + 1] = name
end
table.sort(names)

local function ledger(tick)
    return { tick = tick, third = tick / 3, odd = tick % 2 == 1, list = { "Åsa\0" .. tick, { -tick } } }
end

function on.tick()
    if math.random(10) == 1 then
        -- The world refuses some, such as a rope from a boat to itself.
        local name = any(names)
        pcall(command[name], commands[name](any(game.boats())))
    end
end

function on.save()
    state.ledger = ledger(game.tick())
end

function on.resume()
    local kept, due = state.ledger, ledger(game.tick())
    assert(kept.tick == due.tick, ("the state is of tick %d, and the world of %d"):format(kept.tick, due.tick))
    assert(kept.third == due.third and kept.odd == due.odd, "a value has changed")
    assert(kept.list[1] == due.list[1] and kept.list[2][1] == due.list[2][1], "a list has changed")
    print("the state came back whole")
end
