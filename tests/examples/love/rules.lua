-- For the server that the script plays on: a word from a player ends the match.
function on.message(e)
    game.finish { winner = e.name }
    game.change_level(game.level == "cove" and "offing" or "cove")
end
