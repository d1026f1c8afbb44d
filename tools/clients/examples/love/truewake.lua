-- libtruewake through LuaJIT's FFI. The declarations are read from the library's own headers, so
-- they cannot drift from it.
local ffi = require("ffi")

local root = love.filesystem.getSource() .. "/../../../.."
local include = os.getenv("TRUEWAKE_INCLUDE") or root .. "/net/include"
local library = os.getenv("TRUEWAKE_LIBRARY") or root .. "/build/libtruewake.so"

local tw = {}

function tw.source(name)
    local file = assert(io.open(include .. "/truewake/" .. name))
    local text = file:read("*a")
    file:close()
    return text
end

-- The FFI has no preprocessor, and these headers need little of one.
local declared = {}
local function declare(name)
    if declared[name] then
        return
    end
    declared[name] = true
    local text = tw.source(name)
    for other in text:gmatch('#include "(.-)"') do
        declare(other)
    end
    ffi.cdef((text:gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", "\n"):gsub("TW_API", "")))
end

declare("client.h")
declare("roster.h")
local C = ffi.load(library)

-- tw.BUTTON_USE is TW_BUTTON_USE, and tw.client_update is tw_client_update.
setmetatable(tw, {
    __index = function(_, name)
        return C[(name:find("^%u") and "TW_" or "tw_") .. name]
    end,
})

-- A struct for the library to read, with its size set.
function tw.struct(name, fields)
    local struct = ffi.new(name, fields)
    struct.size = ffi.sizeof(struct)
    return struct
end

local Client = {}
Client.__index = Client

function tw.connect(desc)
    local handle, problem = ffi.new("tw_client *[1]"), ffi.new("char[256]")
    if tw.client_create(tw.struct("tw_client_desc", desc), handle, problem, 256) ~= tw.OK then
        error(ffi.string(problem), 0)
    end
    return setmetatable({ handle = ffi.gc(handle[0], tw.client_destroy) }, Client)
end

function Client:destroy()
    tw.client_destroy(ffi.gc(self.handle, nil))
    self.handle = nil
end

-- Wraps a call that ends in a struct and its size, to give the struct or nil.
local function getter(call, name)
    local struct = ffi.typeof(name)
    return function(self, ...)
        local arguments, result = { ... }, struct()
        arguments[#arguments + 1] = result
        arguments[#arguments + 1] = ffi.sizeof(struct)
        return call(self.handle, unpack(arguments)) == tw.OK and result or nil
    end
end

Client.status = getter(tw.client_get_status, "tw_client_status")
Client.stats = getter(tw.client_get_stats, "tw_client_stats")
Client.level = getter(tw.client_get_level, "tw_level_view")
Client.class = getter(tw.client_get_class, "tw_class_view")
Client.solid = getter(tw.client_get_solid, "tw_solid_view")
Client.berth = getter(tw.client_get_berth, "tw_berth_view")
Client.probe = getter(tw.client_probe, "tw_probe")
Client.cast = getter(tw.client_cast, "tw_hit")
Client.sea = getter(tw.client_sample_sea, "tw_sea_sample")
Client.water = getter(tw.client_get_water, "tw_water_view")
Client.waves = getter(tw.client_get_waves, "tw_waves")
Client.boat = getter(tw.client_get_boat, "tw_boat_view")
Client.person = getter(tw.client_get_person, "tw_person_view")
Client.member = getter(tw.client_find_member, "tw_member")
Client.map_boat = getter(tw.client_get_map_boat, "tw_map_boat")
Client.rope = getter(tw.client_get_rope, "tw_rope_view")

-- Wraps a call that takes from a queue, for use in a `for` loop.
local function poller(call, name)
    local take = getter(call, name)
    return function(self)
        return function()
            return take(self)
        end
    end
end

Client.events = poller(tw.client_poll_event, "tw_event")
Client.presences = poller(tw.client_poll_presence, "tw_presence")

-- Wraps a call that fills an array of items of `width` numbers, to give a list of those numbers.
local function lister(call, width)
    return function(self, index)
        local count = call(self.handle, index, nil, 0)
        local numbers, list = ffi.new("double[?]", count * width), {}
        call(self.handle, index, numbers, count)
        for i = 1, count * width do
            list[i] = numbers[i - 1]
        end
        return list
    end
end

Client.solid_mesh = lister(tw.client_get_solid_mesh, 9)
Client.hull_mesh = lister(tw.client_get_hull_mesh, 9)
Client.water_outline = lister(tw.client_get_water_outline, 2)

function Client:time()
    return tw.client_match_time(self.handle)
end

function tw.has(flags, flag)
    return bit.band(flags, flag) ~= 0
end

return tw
