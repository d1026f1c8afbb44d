-- The ports and their prices. A price follows from a port's stock, so each unit that is bought or
-- sold moves it. In time the mainland brings every stock back to where the season has it.

local books = require "trade.books"

local MADE, USUAL, WANTED = 300, 100, 20 -- Stocks. At the usual one a good has its listed price.
local TILL = 5000
local BID_PERCENT = 90 -- Of the price, which is what a port pays.
local DRIFT = 20 -- Each round closes one part in so many of the gap.
local YEAR_SECONDS, SWING = 1200, 0.4

local market = { PORTS = {} } -- The level's triggers, in order and by name.

for i, port in ipairs(game.triggers) do
    market.PORTS[i], market.PORTS[port.name] = port, port
end

function market.holder(port)
    return "port." .. port.name
end

function market.distance(port, x, z)
    return math.sqrt((port.center[1] - x) ^ 2 + (port.center[2] - z) ^ 2)
end

function market.has(port, boat)
    return market.distance(port, boat.x, boat.z) <= port.radius
end

function market.port_of(boat)
    for _, port in ipairs(market.PORTS) do
        if market.has(port, boat) then
            return port
        end
    end
end

-- Prices

-- Of the unit that comes or goes while the port has `stock` others.
local function price(good, stock)
    return math.max(books.GOODS[good].price * 2 * USUAL // (USUAL + stock), 1)
end

-- How many of up to `most` the port will sell for `gold`, and what they cost.
function market.ask(port, good, most, gold)
    local stock, count, cost = books.count(market.holder(port), good), 0, 0
    while count < math.min(most, stock) and cost + price(good, stock - count - 1) <= gold do
        count, cost = count + 1, cost + price(good, stock - count - 1)
    end
    return count, cost
end

-- How many of up to `most` the port can pay for, and what it pays.
function market.bid(port, good, most)
    local stock, till = books.count(market.holder(port), good), books.count(market.holder(port), "gold")
    local count, paid = 0, 0
    while count < most and paid + price(good, stock + count) <= till do
        count, paid = count + 1, paid + price(good, stock + count) * BID_PERCENT // 100
    end
    return count, paid
end

-- What one unit costs, and what it brings. Either is nil if the port cannot deal.
function market.quote(port, good)
    local for_sale, ask = market.ask(port, good, 1, math.maxinteger)
    local wanted, bid = market.bid(port, good, 1)
    return for_sale > 0 and ask or nil, wanted > 0 and bid or nil
end

-- Time

local function settle(port, item, level, parts)
    local holder = market.holder(port)
    local gap = math.floor(level) - books.count(holder, item)
    local count = math.ceil(math.abs(gap) / parts)
    books.move(gap > 0 and books.MAINLAND or holder, gap > 0 and holder or books.MAINLAND, item, count)
end

local function restock(port, parts)
    settle(port, "gold", TILL, parts)
    for i, good in ipairs(books.GOODS) do
        local stock = good.name == port.properties.makes and MADE or good.name == port.properties.wants and WANTED
        local season = math.sin(2 * math.pi * (game.time() / YEAR_SECONDS + i / #books.GOODS) + port.index)
        settle(port, good.name, (stock or USUAL) * (1 + SWING * season), parts)
    end
end

-- The store outlasts a match, so only a port that is new to it starts afresh.
function market.open()
    for _, port in ipairs(market.PORTS) do
        if not game.load(market.holder(port)) then
            restock(port, 1)
        end
    end
end

function market.drift()
    for _, port in ipairs(market.PORTS) do
        restock(port, DRIFT)
    end
end

return market
