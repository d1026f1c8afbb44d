-- truewake rehearse regatta.json --test regatta_test.lua

local function sail_round(racer)
    for _ = 1, game.properties().laps do
        for _, mark in ipairs(game.triggers) do
            racer:place { at = mark.center }
        end
    end
end

test.case("whoever comes before the gun gets a whole countdown", function()
    test.join "Ann"
    test.advance(7)
    local bo = test.join "Bo"
    test.advance(1)
    test.near(bo:shown("clock").ends - game.time(), 9, 1)
end)

test.case("the rest are warned of the cut-off, and a finisher who leaves still wins", function()
    local ann, bo = test.join "Ann", test.join "Bo"
    test.await(function() return test.state().started end, 15)
    sail_round(ann)
    test.advance(1)
    test.contains(bo:messages(), "The line closes in 30 s")
    test.near(bo:shown("clock").ends - game.time(), 29, 0.5)
    ann:leave()
    local result = test.await(test.result, 35)
    test.equal({ result.winner, result.ranking[1].name, result.ranking[2].name }, { "Ann", "Ann", "Bo" })
end)
