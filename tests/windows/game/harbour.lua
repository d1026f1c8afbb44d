-- Counts ticks twice over, so that a resume shows whether the store and `state` are of one tick.
local ledger = require "ledger"

state.ticks = state.ticks or 0

function on.tick()
    state.ticks = state.ticks + 1
    ledger.add()
end

function on.admin(e)
    if e.body.post then
        game.call(e.body.post, { name = "Zoë" })
    end
    return { state = state.ticks, store = ledger.count(), reply = state.reply }
end

function on.reply(e)
    state.reply = e.ok and e.body.name or e.error
end
