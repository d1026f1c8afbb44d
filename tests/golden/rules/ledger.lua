-- The first release wrote ledger.twr, by `truewake rehearse offing --rules ledger.lua --bots 1
-- --seconds 1 --record ledger.twr`. No later build may write it again.

state.accounts = { house = 0 }
state.spent = true
local accounts = state.accounts

function on.start()
    state.spent = nil
    accounts.house = math.mininteger
    accounts[70000] = { gold = 0.1, note = "a\0b", open = false, [0.5] = 1.0 }
    state.pairs = { [{ 1, 2 }] = { 3 } }
end

function on.resume()
    local account = accounts[70000]
    assert(accounts == state.accounts and accounts.house == math.mininteger and state.spent == nil)
    assert(account.gold == 0.1 and account.note == "a\0b" and account.open == false)
    assert(math.type(account[0.5]) == "float")
    local key, value = next(state.pairs)
    assert(key[2] == 2 and value[1] == 3)
    print("done")
end
