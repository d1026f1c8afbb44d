-- A small boat game on libtruewake: love tools/clients/examples/love [HOST:PORT [NAME]]
local Game = require("game")

local game

function love.load(arguments)
    game = Game.new(arguments[1] or "127.0.0.1:7777", arguments[2] or "Skipper")
end

function love.update(seconds)
    game:update(seconds, love.keyboard.isScancodeDown)
end

function love.draw()
    game:draw()
end

function love.keypressed(key)
    if key == "escape" then
        love.event.quit()
    end
end

function love.quit()
    game:close()
end
