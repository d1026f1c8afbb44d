-- Scores a point at the mark, and does as its players ask.

function on.enter(e)
    local boat = game.boat(e.boat)
    if boat and boat.helmsman then
        game.set_value("person", boat.helmsman, 0, 1)
        game.broadcast("Round the " .. e.name)
    end
end

function on.button(e)
    game.send(e.person, ("button %d at %.0f"):format(e.button, e.aim_heading))
end

function on.message(e)
    if e.text == "onward" then
        game.change_level("mere.json")
    elseif e.text == "finish" then
        game.finish { winner = e.name }
    elseif e.text == "show" then
        game.show("everyone", "tide", { type = "text", text = ("ébb "):rep(300) })
        game.show(e.person, "fuel", { type = "gauge", value = 0.5 })
    elseif e.text == "hide" then
        game.show("everyone", "tide", nil)
    elseif e.text == "fail" then
        error("a rotten plank")
    end
end
