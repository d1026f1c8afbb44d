-- Boats, people, ropes and foam. It keeps a set of ids of each kind, as a game keeps its objects.
local tw = require("truewake")
local shapes = require("draw.shapes")

local PAINTS = {
    { 0.85, 0.25, 0.2 }, { 0.95, 0.72, 0.2 }, { 0.2, 0.42, 0.75 }, { 0.25, 0.6, 0.4 }, { 0.9, 0.5, 0.2 },
}
local WOOD, TAR = { 0.8, 0.66, 0.46 }, { 0.2, 0.2, 0.22 }
local CANVAS, SKIN = { 1.15, 1.12, 1.05 }, { 0.95, 0.76, 0.6 }
local FOAM_SECONDS, MOST_FOAM = 3, 900

local Fleet = {}
Fleet.__index = Fleet

function Fleet.new(client)
    local present = { [tw.KIND_BOAT] = {}, [tw.KIND_PERSON] = {}, [tw.KIND_ROPE] = {} }
    local fleet = { client = client, present = present, hulls = {}, foam = {}, foam_count = 0 }
    return setmetatable(fleet, Fleet)
end

local function paint_of(id)
    return PAINTS[math.floor(id * 0.618) % #PAINTS + 1]
end

-- ---- Foam ----

function Fleet:splash(x, z, size)
    self.foam_count = self.foam_count + 1
    self.foam[self.foam_count % MOST_FOAM] = { x = x, z = z, size = size, born = self.client:time() }
end

function Fleet:leave_wake(boat, seconds)
    local class, heading = self.client:class(boat.class_index), math.rad(boat.heading)
    local due = tw.has(boat.flags, tw.BOAT_AFLOAT) and 8 * math.abs(boat.speed) * seconds / class.beam or 0
    for _ = 1, math.min(due + love.math.random(), 8) do
        local aft = class.length / 2 + love.math.random() * boat.speed * seconds
        local abeam = (love.math.random() - 0.5) * class.beam
        self:splash(boat.position[0] - math.sin(heading) * aft + math.cos(heading) * abeam,
            boat.position[2] + math.cos(heading) * aft + math.sin(heading) * abeam, class.beam / 4)
    end
end

function Fleet:notice(event)
    if event.type == tw.EVENT_IMPACT then
        self:splash(event.point[0], event.point[2], 1 + event.speed / 3)
    end
end

function Fleet:update(seconds)
    for presence in self.client:presences() do
        self.present[presence.kind][presence.id] = presence.change == tw.PRESENCE_ENTERED_VIEW or nil
    end
    for id in pairs(self.present[tw.KIND_BOAT]) do
        self:leave_wake(self.client:boat(id), seconds)
    end
end

function Fleet:draw_foam(camera)
    local time = self.client:time()
    for _, foam in pairs(self.foam) do
        local age = (time - foam.born) / FOAM_SECONDS
        if age < 1 then
            local size = foam.size * (1 + 2.5 * age)
            shapes.place(camera, { [0] = foam.x, self.client:sea(foam.x, foam.z, time).height, foam.z })
            shapes.draw(shapes.blot, { 1, 1, 1, 0.55 * (1 - age) }, nil, { size, 1, size })
        end
    end
end

-- ---- Boats ----

-- The hull is the shape that collides. A smaller copy, a little higher, shows as planking.
function Fleet:draw_hull(boat, class, paint)
    local index = boat.class_index
    self.hulls[index] = self.hulls[index] or shapes.mesh(self.client:hull_mesh(index))
    shapes.draw(self.hulls[index], paint)
    shapes.draw(self.hulls[index], WOOD, { 0, 0.01 * class.beam, 0 }, { 0.84, 1, 0.92 })
end

local function draw_wheelhouse(class, deck, paint)
    local beam, aft = class.beam, -0.41 * class.length
    shapes.draw(shapes.block, CANVAS, { 0, deck, aft }, { beam, 3, 5 })
    shapes.draw(shapes.block, TAR, { 0, deck + 1.8, aft }, { beam + 0.1, 0.7, 5.1 })
    shapes.draw(shapes.post, paint, { 0, deck + 3, aft }, { 1.6, 2.5, 2 })
    shapes.draw(shapes.post, WOOD, { 0, deck, 0.2 * class.length }, { 0.35, 8, 0.35 })
end

-- The boom swings to leeward, and farther the more the wind is aft.
function Fleet:draw_rig(boat, class, deck)
    local sea = self.client:sea(boat.position[0], boat.position[2], self.client:time())
    local from = math.atan2(boat.velocity[0] - sea.wind[0], sea.wind[1] - boat.velocity[2])
    local off_bow = (from - math.rad(boat.heading) + math.pi) % (2 * math.pi) - math.pi
    local height, step = class.length * 1.1, class.length * 0.15
    local set = 0.08 + 0.92 * math.max(boat.throttle, 0)
    shapes.draw(shapes.post, WOOD, { 0, deck, step }, { 0.16, height + 1.2, 0.16 })
    shapes.draw(shapes.sail, CANVAS, { 0, deck + 1.2, step },
        { off_bow > 0 and 4 or -4, height * set, class.length / 2 }, -off_bow / 2.2)
end

local function draw_oars(boat, class, deck)
    local sweep = 0.6 * math.cos(2 * math.pi * boat.stroke)
    for side = -1, 1, 2 do
        shapes.draw(shapes.post, WOOD, { side * class.beam * 0.7, deck, 0 }, { 2.2, 0.06, 0.14 }, -side * sweep)
    end
end

function Fleet:draw_boat(camera, boat)
    local class, paint = self.client:class(boat.class_index), paint_of(boat.id)
    local deck, wear = class.height - class.draught, 0.35 + 0.75 * boat.health
    shapes.place(camera, boat.position, boat.rotation)
    self:draw_hull(boat, class, { paint[1] * wear, paint[2] * wear, paint[3] * wear })
    if class.drive == tw.DRIVE_SAIL then
        self:draw_rig(boat, class, deck)
    elseif class.drive == tw.DRIVE_OARS then
        draw_oars(boat, class, deck)
    elseif tw.has(class.flags, tw.CLASS_DECK) then
        draw_wheelhouse(class, deck, paint)
    else
        shapes.draw(shapes.post, CANVAS, { 0, deck, class.length * 0.17 }, { class.beam * 0.7, 0.3, class.length / 4 })
        shapes.draw(shapes.post, TAR, { 0, 0, -class.length / 2 }, { 0.45, deck + 0.4, 0.6 })
    end
end

-- ---- People and ropes ----

local function draw_person(camera, person)
    local shoulders = person.stance == tw.STANCE_SEATED and 0.8 or 1.4
    shapes.place(camera, person.position, person.rotation)
    shapes.draw(shapes.post, paint_of(person.id + 2), nil, { 0.55, shoulders, 0.35 })
    shapes.draw(shapes.post, SKIN, { 0, shoulders + 0.02, 0 }, { 0.28, 0.3, 0.28 })
end

-- A post, turned by the shortest arc from upright to the rope's direction.
local function draw_rope(camera, rope)
    local near, far = rope.ends[0], rope.ends[1]
    local x, y, z = far[0] - near[0], far[1] - near[1], far[2] - near[2]
    local span = math.sqrt(x * x + y * y + z * z)
    local norm = math.sqrt(x * x + z * z + (span + y) ^ 2) + 1e-9
    shapes.place(camera, near, { [0] = z / norm, 0, -x / norm, (span + y) / norm })
    shapes.draw(shapes.post, WOOD, nil, { 0.08, span, 0.08 })
end

function Fleet:draw(camera)
    local client = self.client
    for id in pairs(self.present[tw.KIND_BOAT]) do
        self:draw_boat(camera, client:boat(id))
    end
    for id in pairs(self.present[tw.KIND_PERSON]) do
        local person = client:person(id)
        if person then
            draw_person(camera, person)
        end
    end
    for id in pairs(self.present[tw.KIND_ROPE]) do
        local rope = client:rope(id)
        if rope then
            draw_rope(camera, rope)
        end
    end
end

return Fleet
