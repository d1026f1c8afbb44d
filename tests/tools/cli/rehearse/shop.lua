-- Rules for shop_test.lua, which tries each call of `rehearse --test` on them.
state.heard = {}

local function note(text)
    state.heard[#state.heard + 1] = text
end

function on.event(e)
    if e.name and e.type ~= "spawned" and not e.trigger then
        note(e.type .. " " .. (e.button or e.text or e.name))
    end
end

function on.spawn(player, spawn)
    if player.join_data == "walker" then
        spawn.class = nil
    end
    return player.name ~= "Pirate"
end

function on.enter(e)
    state.docked = e.boat
end

function on.button(e)
    state.aim = e.aim_heading
end

function on.message(e)
    local player = game.player(e.person)
    if e.text == "bug" then
        error("a bug")
    elseif e.text == "rude" then
        game.kick(e.person, "Manners")
    elseif e.text == "win" then
        game.call("/result", { winner = player.account })
        game.finish { winner = player.name }
    elseif e.text:sub(1, 1) == "/" then
        game.call(e.text, { account = player.account })
    else
        game.send(e.person, e.text .. " " .. math.random(1000))
    end
end

function on.reply(e)
    state.reply = { ok = e.ok, status = e.status, body = e.body, error = e.error }
end

function on.use()
    game.call("/leaving")
    game.change_level "next.json"
end

function on.admin(e)
    return { sum = e.body[1] + e.body[2] }
end

local Purse = {}

function on.resume()
    game.store("purse", setmetatable({ gold = (game.load "gold" or 0) + 1, at = game.now() }, Purse))
end

function on.reload()
    state.reloaded = true
end
