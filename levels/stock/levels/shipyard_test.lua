-- truewake rehearse shipyard.json --test shipyard_test.lua

local ACT = 0
local TIMBER, SINKINGS = 0, 1
local YARD, BUOY, OPEN_SEA = { 60, -240 }, { -110, -90 }, { -40, -130 }

-- Presses the button of the yard's panel that has a label, or that sends a message.
local function press(player, wanted)
    local function find(item)
        if type(item) ~= "table" then
            return nil
        elseif item.type == "button" then
            return (item.label == wanted or item.message == wanted) and item or nil
        end
        for _, inner in ipairs(item.items or item.rows or item) do
            local found = find(inner)
            if found then
                return found
            end
        end
    end
    local button = assert(find(player:shown "yard"), "no button " .. wanted)
    assert(not button.disabled, wanted .. " is disabled")
    player:send(button.message)
    test.advance(0.1)
end

local function launch(name)
    local player = test.join(name)
    for _, label in ipairs { "/cell 1 -1", "/cell 1 -2", "/cell 1 -3", "Engine 12" } do
        press(player, label)
    end
    return player
end

local function count(player)
    return #game.blocks(player.boat)
end

test.case("the panel adds, changes and removes blocks", function()
    local ann = test.join "Ann"
    press(ann, "/cell -1 0")
    test.equal(game.blocks(ann.boat)[1], { -1, 0, 0, 1 })
    press(ann, "/cell -1 0")
    press(ann, "Keel")
    press(ann, "● Ballast 2")
    press(ann, "/cell 1 1")
    test.equal({ count(ann), game.blocks(ann.boat)[1] }, { 10, { 1, -1, 1, 5 } })
    test.equal(ann:shown("timber").text, "11 of 25 used")
    test.equal(ann:shown("task").text, "Give her a drive")
    press(ann, "Scrap her")
    test.equal({ count(ann), #game.boats() }, { 9, 1 })
end)

test.case("orders that cannot be met change nothing, and say why", function()
    local ann = launch "Ann"
    press(ann, "/cell 0 -1")
    local before = game.blueprint(ann.boat)
    local function refuse(order, reason)
        ann:send(order)
        test.advance(0.1)
        test.contains(ann:messages(), reason)
        test.equal(game.blueprint(ann.boat), before)
    end
    refuse("/cell 2 -1", "needs 1 more timber")
    refuse("/cell 5 0", "beyond the slipway")
    refuse("/cell 1.5 x", "beyond the slipway")
    refuse("/drive", "no such drive")
    refuse("/fly", "no such order")
    ann:place { at = OPEN_SEA }
    refuse("/cell 0 -1", "only in a yard")
end)

test.case("each drive moves her, and without one she stays", function()
    local ann = test.join "Ann"
    local speeds = { { "None", 0, 0.2 }, { "Oars 2", 1.5, 3.5 }, { "Sail 6", 2, 6 }, { "Engine 12", 4.5, 6 } }
    for _, drive in ipairs(speeds) do
        ann:place { at = YARD }
        press(ann, drive[1])
        ann:place { at = OPEN_SEA, heading = 90 }
        ann:hold { throttle = 1 }
        test.advance(12)
        local boat = game.boat(ann.boat)
        assert(math.abs(boat.speed) >= drive[2] and boat.speed <= drive[3], drive[1] .. " makes " .. boat.speed)
        ann:hold {}
    end
end)

test.case("rounding the buoy earns timber, once", function()
    local ann = launch "Ann"
    for _, place in ipairs { BUOY, YARD, OPEN_SEA, YARD } do
        ann:place { at = place }
    end
    test.equal(game.value("person", ann.person, TIMBER), 31)
end)

test.case("a shot cuts off her bow, and the yard builds it again", function()
    local ann, bo = launch "Ann", launch "Bo"
    local design = game.blueprint(ann.boat)
    ann:place { at = OPEN_SEA, heading = 0 }
    bo:place { at = { OPEN_SEA[1] - 10, OPEN_SEA[2] - 2 }, heading = 0 }
    bo:hold { aim_heading = 90, aim_pitch = -4 }
    bo:press(ACT)
    test.advance(1)
    test.equal({ count(ann), #game.boats() }, { 9, 3 })
    ann:place { at = YARD }
    test.advance(0.2)
    test.equal({ game.blueprint(ann.boat), game.boat(ann.boat).health }, { design, 1 })
    test.advance(21)
    test.equal(#game.boats(), 2, "boats, once the bow has been cleared away")
end)

test.case("a sinking earns timber, and the sunk start again in their own design", function()
    local ann, bo = launch "Ann", launch "Bo"
    local design, lost = game.blueprint(ann.boat), ann.boat
    command.damage { boat = lost, by = bo.person }
    test.await(function() return ann.boat and ann.boat ~= lost end, 10)
    test.advance(0.2)
    test.equal(game.blueprint(ann.boat), design)
    test.equal({ game.value("person", bo.person, TIMBER), game.value("person", bo.person, SINKINGS) }, { 29, 1 })
end)

test.case("she comes back as she was left, after a restart", function()
    local ann = launch "Ann"
    ann:place { at = OPEN_SEA }
    command.build { boat = ann.boat, remove = { { 0, 0, 0 } } }
    local left = game.blueprint(ann.boat)
    ann:leave()
    test.restart()
    ann = test.join "Ann"
    test.equal({ game.blueprint(ann.boat), #game.boats() }, { left, 1 })
    test.near(game.boat(ann.boat).x, OPEN_SEA[1], 1)
end)

test.case("a bot builds a boat, sails her round the buoy, and builds on with what it earns", function()
    local bot = test.join { name = "Bot", bot = true }
    test.await(function() return game.boat(bot.boat).class == "motor raft" end, 30)
    test.await(function() return count(bot) == 19 end, 200)
end)
