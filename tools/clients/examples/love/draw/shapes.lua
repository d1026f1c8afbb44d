-- Flat-shaded meshes, each drawn at a pose.
local Camera = require("draw.camera")

local shapes = {}

shapes.FORMAT = { { "VertexPosition", "float", 3 }, { "VertexColor", "byte", 4 } }

local shader = love.graphics.newShader(Camera.glsl .. [[
    varying vec3 from_eye;
    #ifdef VERTEX
    uniform vec3 origin, offset, size;
    uniform vec4 rotation;
    uniform float swing;
    vec4 position(mat4 unused, vec4 vertex) {
        vec3 p = vertex.xyz * size;
        p = offset + vec3(p.x * cos(swing) + p.z * sin(swing), p.y, p.z * cos(swing) - p.x * sin(swing));
        from_eye = origin + p + 2.0 * cross(rotation.xyz, cross(rotation.xyz, p) + rotation.w * p);
        return project(from_eye);
    }
    #else
    vec4 effect(vec4 colour, Image image, vec2 uv, vec2 pixel) {
        vec3 normal = normalize(cross(dFdx(from_eye), dFdy(from_eye)));
        float light = 0.72 + 0.4 * dot(faceforward(normal, from_eye, normal), sun);
        return vec4(hazed(colour.rgb * light, from_eye), colour.a);
    }
    #endif]])

-- From nine numbers for each triangle.
function shapes.mesh(numbers)
    local vertices = {}
    for at = 1, #numbers, 3 do
        vertices[#vertices + 1] = { numbers[at], numbers[at + 1], numbers[at + 2], 1, 1, 1, 1 }
    end
    return love.graphics.newMesh(shapes.FORMAT, vertices, "triangles", "static")
end

-- One unit across, from y = 0 to 1.
local function prism(sides)
    local numbers = {}
    for i = 1, sides do
        local a, b = 2 * math.pi * (i - 0.5) / sides, 2 * math.pi * (i + 0.5) / sides
        local x, z, u, v = math.cos(a) / 2, math.sin(a) / 2, math.cos(b) / 2, math.sin(b) / 2
        for _, n in ipairs({ x, 0, z, u, 0, v, u, 1, v, x, 0, z, u, 1, v, x, 1, z, x, 1, z, u, 1, v, 0, 1, 0 }) do
            numbers[#numbers + 1] = n
        end
    end
    return shapes.mesh(numbers)
end

-- A flat disc that fades toward its rim.
local function blot(sides)
    local vertices = { { 0, 0, 0, 1, 1, 1, 1 } }
    for i = 0, sides do
        local angle = 2 * math.pi * i / sides
        vertices[i + 2] = { math.cos(angle), 0, math.sin(angle), 1, 1, 1, 0 }
    end
    return love.graphics.newMesh(shapes.FORMAT, vertices, "fan", "static")
end

shapes.post, shapes.block, shapes.blot = prism(12), prism(4), blot(12)
shapes.sail = shapes.mesh({ 0, 0, 0, 0, 1, 0, 0.1, 0, -0.45, 0.1, 0, -0.45, 0, 1, 0, 0, 0, -1 })

local UNTURNED = { [0] = 0, 0, 0, 1 }

-- Sets the frame for what follows. Both arrays count from 0, as the library's do.
function shapes.place(camera, position, rotation)
    local eye, q = camera.eye, rotation or UNTURNED
    if love.graphics.getShader() ~= shader then
        camera:use(shader)
    end
    shader:send("origin", { position[0] - eye[1], position[1] - eye[2], position[2] - eye[3] })
    shader:send("rotation", { q[0], q[1], q[2], q[3] })
end

-- Stretches a mesh to `size`, swings it about y, and moves it by `offset`.
function shapes.draw(mesh, colour, offset, size, swing)
    shader:send("offset", offset or { 0, 0, 0 })
    shader:send("size", size or { 1, 1, 1 })
    shader:send("swing", swing or 0)
    love.graphics.setColor(colour)
    love.graphics.draw(mesh)
end

return shapes
