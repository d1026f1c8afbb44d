-- The frame loop: keys in, update, then read what there is to draw.
local tw = require("truewake")
local Camera = require("draw.camera")
local Chart = require("draw.chart")
local Fleet = require("draw.fleet")
local Hud = require("draw.hud")
local Land = require("draw.land")
local Sea = require("draw.sea")

local BUTTONS = { lshift = tw.BUTTON_BOOST, e = tw.BUTTON_USE, space = tw.BUTTON_JUMP, b = tw.BUTTON_BAIL }

local Game = {}
Game.__index = Game

function Game.new(address, name)
    local flags = tw.CLIENT_WAIT + tw.CLIENT_MAP + tw.CLIENT_FOLLOW
    local client = tw.connect({ address = address, name = name, flags = flags })
    tw.client_set_swell(client.handle, tw.struct("tw_swell", {}))
    return setmetatable({ client = client, hud = Hud.new(client) }, Game)
end

local function read_keys(is_down)
    local input = tw.struct("tw_input", {
        throttle = (is_down("w", "up") and 1 or 0) - (is_down("s", "down") and 1 or 0),
        rudder = (is_down("d", "right") and 1 or 0) - (is_down("a", "left") and 1 or 0),
    })
    for key, button in pairs(BUTTONS) do
        input.buttons = input.buttons + (is_down(key) and button or 0)
    end
    return input
end

-- However long this takes, the server keeps a place, and makes no boat until the game joins.
-- The client waits like this in each round, and on each level.
function Game:load_scene()
    local client = self.client
    self.camera, self.land, self.sea = Camera.new(), Land.new(client), Sea.new(client)
    self.fleet, self.chart = Fleet.new(client), Chart.new(client)
    collectgarbage() -- Lua does not know how much the last level's meshes take.
    tw.client_join(client.handle)
end

function Game:update(seconds, is_down)
    local client = self.client
    tw.client_set_input(client.handle, read_keys(is_down))
    tw.client_update(client.handle, love.timer.getTime())
    local status = client:status()
    if status.state == tw.STATE_WAITING then
        self:load_scene()
    end
    self.player = client:person(status.person)
    if not self.player then
        return
    end
    self.camera:follow(client, self.player, seconds)
    self.fleet:update(seconds)
    for event in client:events() do
        self.fleet:notice(event)
        self.hud:notice(event, self.player)
    end
end

function Game:draw()
    if self.player then
        love.graphics.push("all")
        self.camera:draw_sky()
        love.graphics.setDepthMode("lequal", true)
        self.land:draw(self.camera)
        self.fleet:draw(self.camera)
        love.graphics.setDepthMode("lequal", false)
        self.sea:draw(self.camera)
        self.fleet:draw_foam(self.camera)
        love.graphics.pop()
        self.hud:draw_names(self.camera, self.fleet.present[tw.KIND_PERSON], self.player)
        self.chart:draw(self.player)
    end
    self.hud:draw(self.player)
end

function Game:close()
    self.client:destroy()
end

return Game
