-- The widgets of the game. In a yard, a panel shows one layer of the hull from above, bow first, with
-- a button for each cell.

local fleet = require "shipyard.fleet"
local shipwright = require "shipyard.shipwright"
local waters = require "shipyard.waters"
local yard = require "shipyard.yard"

local LAYERS = { [-1] = "Keel", [0] = "Deck", [1] = "Top" }

local screen = {}

local function button(label, message, selected, disabled)
    return { type = "button", label = label, message = message, selected = selected, disabled = disabled }
end

local function cell_button(survey, x, y, z)
    local kind = survey.at(x, y, z)
    local is_open = kind or yard.is_joined(survey, x, y, z)
    local cell = button(kind and kind.mark or is_open and "+" or "·", ("/cell %d %d"):format(x, z), nil, not is_open)
    cell.color = kind and kind.color
    return cell
end

local function plan_of(survey, y)
    local rows = {}
    for z = yard.LOW[3], yard.HIGH[3] do
        local row = {}
        for x = yard.LOW[1], yard.HIGH[1] do
            row[#row + 1] = cell_button(survey, x, y, z)
        end
        rows[#rows + 1] = row
    end
    return { type = "list", rows = rows }
end

local function layers_row(captain)
    local items = {}
    for y = yard.LOW[2], yard.HIGH[2] do
        items[#items + 1] = button(LAYERS[y] or y, "/layer " .. y, y == captain.layer)
    end
    return { type = "row", items = items }
end

local function blocks_row(captain)
    local items = {}
    for i, kind in ipairs(yard.BLOCKS) do
        local label = ("%s %s %d"):format(kind.mark, kind.name, kind.cost)
        items[i] = button(label, "/block " .. i, i == captain.block)
    end
    return { type = "row", items = items }
end

local function drives_row(survey)
    local items = {}
    for i, drive in ipairs(yard.DRIVES) do
        local label = drive.cost > 0 and drive.name .. " " .. drive.cost or drive.name
        local is_too_dear = drive.cost - survey.drive.cost > math.max(survey.spare, 0)
        items[i] = button(label, "/drive " .. i, drive == survey.drive, is_too_dear)
    end
    return { type = "row", items = items }
end

local function figures_of(boat)
    local hull = game.hull(boat.id)
    if hull.reserve <= 0 then
        return { type = "text", text = "She is too heavy to float.", color = "bad" }
    end
    local drive = game.class(boat.class).drive
    local speed = drive == "none" and "No drive" or drive == "sail" and "Under sail"
        or ("%.1f m/s"):format(hull.top_speed)
    return ("%s, %.1f t, floats %.1f t more"):format(speed, hull.mass / 1000, hull.reserve / 1000)
end

local function yard_panel(captain, boat, survey)
    return { type = "panel", title = waters.nearest_yard(boat).name, items = {
        drives_row(survey),
        plan_of(survey, captain.layer),
        layers_row(captain),
        blocks_row(captain),
        figures_of(boat),
        { type = "row", items = { button("Launch again", "/relaunch"), button("Scrap her", "/scrap") } },
    } }
end

local SEA_PANEL = { type = "panel", title = "Stranded?", folded = true, items = {
    "The yard will build her again.",
    button("Scuttle her", "/scuttle"),
} }

local function task_of(captain, survey)
    return survey.drive == yard.DRIVES[1] and "Give her a drive"
        or captain.rounded and "Come home to a yard" or "Round the buoy"
end

local function action_of(captain, boat, survey)
    if game.player(captain.person).boat ~= boat.id then
        return { type = "prompt", label = "Go back aboard" }
    elseif not waters.is_in_yard(boat) then
        return { type = "prompt", label = "Fire", aimed = true }
    end
    local step = shipwright.next_step(survey)
    return { type = "prompt", label = step and step.label }
end

-- `key` is the game's button.
function screen.draw(captain, key)
    local person, boat = captain.person, fleet.boat_of(captain)
    local survey, timber = boat and yard.survey(captain, boat), yard.timber(captain)
    local action = boat and action_of(captain, boat, survey) or { type = "prompt" }
    action.button = key
    game.show(person, "key", action)
    game.show(person, "task", boat and { type = "text", text = task_of(captain, survey), color = "accent" })
    game.show(person, "timber", boat and {
        type = "gauge",
        label = "Timber",
        value = survey.cost,
        max = timber,
        text = ("%d of %d used"):format(survey.cost, timber),
    })
    local is_home = boat and waters.is_in_yard(boat)
    game.show(person, "yard", is_home and yard_panel(captain, boat, survey))
    game.show(person, "sea", boat and not is_home and SEA_PANEL)
end

function screen.draw_chart()
    for _, place in ipairs(game.triggers) do
        game.show("everyone", "place " .. place.index, { type = "marker", label = place.name, at = place.center })
    end
end

return screen
