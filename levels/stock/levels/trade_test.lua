-- truewake rehearse trade.json --test trade_test.lua

local GOODS = game.properties().goods
local DEAL = 0
local HAVEN, EASTGATE, OPEN_SEA = { -305, -275 }, { 435, -210 }, { 0, -100 }

local function held(key, item)
    return (game.load(key) or {})[item] or 0
end

local function gold(player)
    return held("purse/" .. player.account, "gold")
end

local function timber(boat)
    return game.value("boat", boat, 0)
end

local function grant(player, count)
    test.eval(("require('trade.books').move('mainland', 'purse/%s', 'gold', %d)"):format(player.account, count))
end

-- A test cannot see the boats that are put away, so everyone must be here for this.
local function audit()
    for i, good in ipairs { { name = "gold" }, table.unpack(GOODS) } do
        local total = 0
        for _, key in ipairs(game.keys()) do
            total = total + held(key, good.name)
        end
        for _, boat in ipairs(i > 1 and game.boats() or {}) do
            total = total + game.value("boat", boat, i - 2)
        end
        test.equal(total, 0, good.name)
    end
end

local function join_at(place, name)
    local player = test.join(name)
    player:place { at = place }
    return player
end

local function laden(name)
    local player = join_at(HAVEN, name)
    player:send "buy 5 timber"
    test.equal(timber(player.boat), 5)
    return player
end

test.case("the button buys where a good is made, and sells it at a profit", function()
    local ann = join_at(HAVEN, "Ann")
    test.equal(gold(ann), 100)
    test.contains(ann:messages(), "timber at Haven")
    ann:press(DEAL)
    local count = timber(ann.boat)
    assert(count > 0 and gold(ann) < 100)
    test.equal(game.boat(ann.boat).cargo, count * 150)
    test.equal({ game.value("person", ann.person, 0), game.value("person", ann.person, 1) }, { gold(ann), count })
    test.contains(ann:messages(), "timber at Eastgate")
    test.equal({ ann.goal.type, ann.goal.at, ann.goal.button }, { "stop", EASTGATE, DEAL })

    ann:place { at = EASTGATE }
    ann:press(DEAL)
    test.equal(game.boat(ann.boat).cargo, 0)
    assert(gold(ann) > 200)
    audit()
end)

test.case("buying raises a price, and time brings it back", function()
    local function cost()
        return test.eval "select(2, require('trade.market').ask(game.triggers[1], 'salt', 5, 1000))"
    end
    local ann = join_at(HAVEN, "Ann")
    grant(ann, 1000)
    local before = cost()
    ann:send "buy 12 salt"
    local raised = cost()
    assert(raised > before)
    test.advance(30)
    assert(cost() < raised)
end)

test.case("selling straight back makes a loss", function()
    local ann = laden "Ann"
    ann:send "Sell timber, please"
    test.equal(timber(ann.boat), 0)
    assert(gold(ann) < 100)
end)

test.case("an order that cannot be met says why, and costs nothing", function()
    local ann = join_at(HAVEN, "Ann")
    local function refused(order, reason)
        local before = gold(ann)
        ann:send(order)
        test.contains(ann:messages(), reason)
        test.equal(gold(ann), before, order)
    end
    refused("buy gold", "which good")
    refused("buy 0 salt", "which good")
    refused("sell salt", "none of that")
    refused("upgrade", "cannot afford")
    refused("%s\255", "Type")
    refused("prices", "Skerry sells/buys")
    command.place { boat = ann.boat, velocity = { 0, 0, 8 } }
    refused("buy salt", "Slow down")
    ann:place { at = OPEN_SEA }
    refused("buy salt", "into the port")
    ann:place { at = HAVEN }
    grant(ann, 1000)
    ann:send "buy 99999999999999999999 salt"
    test.equal(game.value("boat", ann.boat, 1), 12)
    refused("buy rum", "full")
    audit()
end)

