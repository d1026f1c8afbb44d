-- The widgets of the game. Each button sends an order that could have been typed.

local books = require "trade.books"
local fleet = require "trade.fleet"
local market = require "trade.market"
local tell = require "trade.tell"

local screen = {}

local function button(label, message, can)
    return { type = "button", label = label, message = message, disabled = not can }
end

local function goods_list(port, boat, gold)
    local rows, has_room = {}, books.units(boat.id) < fleet.hold(boat.class)
    for i, good in ipairs(books.GOODS) do
        local name, aboard = good.name, books.count(boat.id, good.name)
        local ask, bid = market.quote(port, name)
        local can_buy, can_sell = has_room and ask and ask <= gold, bid and aboard > 0
        rows[i] = {
            name,
            aboard,
            button(ask or "-", "buy 1 " .. name, can_buy),
            button("Max", "buy " .. name, can_buy),
            button(bid or "-", "sell 1 " .. name, can_sell),
            button("All", "sell " .. name, can_sell),
        }
    end
    return { type = "list", columns = { "", "Hold", "Buy", "", "Sell", "" }, rows = rows }
end

local function port_panel(port, boat, gold)
    local items, class, price = { goods_list(port, boat, gold) }, fleet.better(boat)
    if class then
        local label = ("Buy a %s for %d: it holds %d"):format(class, price, fleet.hold(class))
        items[2] = button(label, "upgrade", gold >= price)
    end
    return { type = "panel", title = port.name, items = items }
end

local function prices_list()
    local columns, rows = { "" }, {}
    for i, port in ipairs(market.PORTS) do
        rows[i] = { port.name }
        for j, good in ipairs(books.GOODS) do
            local ask, bid = market.quote(port, good.name)
            columns[j + 1], rows[i][j + 1] = good.name, ("%s/%s"):format(ask or "-", bid or "-")
        end
    end
    return { type = "list", columns = columns, rows = rows }
end

-- Once for each change of the market, and for everyone.
function screen.draw_market()
    game.show("everyone", "prices", {
        type = "panel",
        title = "Prices, to buy/sell",
        folded = true,
        items = { prices_list(), button("Stranded? Scuttle your boat", "ask", true) },
    })
    for _, port in ipairs(market.PORTS) do
        game.show("everyone", "port " .. port.index, { type = "marker", label = port.name, at = port.center })
    end
end

function screen.ask_to_scuttle(player, is_asked)
    game.show(player.person, "scuttle", is_asked and {
        type = "panel",
        title = "Scuttle her?",
        items = {
            "She sinks with her cargo, and you get a lighter.",
            { type = "row", items = { button("Keep her", "keep", true), button("Scuttle", "scuttle", true) } },
        },
    })
end

-- `key` is the game's button that does as the plan says.
function screen.draw(player, plan, key)
    if player.bot then
        return
    end
    local person, boat = player.person, fleet.boat_of(player)
    local gold, aboard = books.count(books.purse(player), "gold"), boat and boat.id == player.boat
    local port = aboard and market.port_of(boat)
    local units, hold = boat and books.units(boat.id), boat and fleet.hold(boat.class)
    local action = boat and not aboard and "Go back aboard"
        or port and plan and plan.port == port.name and tell.describe(plan):gsub("^%l", string.upper)
    game.show(person, "purse", { type = "row", items = {
        { type = "text", text = gold .. " gold", color = "accent" },
        boat and { type = "gauge", label = "Hold", value = units, max = hold, text = units .. "/" .. hold },
    } })
    game.show(person, "plan", plan and not action and { type = "text", text = "Next: " .. tell.describe(plan) })
    game.show(person, "port", port and port_panel(port, boat, gold))
    game.show(person, "key", { type = "prompt", label = action or nil, button = key })
end

return screen
