-- Every boat has a gun. A shot harms a small hull more than a large one, and takes a block with it.

local GUN = game.properties().gun

local guns = { RANGE = GUN.range, SHOT_SPEED = GUN.shot_speed }

function guns.fire(captain, boat, aim)
    if game.time() >= captain.loaded then
        captain.loaded = game.time() + GUN.reload
        game.launch {
            person = captain.person,
            boat = boat.id,
            from = { boat.x, boat.y + 1, boat.z },
            velocity = { aim[1] * GUN.shot_speed, aim[2] * GUN.shot_speed, aim[3] * GUN.shot_speed },
        }
    end
end

-- The server refuses to take a hull's last block, or too many in a second. The harm is done anyway.
function guns.strike(boat, point, by)
    local block = game.nearest_block(boat.id, point)
    if block and boat.health > 0 then
        command.damage { boat = boat.id, amount = math.min(GUN.blocks / game.hull(boat.id).block_count, 1), by = by }
        pcall(command.build, { boat = boat.id, remove = { block } })
    end
end

return guns
