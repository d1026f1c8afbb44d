-- A chart of the whole level, with every boat of the match on it, near or far.
local tw = require("truewake")

local SIDE = 170 -- Pixels along the level's longer side.

local Chart = {}
Chart.__index = Chart

function Chart.new(client)
    local size = client:level().size
    local scale = SIDE / math.max(size[0], size[1])
    local width, height = math.ceil(size[0] * scale), math.ceil(size[1] * scale)
    local data = love.image.newImageData(width, height)
    data:mapPixel(function(x, y)
        local probe = client:probe((x + 0.5 - width / 2) / scale, (y + 0.5 - height / 2) / scale)
        if probe.water == 0 then
            return 0.8, 0.76, 0.56, 0.9
        end
        local shoal = math.exp(-probe.depth / 5)
        return 0.03 + 0.25 * shoal, 0.12 + 0.45 * shoal, 0.22 + 0.45 * shoal, 0.8
    end)
    return setmetatable({ client = client, scale = scale, image = love.graphics.newImage(data) }, Chart)
end

function Chart:mark(x, z, heading, size)
    love.graphics.push()
    love.graphics.translate(x * self.scale, z * self.scale)
    love.graphics.rotate(math.rad(heading))
    love.graphics.polygon("fill", 0, -size, 0.6 * size, size, -0.6 * size, size)
    love.graphics.pop()
end

function Chart:draw(player)
    local width, height = self.image:getDimensions()
    love.graphics.push("all")
    love.graphics.translate(love.graphics.getWidth() - 14 - width / 2, love.graphics.getHeight() - 14 - height / 2)
    love.graphics.setColor(1, 1, 1)
    love.graphics.draw(self.image, -width / 2, -height / 2)
    for index = 0, tw.client_count_map_boats(self.client.handle) - 1 do
        local boat = self.client:map_boat(index)
        if boat.id ~= player.boat then
            self:mark(boat.x, boat.z, boat.heading, 3)
        end
    end
    love.graphics.setColor(1, 0.75, 0.25)
    self:mark(player.position[0], player.position[2], player.heading, 5)
    love.graphics.pop()
end

return Chart
