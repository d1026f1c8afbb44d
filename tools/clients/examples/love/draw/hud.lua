-- Gauges, news of the player's boat, the keys, and the state of the link.
local ffi = require("ffi")
local tw = require("truewake")

local KEYS = "WASD  steer      E  board, change seat      Space  leave      Shift  boost      B  bail"
local NAME_RANGE = 200 -- Metres.
local NEWS = {
    [tw.EVENT_IMPACT] = "Crunch!",
    [tw.EVENT_CAPSIZED] = "Capsized! Press E beside the hull to right it",
    [tw.EVENT_WRECKED] = "Wrecked!",
}

local Hud = {}
Hud.__index = Hud

function Hud.new(client)
    local hud = { client = client, small = love.graphics.newFont(13), large = love.graphics.newFont(26) }
    return setmetatable(hud, Hud)
end

function Hud:notice(event, player)
    if NEWS[event.type] and player.boat ~= 0 and (event.boat == player.boat or event.other == player.boat) then
        self.news, self.news_ends = NEWS[event.type], love.timer.getTime() + 2
    end
end

local function panel(x, y, width, height)
    love.graphics.setColor(0.03, 0.09, 0.16, 0.62)
    love.graphics.rectangle("fill", x, y, width, height, 6)
    love.graphics.setColor(1, 1, 1)
end

function Hud:draw_bar(label, share, colour, y)
    love.graphics.setColor(1, 1, 1)
    love.graphics.print(label, self.small, 26, y - 4)
    love.graphics.setColor(1, 1, 1, 0.2)
    love.graphics.rectangle("fill", 80, y, 130, 8)
    love.graphics.setColor(colour)
    love.graphics.rectangle("fill", 80, y, 130 * share, 8)
end

function Hud:draw_gauges(boat)
    local class = self.client:class(boat.class_index)
    local boosts = tw.has(class.flags, tw.CLASS_BOOST)
    panel(14, 14, 210, boosts and 126 or 108)
    love.graphics.print(("%.1f m/s"):format(math.abs(boat.speed)), self.large, 26, 20)
    love.graphics.print(("%s, heading %03d"):format(ffi.string(class.name), boat.heading), self.small, 26, 54)
    self:draw_bar("Hull", boat.health, { 0.45, 0.85, 0.45 }, 82)
    self:draw_bar("Water", boat.flood, { 0.35, 0.7, 1 }, 100)
    if boosts then
        self:draw_bar("Boost", boat.boost, { 1, 0.75, 0.25 }, 118)
    end
end

function Hud:draw_names(camera, people, player)
    for id in pairs(people) do
        local person, member = self.client:person(id), self.client:member(id)
        if person and member and id ~= player.id then
            local x, y, depth = camera:locate(person.position[0], person.position[1] + 2, person.position[2])
            local name = ffi.string(member.name) .. (member.state == tw.MEMBER_AWAY and " (away)" or "")
            local width = self.small:getWidth(name) + 12
            if depth > 1 and depth < NAME_RANGE then
                panel(math.floor(x - width / 2), math.floor(y) - 20, width, 19)
                love.graphics.print(name, self.small, math.floor(x - width / 2) + 6, math.floor(y) - 18)
            end
        end
    end
end

function Hud:draw_link(width)
    local stats = self.client:stats()
    panel(width - 184, 14, 170, 92)
    love.graphics.print("Round trip\nLoss\nReceived\nInput margin\nCorrections", self.small, width - 174, 22)
    local figures = ("%.0f ms\n%.0f%%\n%.1f kB/s\n%.0f ms\n%d"):format(1000 * stats.round_trip, 100 * stats.loss,
        stats.receive_rate / 1000, 1000 * stats.input_margin, tonumber(stats.corrections))
    love.graphics.printf(figures, self.small, width - 174, 22, 150, "right")
end

function Hud:headline()
    local state = self.client:status().state
    local result = ffi.string(tw.client_result(self.client.handle, nil))
    if result ~= "" then
        return "The match is over\n" .. (result == "null" and "" or result)
    elseif state == tw.STATE_CLOSED then
        return ffi.string(tw.client_close_text(self.client.handle))
    elseif state ~= tw.STATE_PLAYING then
        return state == tw.STATE_RECONNECTING and "Reconnecting..." or "Connecting..."
    end
    return self.news and love.timer.getTime() < self.news_ends and self.news or ""
end

function Hud:draw(player)
    local width, height = love.graphics.getDimensions()
    local boat = player and self.client:boat(player.boat)
    if boat then
        self:draw_gauges(boat)
    end
    self:draw_link(width)
    panel(width / 2 - 320, height - 42, 640, 28)
    love.graphics.printf(KEYS, self.small, 0, height - 36, width, "center")
    love.graphics.printf(self:headline(), self.large, 40, height / 4, width - 80, "center")
end

return Hud
