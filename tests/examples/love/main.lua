-- Plays the example game by script: love tests/examples/love SCREENSHOT HOST:PORT
local ffi = require("ffi")
local tw = require("truewake")
local Game = require("game")
local check_shader = require("shader")

local game, script, posing
local held = {}

local function await(what, keys, condition)
    local deadline = love.timer.getTime() + 30
    repeat
        assert(love.timer.getTime() < deadline, "never " .. what)
        -- Presses are repeated, and the rest are held.
        held = (held == keys and (keys.e or keys.space)) and {} or keys
        coroutine.yield()
    until condition()
    held = {}
end

local function await_confirmation()
    local tick = game.client:status().tick
    await("confirmed", {}, function()
        return game.client:status().confirmed_tick > tick + 10
    end)
end

local function count_colours(image)
    local seen, count = {}, 0
    for y = 0, image:getHeight() - 1, 8 do
        for x = 0, image:getWidth() - 1, 8 do
            local key = table.concat({ image:getPixel(x, y) }, " ")
            count, seen[key] = count + (seen[key] and 0 or 1), true
        end
    end
    return count
end

local function photograph(path)
    local image
    posing = true
    love.graphics.captureScreenshot(function(taken)
        image = taken
    end)
    await("drew", { w = true }, function()
        return image
    end)
    posing = false
    local file = assert(io.open(path, "wb"))
    file:write(image:encode("png"):getString())
    file:close()
    assert(count_colours(image) > 500, "the picture is blank")
end

local function follow(client)
    local land = game.land
    ffi.cdef("tw_result tw_client_send_game_message(tw_client *, const void *, uint32_t);")
    assert(tw.client_send_game_message(client.handle, "done", 4) == tw.OK)
    await("showed the result", {}, function()
        return game.hud:headline():find('{"winner":"Script"}', 1, true)
    end)
    await("followed", {}, function()
        return client:status().matches_followed == 1 and game.player and game.land ~= land
    end)
    await_confirmation()
    game:draw()
end

local function play(screenshot)
    local client = game.client
    await("joined", {}, function()
        return game.player and client:status().state == tw.STATE_PLAYING
    end)
    await_confirmation()
    await("swam", { space = true }, function()
        return game.player.stance == tw.STANCE_SWIMMING
    end)
    await_confirmation()
    await("boarded", { e = true }, function()
        return game.player.stance == tw.STANCE_SEATED
    end)
    await("got under way", { w = true }, function()
        local boat = client:boat(game.player.boat)
        return boat and boat.speed > 0.35 * client:class(boat.class_index).top_speed
    end)
    await("had the roster and the map", { w = true }, function()
        local member = client:member(game.player.id)
        return member and ffi.string(member.name) == "Script" and tw.client_count_map_boats(client.handle) > 8
    end)
    photograph(screenshot)
    if client:waves(0, 0, 0, 0).count > 0 then
        check_shader(client)
    end
    follow(client)
    assert(client:stats().desyncs == 0 and client:stats().snapshots > 30)
    print(("played %d snapshots without a desync: %s"):format(tonumber(client:stats().snapshots), screenshot))
    game:close()
    os.exit(0)
end

function love.load(arguments)
    game = Game.new(arguments[2], "Script")
    script = coroutine.wrap(function()
        play(arguments[1])
    end)
end

function love.update(seconds)
    game:update(seconds, function(key)
        return held[key]
    end)
    script()
end

-- Drawing in software is too slow to play by, so only the first frames and the last are drawn.
function love.draw()
    if posing or not game.player then
        game:draw()
    end
    love.timer.sleep(0.01)
end
