-- The terrain, the solids and the bollards.
local ffi = require("ffi")
local tw = require("truewake")
local shapes = require("draw.shapes")

local MOST_SAMPLES = 260 -- Along a side. A finer terrain is thinned.
local REBUILD_SECONDS = 2 -- A hollow changes in every tick of a tide.
local SAND, GRASS, ROCK = { 0.87, 0.8, 0.6 }, { 0.38, 0.58, 0.28 }, { 0.55, 0.53, 0.46 }

local Land = {}
Land.__index = Land

local function blend(a, b, share)
    local t = math.max(0, math.min(share, 1))
    return { a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t, a[3] + (b[3] - a[3]) * t }
end

-- The west and north of a grid, its cell, and its columns and rows. Hollows need a fine one.
local function grid_for(client, level)
    if tw.client_ground_revision(client.handle) ~= 0 then
        local cell = math.max(level.size[0], level.size[1]) / MOST_SAMPLES
        local columns, rows = math.ceil(level.size[0] / cell) + 1, math.ceil(level.size[1] / cell) + 1
        return -level.size[0] / 2, -level.size[1] / 2, cell, columns, rows
    end
    local step = math.ceil(math.max(level.terrain_columns, level.terrain_rows) / MOST_SAMPLES)
    local columns, rows = math.ceil(level.terrain_columns / step), math.ceil(level.terrain_rows / step)
    return level.terrain_corner[0], level.terrain_corner[1], step * level.terrain_cell, columns, rows
end

local function terrain_mesh(client)
    local west, north, cell, columns, rows = grid_for(client, client:level())
    local heights, vertices, corners = ffi.new("double[?]", columns), {}, {}
    for row = 0, rows - 1 do
        tw.client_get_ground_row(client.handle, west, north + row * cell, cell, heights, columns)
        for column = 0, columns - 1 do
            local y, here = heights[column], #vertices + 1
            vertices[here] = {
                west + column * cell, y, north + row * cell,
                unpack(blend(blend(SAND, GRASS, (y - 1.5) / 2), ROCK, (y - 16) / 12)),
            }
            if row > 0 and column > 0 then
                local north_west = here - columns - 1
                for _, corner in ipairs({ north_west, here - 1, here, north_west, here, here - columns }) do
                    corners[#corners + 1] = corner
                end
            end
        end
    end
    local mesh = love.graphics.newMesh(shapes.FORMAT, vertices, "triangles", "static")
    mesh:setVertexMap(#corners > 0 and corners or { 1, 1, 1 })
    return mesh
end

function Land.new(client)
    local level = client:level()
    local land = { client = client, built_at = -math.huge, solids = {}, bollards = {} }
    for index = 0, level.solid_count - 1 do
        land.solids[index] = shapes.mesh(client:solid_mesh(index))
    end
    for index = 0, level.berth_count - 1 do
        local berth = client:berth(index)
        land.bollards[index] = { berth.bollard[0], berth.bollard[1], berth.bollard[2] }
    end
    setmetatable(land, Land):follow_ground()
    return land
end

function Land:follow_ground()
    local revision, now = tw.client_ground_revision(self.client.handle), love.timer.getTime()
    if revision ~= self.revision and now - self.built_at > REBUILD_SECONDS then
        self.terrain, self.revision, self.built_at = terrain_mesh(self.client), revision, now
    end
end

function Land:draw(camera)
    self:follow_ground()
    shapes.place(camera, { [0] = 0, 0, 0 })
    shapes.draw(self.terrain, { 1, 1, 1 })
    for index, mesh in pairs(self.solids) do
        if self.client:solid(index).enabled ~= 0 then
            shapes.draw(mesh, { 0.62, 0.52, 0.42 })
        end
    end
    for _, bollard in pairs(self.bollards) do
        shapes.draw(shapes.post, { 0.2, 0.2, 0.22 }, bollard, { 0.3, 0.5, 0.3 })
    end
end

return Land
