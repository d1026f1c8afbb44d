-- The yards and the buoy.

local waters = { YARDS = {} }

for _, trigger in ipairs(game.triggers) do
    if trigger.properties.yard then
        waters.YARDS[#waters.YARDS + 1] = trigger
    else
        waters.BUOY = trigger
    end
end

-- The nearest of a list to a boat, and how far off it is. `place` gives an item's x and z.
function waters.nearest(boat, list, place)
    local nearest, least = nil, math.huge
    for _, item in ipairs(list) do
        local x, z = place(item)
        local distance = math.sqrt((x - boat.x) ^ 2 + (z - boat.z) ^ 2)
        if item ~= boat and distance < least then
            nearest, least = item, distance
        end
    end
    return nearest, least
end

function waters.nearest_yard(boat)
    return waters.nearest(boat, waters.YARDS, function(yard)
        return table.unpack(yard.center)
    end)
end

-- A boat can be built on there, and cannot shoot or be shot.
function waters.is_in_yard(boat)
    local yard, distance = waters.nearest_yard(boat)
    return distance <= yard.radius
end

return waters
