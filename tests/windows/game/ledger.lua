local ledger = {}

function ledger.count()
    return game.load("ticks") or 0
end

function ledger.add()
    game.store("ticks", ledger.count() + 1)
end

return ledger
