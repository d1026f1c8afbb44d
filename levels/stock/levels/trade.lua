-- Buy where a good is made, sell where it is wanted, and save up for a better boat. Button 0 does
-- what the player was last advised to, and a message does whatever they type or pick.

local advice = require "trade.advice"
local books = require "trade.books"
local deals = require "trade.deals"
local fleet = require "trade.fleet"
local freighters = require "trade.freighters"
local market = require "trade.market"
local screen = require "trade.screen"
local tell = require "trade.tell"

local DEAL = 0 -- The button.
local HELM = 0 -- The seat.
local STAKE = 100 -- The least gold with which anyone sets out.
local NEW_BOAT_SECONDS = 5
local CHAT_BYTES = 400 -- Which leaves room in a message for a name.
local LEVEL = game.properties()

state.plans = {} -- The last advice to each person.

-- For a player, or for nil.
local function draw(player)
    if player then
        screen.draw(player, state.plans[player.person], DEAL)
    end
end

local function advise(player)
    local boat = fleet.boat_of(player)
    local plan = boat and advice.plan(player, boat)
    state.plans[player.person] = plan
    tell.scores(player, boat)
    tell.plan(player, plan, DEAL)
    draw(player)
end

local function deal(player, order)
    local done, refusal = deals.make(player, order)
    if done then
        tell.deal(player, done)
        advise(player)
    else
        tell.refusal(player, refusal)
    end
end

-- Players

function on.spawn(player, spawn)
    local boat = fleet.boat_of(player, spawn.boat)
    spawn.boat = boat and boat.id
    spawn.class = not boat and LEVEL.first_boat or nil
end

function on.join(e)
    tell.help(game.player(e.person))
end

function on.spawned(e)
    local player = game.player(e.person)
    local purse, boat = books.purse(player), fleet.boat_of(player)
    if boat and books.units(boat.id) == 0 then
        books.move(books.MAINLAND, purse, "gold", math.max(STAKE - books.count(purse, "gold"), 0))
    end
    advise(player)
end

function on.rejoin(e)
    draw(game.player(e.person))
end

on.boarded, on.left = on.rejoin, on.rejoin

function on.leave(e)
    state.plans[e.person] = nil
end

function on.board(e)
    return e.seat ~= HELM or game.boat(e.boat).owner == game.player(e.person).account
end

function on.button(e)
    if e.button ~= DEAL then
        return
    end
    local player = game.player(e.person)
    local boat = fleet.boat_of(player)
    if not boat or boat.id ~= player.boat then
        return game.respawn(player.person, 0) -- `on.spawn` finds them their boat.
    end
    -- Prices have moved since the advice. If it has changed, they hear that before they spend.
    -- At sea, they hear it again.
    local told, plan = state.plans[player.person], advice.plan(player, boat)
    if told and plan and told.verb == plan.verb and told.port == plan.port and market.port_of(boat) then
        deal(player, plan)
    elseif told or plan then
        advise(player)
    else
        tell.refusal(player, "no_trade")
    end
end

-- As in "buy 5 rum", "sell salt" or "prices".
function on.message(e)
    local player, text = game.player(e.person), e.text:lower()
    local verb, boat = text:match "%a+", fleet.boat_of(player)
    screen.ask_to_scuttle(player, verb == "ask")
    if verb == "ask" or verb == "keep" then
        return
    elseif verb == "say" and #text <= CHAT_BYTES then
        game.broadcast(e.name .. ":" .. e.text:match "%a+(.*)")
    elseif verb == "prices" then
        for _, port in ipairs(market.PORTS) do
            tell.prices(player, port)
        end
    elseif verb == "scuttle" and boat then
        command.damage { boat = boat.id }
    elseif deals.VERBS[verb] then
        deal(player, { verb = verb, good = text:match "%a+%A+(%a+)", count = tonumber(text:match "%d+") })
    else
        tell.orders(player)
    end
end

function on.enter(e)
    local boat = game.boat(e.boat)
    local player = boat and game.player(boat.helmsman)
    if player and e.type == "enter" then
        tell.prices(player, e.trigger)
    end
    draw(player)
end

on.exit = on.enter

-- Boats

function on.wrecked(e)
    local boat = game.boat(e.boat)
    if not boat then
        return
    end
    local lost = books.empty(boat.id, books.SEABED)
    for _, person in ipairs(game.players()) do
        local player = game.player(person)
        if player.account == boat.owner then
            tell.wreck(player, lost)
            advise(player)
            game.respawn(person, NEW_BOAT_SECONDS)
        end
    end
end

-- A sound boat is put away with its cargo. A wreck may go before `on.wrecked` has heard of it.
function on.remove(e)
    local boat = game.boat(e.boat)
    if boat and (boat.wrecked or not boat.owner) then
        books.empty(boat.id, books.SEABED)
    end
end

function on.sunk(e)
    if game.boat(e.boat) then
        command.remove { boat = e.boat }
    end
end

on.arrive = freighters.call_at_port

-- Time

function on.start()
    market.open()
    freighters.tend()
    screen.draw_market()
end

on.resume = screen.draw_market

-- Each second has its share of the players, so that no tick draws for them all.
local function draw_some(second)
    for i, person in ipairs(game.players()) do
        if i % LEVEL.market_seconds == second % LEVEL.market_seconds then
            draw(game.player(person))
        end
    end
end

local function turn_market()
    market.drift()
    freighters.tend()
    screen.draw_market()
    for _, person in ipairs(game.players()) do
        if not state.plans[person] then
            advise(game.player(person))
        end
    end
end

function on.tick()
    if game.tick() % (LEVEL.market_seconds * game.tick_rate) == 0 then
        turn_market()
    elseif game.tick() % game.tick_rate == 1 then
        draw_some(game.tick() // game.tick_rate)
    end
end
