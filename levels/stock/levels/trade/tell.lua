-- What players are told: messages, scores and the goal. The other modules only give it data.

local books = require "trade.books"
local fleet = require "trade.fleet"
local market = require "trade.market"

local GOLD, CARGO = 0, 1 -- A person's values, as the level's `scores` name them.
local MOST_VALUE = 0x7fffffff
local GOAL_SHARE = 0.8 -- Of a port's radius, so that whoever stops at the goal is well inside.

local REFUSALS = {
    no_trade = "No trade pays just now. A beacon will show when one does.",
    not_aboard = "You must be aboard your own boat. The action key takes you there.",
    not_in_port = "Sail into the port first.",
    too_fast = "Slow down to trade.",
    unknown = 'Say which good and how many, as in "buy 5 salt". "prices" lists the goods.',
    full = "Your hold is full.",
    cannot_buy = "There is none that you can afford.",
    none_aboard = "You have none of that aboard.",
    cannot_sell = "The port is out of gold for now.",
    too_dear = "You cannot afford a better boat yet.",
    best_boat = "There is no better boat than yours.",
}

local tell = {}

local function say(player, text, ...)
    game.send(player.person, text:format(...))
end

function tell.help(player)
    say(player, "Buy cheap in one port, and sell dear in another. The beacon shows where.")
end

function tell.orders(player)
    say(player, 'Type "prices", "buy 5 salt", "sell salt", "upgrade", "say hello" or, if stranded, "scuttle".')
end

function tell.scores(player, boat)
    game.set_value("person", player.person, GOLD, math.min(books.count(books.purse(player), "gold"), MOST_VALUE))
    game.set_value("person", player.person, CARGO, boat and books.units(boat.id) or 0)
end

function tell.prices(player, port)
    local prices = {}
    for i, good in ipairs(books.GOODS) do
        local ask, bid = market.quote(port, good.name)
        prices[i] = ("%s %s/%s"):format(good.name, ask or "-", bid or "-")
    end
    say(player, "%s sells/buys: %s", port.name, table.concat(prices, ", "))
end

function tell.describe(plan)
    if plan.verb == "upgrade" then
        return ("buy a %s, which holds %d, for %d gold"):format(plan.class, fleet.hold(plan.class), plan.gold)
    end
    return ("%s %d %s at %s, for about %d gold"):format(plan.verb, plan.count, plan.good, plan.port, plan.gold)
end

function tell.plan(player, plan, button)
    if not plan then
        return game.set_goal(player.person, nil)
    end
    local port = market.PORTS[plan.port]
    game.set_goal(player.person, { type = "stop", at = port.center, range = port.radius * GOAL_SHARE, button = button })
    say(player, "Next: %s.", tell.describe(plan))
end

function tell.deal(player, deal)
    if deal.verb == "upgrade" then
        game.broadcast(("%s has bought a %s."):format(player.name, deal.class))
    else
        local did = deal.verb == "buy" and "Bought" or "Sold"
        say(player, "%s %d %s for %d gold.", did, deal.count, deal.good, deal.gold)
    end
end

function tell.refusal(player, reason)
    game.send(player.person, REFUSALS[reason])
end

function tell.wreck(player, units)
    say(player, "Your boat is lost, with %d of cargo. Your gold is safe.", units)
end

return tell
