-- The water: a grid that follows the eye, lifted by the library's sea.glsl.
local tw = require("truewake")
local Camera = require("draw.camera")

local GRID, CHART = 96, 384 -- Vertices and texels along a side.

local Sea = {}
Sea.__index = Sea

local SHADER = Camera.glsl .. tw.source("sea.glsl") .. [[
    uniform Image bed;    // The ground and the exposure, over the whole level.
    uniform Image owners; // Which body of water lies where.
    uniform vec2 level_size;
    uniform float body, lava, seconds;
    varying vec3 from_eye;

    vec2 on_chart(vec2 offset) { return (eye.xz + offset) / level_size + 0.5; }

    #ifdef VERTEX
    vec4 position(mat4 unused, vec4 vertex) {
        vec2 here = Texel(bed, on_chart(vertex.xy)).rg;
        float near = 1.0 - smoothstep(80.0, 200.0, length(vertex.xy)); // Farther out the grid is too coarse.
        from_eye = vec3(vertex.x, tw_sea(vertex.xy, here.r, here.g * near).x - eye.y, vertex.y);
        return project(from_eye);
    }
    #else
    vec2 glitter(vec2 p) {
        p += 1.3 * sin(0.37 * p.yx + 0.6 * seconds);
        return vec2(sin(1.9 * p.x + 0.7 * p.y + 2.0 * seconds), sin(2.3 * p.y - 0.9 * p.x + 1.7 * seconds));
    }

    vec4 effect(vec4 colour, Image image, vec2 uv, vec2 pixel) {
        if (abs(255.0 * Texel(owners, on_chart(from_eye.xz)).r - body) > 0.5) discard;
        vec2 here = Texel(bed, on_chart(from_eye.xz)).rg;
        float range = length(from_eye);
        vec3 wave = tw_sea(from_eye.xz, here.r, here.g), ray = from_eye / range;
        vec2 slope = wave.yz / (1.0 + range / 300.0) + glitter(eye.xz + from_eye.xz) / (30.0 + range / 2.0);
        vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y)), mirrored = reflect(ray, normal);
        float depth = max(wave.x - here.r, 0.0);
        vec3 water = mix(vec3(0.16, 0.68, 0.68), vec3(0.03, 0.27, 0.45), smoothstep(0.0, 11.0, depth));
        water = mix(water, sky(mirrored), 0.7 * pow(1.0 - abs(dot(ray, normal)), 4.0));
        water += 0.35 * pow(max(dot(mirrored, sun), 0.0), 300.0) + 0.4 * (1.0 - smoothstep(0.0, 0.3, depth));
        water = mix(water, vec3(1.0, 0.35 + 3.0 * slope.x, 0.05), lava);
        return vec4(hazed(water, from_eye), max(lava, mix(0.45, 1.0, smoothstep(0.0, 5.0, depth))));
    }
    #endif]]

-- Fine near its middle, and reaching the horizon.
local function grid_mesh()
    local function spread(i)
        local t = 2 * i / (GRID - 1) - 1
        return 45 * t + 200 * t ^ 3 + 6000 * t ^ 15
    end
    local vertices = {}
    for row = 1, GRID - 1 do
        for column = 1, GRID - 1 do
            for _, back in ipairs({ { 1, 1 }, { 1, 0 }, { 0, 0 }, { 1, 1 }, { 0, 0 }, { 0, 1 } }) do
                vertices[#vertices + 1] = { spread(column - back[1]), spread(row - back[2]) }
            end
        end
    end
    return love.graphics.newMesh({ { "VertexPosition", "float", 2 } }, vertices, "triangles", "static")
end

local function bake_bed(client, size)
    local data = love.image.newImageData(CHART, CHART, "rg32f")
    data:mapPixel(function(x, z)
        local probe = client:probe(((x + 0.5) / CHART - 0.5) * size[1], ((z + 0.5) / CHART - 0.5) * size[2])
        return probe.ground, probe.exposure, 0, 1
    end)
    return love.graphics.newImage(data)
end

function Sea.new(client)
    local level = client:level()
    local sea = {
        client = client,
        size = { level.size[0], level.size[1] },
        grid = grid_mesh(),
        shader = love.graphics.newShader(SHADER),
        owners = love.graphics.newCanvas(1024, 1024),
    }
    sea.owners:setFilter("nearest")
    sea.shader:send("bed", bake_bed(client, sea.size))
    sea.shader:send("owners", sea.owners)
    sea.shader:send("level_size", sea.size)
    return setmetatable(sea, Sea)
end

-- Sets the uniforms of sea.glsl.
function Sea.send_waves(shader, waves)
    local trains = {}
    for i = 0, tw.MAX_WAVES - 1 do
        local train = waves.trains[i]
        trains[i + 1] = { train[0], train[1], train[2], train[3] }
    end
    shader:send("tw_surface", waves.surface)
    shader:send("tw_fade_depth", waves.fade_depth)
    shader:send("tw_count", waves.count)
    shader:send("tw_trains", unpack(trains))
end

-- Commands can move the water, so this is done again each second.
function Sea:chart_owners(count)
    love.graphics.push("all")
    love.graphics.reset()
    love.graphics.setCanvas(self.owners)
    love.graphics.clear()
    love.graphics.translate(512, 512)
    love.graphics.scale(1024 / self.size[1], 1024 / self.size[2])
    for index = 0, count - 1 do
        love.graphics.setColor((index + 1) / 255, 0, 0)
        for _, triangle in ipairs(love.math.triangulate(self.client:water_outline(index))) do
            love.graphics.polygon("fill", triangle)
        end
    end
    love.graphics.pop()
end

function Sea:draw(camera)
    local client, shader = self.client, self.shader
    local count, time = tw.client_count_waters(client.handle), client:time()
    if self.charted ~= math.floor(time) then
        self.charted = math.floor(time)
        self:chart_owners(count)
    end
    camera:use(shader)
    shader:send("seconds", time % (20 * math.pi))
    for index = 0, count - 1 do
        Sea.send_waves(shader, client:waves(index, camera.eye[1], camera.eye[3], time))
        shader:send("body", index + 1)
        shader:send("lava", client:water(index).lava)
        love.graphics.draw(self.grid)
    end
end

return Sea
