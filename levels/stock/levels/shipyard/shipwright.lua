-- Builds a plain, sound boat one step at a time, for bots and for whoever would rather be sailing.

local yard = require "shipyard.yard"

local PLANK, NO_DRIVE = yard.BLOCKS[1], yard.DRIVES[1]

-- Cells of the deck as { x, z }: a bow, which comes before the drive, and then a longer hull.
local BOW = { { 1, -1 }, { 0, -1 }, { 2, -1 }, { 1, -2 } }
local REST = { { 1, 3 }, { 0, 3 }, { 2, 3 }, { 0, -2 }, { 2, -2 }, { 1, -3 }, { 1, 4 }, { 0, 4 }, { 2, 4 } }

local shipwright = {}

local function next_plank(survey, cells)
    for _, cell in ipairs(survey.spare >= PLANK.cost and cells or {}) do
        local x, z = cell[1], cell[2]
        if not survey.at(x, 0, z) and yard.is_joined(survey, x, 0, z) then
            return { label = "Add a plank", x = x, z = z }
        end
    end
end

local function best_drive(survey)
    local best
    for _, drive in ipairs(survey.drive == NO_DRIVE and yard.DRIVES or {}) do
        if drive ~= NO_DRIVE and drive.cost <= survey.spare then
            best = { label = "Add a drive: " .. drive.name:lower(), drive = drive }
        end
    end
    return best
end

-- What is to be done next, with its `label`; or nil.
function shipwright.next_step(survey)
    return next_plank(survey, BOW) or best_drive(survey) or next_plank(survey, REST)
end

-- Gives nothing, or else the reason why not.
function shipwright.work(captain, boat)
    local survey = yard.survey(captain, boat)
    local step = shipwright.next_step(survey)
    if step and step.drive then
        return yard.set_drive(captain, survey, step.drive)
    elseif step then
        return yard.set_block(captain, survey, step.x, 0, step.z, PLANK)
    end
end

return shipwright
