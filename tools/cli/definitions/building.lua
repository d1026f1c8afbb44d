-- Classes, hulls and their blocks.

---@alias tw.Block integer[] { x, y, z, weight }. Cells count to starboard, up and astern.

---@class tw.Measures
---@field length number
---@field beam number
---@field draught number
---@field height number From its bottom to its deck.
---@field mass number In kg.
---@field top_speed number

---@class tw.Class: tw.Measures
---@field name string
---@field drive "propeller"|"oars"|"sail"|"none"

---@class tw.Hull: tw.Measures
---@field built boolean Whether it has been built on, or came from a blueprint.
---@field reserve number What it could carry before it went under, in kg. Under 0, it sinks.
---@field center_of_mass tw.Vector In the hull's frame.
---@field block_count integer With 0 it is not of blocks, and the rest are nil.
---@field block_size? number
---@field corner? tw.Vector The port, bottom and bow corner of cell { 0, 0, 0 }, in the hull's frame.
---@field low? integer[] The least cell that has a block.
---@field high? integer[] The greatest.

---One of the level's classes, or one that was defined in play.
---@param name string
---@return tw.Class?
---@nodiscard
function game.class(name) end

---A boat's hull as it is now.
---@param boat? tw.Thing
---@return tw.Hull?
---@nodiscard
function game.hull(boat) end

---@param boat? tw.Thing
---@return tw.Block[] blocks By y, then z, then x. Empty unless it is a boat of blocks.
---@nodiscard
function game.blocks(boat) end

---Plain data, from which `command.spawn` makes the same hull.
---@param boat? tw.Thing
---@return tw.command.spawn.blueprint? blueprint Nil unless it is a boat of blocks.
---@nodiscard
function game.blueprint(boat) end

---The cell that holds a point of the world. Its weight is 0 if it is empty.
---@param boat? tw.Thing
---@param point tw.Vector
---@return tw.Block?
---@nodiscard
function game.block_at(boat, point) end

---The block that is nearest to a point of the world, such as that of a hit or an impact.
---@param boat? tw.Thing
---@param point tw.Vector
---@return tw.Block?
---@nodiscard
function game.nearest_block(boat, point) end