test.case("a better boat takes the cargo over, and the old one goes", function()
    local ann = laden "Ann"
    grant(ann, 800)
    local old, before = ann.boat, gold(ann)
    ann:send "upgrade"
    local boat = game.boat(ann.boat)
    test.equal({ boat.class, boat.owner, boat.cargo, boat.helmsman }, { "packet", "Ann", 750, ann.person })
    test.equal({ gold(ann), game.boat(old) }, { before - 800 })

    ann:leave()
    ann:rejoin()
    test.equal({ game.boat(ann.boat).class, timber(ann.boat) }, { "packet", 5 })
    audit()
end)

test.case("gold and cargo outlast leaving, a restart and a reload", function()
    local ann, bo = laden "Ann", join_at(EASTGATE, "Bo")
    bo:send "buy 3 rum"
    local before = { gold(ann), gold(bo) }
    ann:leave()
    test.restart(86400)
    test.reload()
    ann:rejoin()
    test.equal({ gold(ann), gold(bo) }, before)
    test.equal({ timber(ann.boat), game.boat(ann.boat).cargo, game.value("boat", bo.boat, 3) }, { 5, 750, 3 })
    test.equal(#game.boats(), 4, "theirs and the freighters")
    audit()
end)

test.case("a wreck's cargo sinks, and her owner sets out again", function()
    local ann = laden "Ann"
    local old = ann.boat
    ann:send "scuttle"
    test.await(function() return ann.goal == nil end, 1)
    test.await(function() return ann.boat and ann.boat ~= old end, 10)
    test.equal({ held("seabed", "timber"), timber(ann.boat), gold(ann) }, { 5, 0, 100 })
    audit()
end)

test.case("a boat cannot trade in the tick that wrecks her", function()
    local ann = laden "Ann"
    local say = ("on.message { person = %d, text = %%q } "):format(ann.person)
    test.eval(say:format "scuttle" .. say:format "sell timber")
    test.advance(1)
    test.equal(held("seabed", "timber"), 5)
end)

test.case("only its owner may steer a boat or trade from it", function()
    local ann, bo = laden "Ann", test.join "Bo"
    local boat, own = ann.boat, bo.boat
    command.leave { person = ann.person, at = OPEN_SEA }
    command.leave { person = bo.person, at = { HAVEN[1] + 2.5, HAVEN[2] } }
    test.advance(1)
    bo:press "use"
    test.equal(game.boat(boat).helmsman, nil)
    command.seat { person = bo.person, boat = boat, seat = 1 }
    bo:send "sell timber"
    test.contains(bo:messages(), "your own boat")

    bo:press(DEAL)
    test.equal({ bo.boat, timber(boat) }, { own, 5 })
end)

test.case("a freighter carries goods between ports, and one that is lost is replaced", function()
    test.await(function() return held("freighter.Heron", "salt") > 0 end, 120)
    local old = game.boat "Heron"
    test.equal(old.cargo, 30 * 120)
    command.damage { boat = old.id }
    test.await(function() return test.state().freighters.Heron ~= old.id and game.boat "Heron" end, 20)
    test.equal({ held("seabed", "salt"), game.boat("Heron").cargo }, { 30, 0 })
    audit()
end)

test.case("a bot makes a profit", function()
    local bot = test.join { name = "Bot", bot = true }
    test.await(function() return gold(bot) > 200 end, 180)
    audit()
end)

test.case("a port's panel buys and sells, and is gone at sea", function()
    local ann = join_at(HAVEN, "Ann")
    local function timber_row()
        return table.unpack(ann:shown("port").items[1].rows[1], 2)
    end
    local _, buy_one, _, sell_one = timber_row()
    test.equal({ buy_one.disabled, sell_one.disabled }, { false, true })
    ann:send(buy_one.message)
    test.equal({ timber(ann.boat), gold(ann) }, { 1, 100 - buy_one.label })
    ann:send(select(5, timber_row()).message)
    test.equal(timber_row(), 0)
    ann:place { at = OPEN_SEA }
    test.equal({ ann:shown "port", ann:shown("key").label }, {})
end)
