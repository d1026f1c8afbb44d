-- A camera that trails the player, and the sky behind all that it sees.
local tw = require("truewake")

local Camera = {}
Camera.__index = Camera

local ZOOM = 1.8

-- What every shader shares. Positions are counted from the eye, where floats are at their finest.
Camera.glsl = [[
#pragma language glsl3
uniform vec3 eye, right, up, ahead;
uniform float aspect, zoom;
const vec3 sun = vec3(-0.48, 0.64, 0.6);
const vec3 haze = vec3(0.8, 0.88, 0.94);

vec4 project(vec3 p) {
    float depth = dot(p, ahead);
    return vec4(zoom * dot(p, right) / aspect, zoom * dot(p, up), depth - 1.0, depth);
}
vec3 sky(vec3 ray) {
    return mix(haze, vec3(0.27, 0.52, 0.86), smoothstep(0.0, 0.5, ray.y));
}
vec3 hazed(vec3 colour, vec3 p) {
    return mix(haze, colour, exp(-length(p) / 1400.0));
}
]]

function Camera.new()
    local sky = love.graphics.newShader(Camera.glsl .. [[
        vec4 effect(vec4 colour, Image image, vec2 uv, vec2 pixel) {
            vec2 at = (2.0 * pixel / love_ScreenSize.xy - 1.0) / zoom;
            return vec4(sky(normalize(ahead + right * at.x * aspect - up * at.y)), 1.0);
        }]])
    return setmetatable({ sky = sky, distance = 10, zoom = ZOOM }, Camera)
end

-- The eye stops short of a hill or a bridge that would hide the player.
local function clear_eye(client, target, eye)
    local ray = tw.struct("tw_ray", { passes = tw.HIT_BOAT + tw.HIT_WATER, from = target, to = eye })
    local hit = client:cast(ray)
    if not hit or hit.kind == 0 then
        return eye
    end
    return { hit.point[0], hit.point[1] + 1, hit.point[2] }
end

function Camera:follow(client, player, seconds)
    local boat = player.stance == tw.STANCE_SEATED and client:boat(player.boat)
    local subject = boat or player
    local distance = boat and 6 + 1.6 * client:class(boat.class_index).length or 9
    local ease, heading = 1 - math.exp(-3 * seconds), math.rad(subject.heading)
    local turn = (heading - (self.heading or heading) + math.pi) % (2 * math.pi) - math.pi
    self.heading = (self.heading or heading) + turn * ease
    self.distance = self.distance + (distance - self.distance) * ease

    local east, south, tilt = math.sin(self.heading), -math.cos(self.heading), 0.22
    local x, y, z = subject.position[0], subject.position[1] + 2, subject.position[2]
    self.eye = clear_eye(client, { x, y, z },
        { x - east * self.distance, y + 0.3 * self.distance, z - south * self.distance })
    self.right = { -south, 0, east }
    self.up = { east * math.sin(tilt), math.cos(tilt), south * math.sin(tilt) }
    self.ahead = { east * math.cos(tilt), -math.sin(tilt), south * math.cos(tilt) }
end

-- Where a point is on the screen, and how far ahead.
function Camera:locate(x, y, z)
    local function along(axis)
        return (x - self.eye[1]) * axis[1] + (y - self.eye[2]) * axis[2] + (z - self.eye[3]) * axis[3]
    end
    local width, height = love.graphics.getDimensions()
    local depth = along(self.ahead)
    local scale = ZOOM * height / 2 / depth
    return width / 2 + scale * along(self.right), height / 2 - scale * along(self.up), depth
end

function Camera:use(shader)
    self.aspect = love.graphics.getWidth() / love.graphics.getHeight()
    for _, name in ipairs({ "eye", "right", "up", "ahead", "aspect", "zoom" }) do
        if shader:hasUniform(name) then
            shader:send(name, self[name])
        end
    end
    love.graphics.setShader(shader)
end

function Camera:draw_sky()
    self:use(self.sky)
    love.graphics.rectangle("fill", 0, 0, love.graphics.getDimensions())
end

return Camera
