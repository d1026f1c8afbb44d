-- What a player can do in port. An order has a `verb`, and may have a `good`, a `count` and the
-- name of a `port`. Each verb gives what was done, or nil and a reason for trade.tell.

local books = require "trade.books"
local fleet = require "trade.fleet"
local market = require "trade.market"

local MOST_SPEED = 2 -- In m/s.

local deals = { VERBS = {} }

function deals.VERBS.buy(player, boat, port, order)
    local good, purse = order.good or port.properties.makes, books.purse(player)
    local room = fleet.hold(boat.class) - books.units(boat.id)
    local count, gold = market.ask(port, good, math.min(order.count or room, room), books.count(purse, "gold"))
    if count == 0 then
        return nil, room <= 0 and "full" or "cannot_buy"
    end
    books.move(purse, market.holder(port), "gold", gold)
    books.move(market.holder(port), boat.id, good, count)
    return { verb = "buy", good = good, count = count, gold = gold }
end

function deals.VERBS.sell(player, boat, port, order)
    local good = order.good or books.first_good(boat.id)
    local held = good and books.count(boat.id, good) or 0
    if held == 0 then
        return nil, "none_aboard"
    end
    local count, gold = market.bid(port, good, math.min(order.count or held, held))
    if count == 0 then
        return nil, "cannot_sell"
    end
    books.move(market.holder(port), books.purse(player), "gold", gold)
    books.move(boat.id, market.holder(port), good, count)
    return { verb = "sell", good = good, count = count, gold = gold }
end

function deals.VERBS.upgrade(player, boat, port)
    local class, gold = fleet.better(boat)
    if not class or books.count(books.purse(player), "gold") < gold then
        return nil, class and "too_dear" or "best_boat"
    end
    fleet.replace(player, boat, class)
    books.move(books.purse(player), market.holder(port), "gold", gold)
    return { verb = "upgrade", class = class, gold = gold }
end

function deals.make(player, order)
    local boat = fleet.boat_of(player)
    if not boat or boat.id ~= player.boat then
        return nil, "not_aboard"
    end
    local port = market.PORTS[order.port] or market.port_of(boat)
    if not port or not market.has(port, boat) then
        return nil, "not_in_port"
    elseif math.abs(boat.speed) > MOST_SPEED then
        return nil, "too_fast"
    elseif order.count == 0 or order.good and not books.GOODS[order.good] then
        return nil, "unknown"
    end
    if boat.health < 1 then
        command.repair { boat = boat.id }
    end
    return deals.VERBS[order.verb](player, boat, port, order)
end

return deals
