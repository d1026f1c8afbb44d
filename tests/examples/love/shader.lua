-- Runs sea.glsl on the graphics driver, and holds it against the simulation's own surface.
local tw = require("truewake")
local Sea = require("draw.sea")

local SIDE, SPACING = 96, 3.25

local function run_shader(client, x, z, time)
    local shader = love.graphics.newShader(tw.source("sea.glsl") .. [[
        vec4 effect(vec4 colour, Image points, vec2 uv, vec2 pixel) {
            vec4 point = Texel(points, uv);
            return vec4(tw_sea(point.xy, point.z, point.w), 1.0);
        }]])
    local points = love.image.newImageData(SIDE, SIDE, "rgba32f")
    points:mapPixel(function(column, row)
        local east, south = (column - SIDE / 2) * SPACING, (row - SIDE / 2) * SPACING
        local probe = client:probe(x + east, z + south)
        return east, south, probe.ground, probe.exposure
    end)
    local image, canvas = love.graphics.newImage(points), love.graphics.newCanvas(SIDE, SIDE, { format = "rgba32f" })
    image:setFilter("nearest")
    Sea.send_waves(shader, client:waves(0, x, z, time))
    love.graphics.push("all")
    love.graphics.reset()
    love.graphics.setCanvas(canvas)
    love.graphics.setBlendMode("none")
    love.graphics.setShader(shader)
    love.graphics.draw(image)
    love.graphics.pop()
    return points, canvas:newImageData()
end

local function compare(client, x, z, time, tally)
    local points, drawn = run_shader(client, x, z, time)
    local waves = client:waves(0, x, z, time)
    for i = 0, SIDE * SIDE - 1 do
        local column, row = i % SIDE, math.floor(i / SIDE)
        local east, south, ground, exposure = points:getPixel(column, row)
        local height, slope_x, slope_z = drawn:getPixel(column, row)
        local sea = client:sea(x + east, z + south, time)
        local shallow = waves.surface - ground < waves.fade_depth + 0.1
        if sea.water ~= 0 then
            tally.height = math.max(tally.height, math.abs(height - sea.height))
            tally.points = tally.points + 1
            tally.shallow = tally.shallow + (shallow and exposure == 1 and 1 or 0)
            tally.sheltered = tally.sheltered + (exposure < 0.9 and 1 or 0)
        end
        if not shallow and exposure == 1 then
            tally.slope = math.max(tally.slope, math.abs(slope_x - sea.slope[0]), math.abs(slope_z - sea.slope[1]))
        end
    end
end

return function(client)
    local tally = { height = 0, slope = 0, points = 0, shallow = 0, sheltered = 0 }
    compare(client, 0, 0, client:time(), tally)
    compare(client, 29000.37, -28000.81, 365 * 86400 + 0.123, tally)
    print(("sea.glsl at %d points (%d shallow, %d sheltered): height within %.3f mm, slope within %.4f"):format(
        tally.points, tally.shallow, tally.sheltered, 1000 * tally.height, tally.slope))
    assert(tally.shallow > 50 and tally.sheltered > 50, "the level does not test the fading")
    assert(tally.height < 0.001 and tally.slope < 0.002, "the shader draws another surface")
end
