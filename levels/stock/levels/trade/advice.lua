-- What a trader would do well to do next. A plan is an order for trade.deals, with the `gold` that
-- it would cost or bring. Bots do nothing but follow it.

local books = require "trade.books"
local fleet = require "trade.fleet"
local market = require "trade.market"

local DEAL_METRES = 500 -- A boat goes about so far in the time that a call at a port takes.
local SALE_METRES = 3000 -- And so far in earning what a cargo is worth.
local EMPTY_WEIGHT = 4 -- Against sailing empty, since others may be there first.
local WORKING_GOLD = 300 -- What should be left for cargo, after buying a boat.

local advice = {}

local function best_sale(boat, good)
    local best, best_rate = nil, 0
    for _, port in ipairs(market.PORTS) do
        local count, gold = market.bid(port, good, books.count(boat.id, good))
        local rate = gold / (market.distance(port, boat.x, boat.z) + SALE_METRES)
        if rate > best_rate and port.properties.makes ~= good then
            best, best_rate = { verb = "sell", port = port.name, good = good, count = count, gold = gold }, rate
        end
    end
    return best
end

local function best_purchase(boat, purse)
    local best, best_rate = nil, 0
    for _, from in ipairs(market.PORTS) do
        local good = from.properties.makes
        local count, gold = market.ask(from, good, fleet.hold(boat.class), purse)
        for _, to in ipairs(market.PORTS) do
            local _, paid = market.bid(to, good, count)
            local empty, laden = market.distance(from, boat.x, boat.z), market.distance(to, table.unpack(from.center))
            local rate = (paid - gold) / (EMPTY_WEIGHT * empty + laden + DEAL_METRES)
            if rate > best_rate then
                best, best_rate = { verb = "buy", port = from.name, good = good, count = count, gold = gold }, rate
            end
        end
    end
    return best
end

-- Nil while no trade pays.
function advice.plan(player, boat)
    local good, purse = books.first_good(boat.id), books.count(books.purse(player), "gold")
    local port, class, price = market.port_of(boat), fleet.better(boat)
    if good then
        return best_sale(boat, good)
    elseif port and class and purse >= price + WORKING_GOLD then
        return { verb = "upgrade", port = port.name, class = class, gold = price }
    end
    return best_purchase(boat, purse)
end

return advice
