local function fails(part, ...)
    local ok, why = pcall(...)
    assert(not ok, "it did not fail")
    test.contains(why, part)
end

test.case("players come and go", function()
    local ann = test.join { name = "Ann", account = "u1", data = "red" }
    local person, player = ann.person, game.player(ann.person)
    test.equal({ player.name, player.account, player.join_data, player.boat }, { "Ann", "u1", "red", ann.boat })
    ann:drop()
    assert(not ann.connected and ann.person == person)
    test.equal(ann:rejoin().person, person)
    ann:leave()
    test.equal(ann.person, nil)
    fails("Ann is not connected", ann.press, ann, 0)
    test.equal(test.state().heard, { "join Ann", "drop Ann", "rejoin Ann", "leave Ann" })
    assert(ann:rejoin().person)
    ann:send "rude"
    test.equal({ ann.connected, ann.reason }, { false, "Manners" })
    local pirate, why = test.join "Pirate"
    assert(pirate == nil and #why > 0)
end)

test.case("each case starts afresh", function()
    test.equal({ game.tick(), game.players(), test.state() }, { 1, {}, { heard = {} } })
    test.advance(2)
    test.equal(game.tick(), 121)
    test.advance()
    test.equal(game.tick(), 122)
end)

test.case("players steer, press and talk", function()
    local ann = test.join "Ann"
    ann:place { at = { 100, -70 }, heading = 180 }
    ann:hold { throttle = 1, aim_heading = 45 }
    test.equal(test.await(function() return test.state().docked end), ann.boat)
    test.near(game.boat(ann.boat).z, -10, 1)
    ann:press(3)
    ann:press(3)
    ann:send { "hello" }
    ann:press "jump"
    test.near(test.state().aim, 45, 0.1)
    test.equal(test.state().heard, { "join Ann", "button 3", "button 3", 'message ["hello"]', "jump Ann" })
    print(test.contains(ann:messages(), '["hello"] '), math.random(1000))
    test.equal(ann:messages(), {})

    local bo = test.join { name = "Bo", data = "walker" }
    bo:place { at = { -40, 30 } }
    test.near(game.person(bo.person).x, -40, 0.1)
end)

test.case("a bot follows its goal", function()
    local bot = test.join { name = "Bot", bot = true }
    game.set_goal(bot.person, { at = game.triggers[1].center })
    test.await(function() return test.state().docked == bot.boat end)
end)

test.case("the server restarts, reloads and answers its admin", function()
    local ann, bo = test.join "Ann", test.join "Bo"
    bo:drop()
    test.eval "state.gold = 5"
    game.set_value("person", ann.person, 0, 7)
    test.restart()
    test.reload()
    test.equal({ ann.connected, bo.connected, game.value("person", ann.person, 0) }, { true, false, 7 })
    test.equal(test.eval "{ state.gold, state.reloaded }", { 5, true })
    test.equal(test.admin { 2, 3 }, { sum = 5 })
    assert(test.eval "local t = {} t.self = t return t".self.self)
end)

test.case("the store and its clock outlast a restart, but not a case", function()
    test.equal(game.keys(), {})
    local began = game.now()
    game.store("gold", 5)
    test.restart(86400)
    test.equal(game.load("purse").gold, 6)
    test.near(game.load("purse").at - began, 86400, 1)
    test.restart()
    test.near(game.now() - began, 86400, 2)
end)

test.case("the backend is the test's", function()
    local ann = test.join "Ann"
    local function reply_to(path)
        test.eval "state.reply = nil"
        ann:send(path)
        return test.await(function() return test.state().reply end)
    end
    test.equal(reply_to("/x").ok, false)
    test.backend(function(path, body)
        if path ~= "/slow" then
            return path == "/noise" and "<html>" or { hello = body.account }, path == "/down" and 503 or nil
        end
    end)
    test.equal(reply_to "/hello", { ok = true, status = 200, body = { hello = "Ann" } })
    test.equal(reply_to("/down").status, 503)
    test.equal(reply_to("/noise").error, "the answer is not JSON")
    local began = game.time()
    test.contains(reply_to("/slow").error, "no answer")
    test.near(game.time() - began, 5, 0.3)
    ann:send "/slow"
    test.restart()
    test.contains(test.state().reply.error, "stopped")

    test.equal(#test.calls(), 6)
    test.equal(test.result(), nil)
    ann:send "win"
    test.equal(test.calls(), { { path = "/result", body = { winner = "Ann" } } })
    test.equal(test.result(), { winner = "Ann" })
    fails("the match ended", test.await, function() end)
end)

test.case("players and calls follow a change of level", function()
    local ann = test.join "Ann"
    test.backend(function() end)
    ann:press "use"
    test.await(function() return game.level == "next.json" and ann.boat end)
    test.equal({ game.triggers, game.boat(ann.boat).class }, { {}, "skiff" })
    test.contains(test.await(function() return test.state().reply end).error, "no answer")
    test.restart()
    test.reload()
    ann:send "still"
    test.contains(ann:messages(), "still")
    test.equal(game.level, "next.json")
end)

test.case("mistakes are named", function()
    local ann = test.join "Ann"
    fails("on.message failed: shop.lua:32: a bug", ann.send, ann, "bug")
    fails("a colon", ann.press, 1)
    fails('no key "throtle"; did you mean "throttle"?', ann.hold, ann, { throtle = 1 })
    fails('no field of a player "bot"', function() return ann.bot end)
    fails("has not come true in 0.5 s", test.await, function() end, 0.5)
    fails("eval:1:", test.eval, "nothing.here")
    fails('gold.a[2]: expected "x", but got 2', test.equal, { a = { 1, 2 } }, { a = { 1, "x" } }, "gold")
    fails(".b: expected nil, but got true", test.equal, { b = true }, {})
    fails("give or take", test.near, 0 / 0, 0, 1)
    fails('expected "c" in "a", "b"', test.contains, { "a", "b" }, "c")
    fails("cannot hold another", test.case, "inner", function() end)
end)
