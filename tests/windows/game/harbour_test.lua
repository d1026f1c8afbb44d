test.case("a restart keeps the count", function()
    test.join "Zoë"
    local before = test.state().ticks
    test.restart()
    test.await(function() return test.state().ticks > before end, 1)
    test.equal(game.load("ticks"), test.state().ticks)
end)
