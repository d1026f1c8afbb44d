-- Who holds what. Gold and goods change hands only by `books.move`, so none is made or lost: the
-- counts of each, over all its holders, add up to 0.
--
-- A holder is a key of the store, or a boat's id. A boat's goods are its values, which the server
-- puts away and brings back with it.

local books = {
    GOODS = game.properties().goods, -- In order, and by name.
    MAINLAND = "mainland", -- It gives and takes without limit, so its counts may be below 0.
    SEABED = "seabed",
}

for i, good in ipairs(books.GOODS) do
    good.value = i - 1
    books.GOODS[good.name] = good
end

local function is_boat(holder)
    return type(holder) == "number"
end

function books.purse(player)
    return "purse/" .. player.account
end

-- An item is "gold", or the name of a good.
function books.count(holder, item)
    if is_boat(holder) then
        return game.value("boat", holder, books.GOODS[item].value)
    end
    return (game.load(holder) or {})[item] or 0
end

-- How many goods it has in all, and their mass.
function books.units(holder)
    local units, mass = 0, 0
    for _, good in ipairs(books.GOODS) do
        local count = books.count(holder, good.name)
        units, mass = units + count, mass + count * good.mass
    end
    return units, mass
end

-- The name of a good that it has, or nil.
function books.first_good(holder)
    for _, good in ipairs(books.GOODS) do
        if books.count(holder, good.name) > 0 then
            return good.name
        end
    end
end

function books.weigh(boat, holder)
    command.cargo { boat = boat, mass = select(2, books.units(holder)) }
end

local function add(holder, item, count)
    if is_boat(holder) then
        game.set_value("boat", holder, books.GOODS[item].value, books.count(holder, item) + count)
        books.weigh(holder, holder)
    else
        local held = game.load(holder) or {}
        held[item] = (held[item] or 0) + count
        game.store(holder, held)
    end
end

function books.move(from, to, item, count)
    assert(count >= 0 and (from == books.MAINLAND or count <= books.count(from, item)), "it is not there to move")
    if count > 0 then
        add(to, item, count)
        add(from, item, -count)
    end
end

-- Moves all its goods, and gives how many.
function books.empty(from, to)
    local units = books.units(from)
    for _, good in ipairs(books.GOODS) do
        books.move(from, to, good.name, books.count(from, good.name))
    end
    return units
end

return books
