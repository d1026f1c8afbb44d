-- What the rules show on players' screens.

---@alias tw.Color "good"|"bad"|"accent"|"dim"|string Or as "#ff8800".
---@alias tw.Text string|number
---@alias tw.Item tw.Text|tw.TextWidget|tw.Gauge|tw.Clock|tw.Button|tw.Row|tw.List

---@class tw.TextWidget
---@field type "text"
---@field text tw.Text
---@field color? tw.Color

---@class tw.Gauge
---@field type "gauge"
---@field value number
---@field max? number 1 by default.
---@field label? tw.Text
---@field text? tw.Text It stands beside the bar.
---@field color? tw.Color

---@class tw.Clock
---@field type "clock"
---@field ends? number It counts down to this `game.time()`.
---@field began? number Or up from this one.
---@field label? tw.Text
---@field color? tw.Color

---@class tw.Button
---@field type "button"
---@field label tw.Text
---@field message string What a press sends to `on.message`.
---@field disabled? boolean
---@field selected? boolean
---@field color? tw.Color

---@class tw.Row
---@field type "row"
---@field items tw.Item[] Side by side.

---@class tw.List
---@field type "list"
---@field rows tw.Item[][]
---@field columns? tw.Text[] Their headings.

---@class tw.Panel
---@field type "panel"
---@field title tw.Text
---@field items tw.Item[]
---@field folded? boolean It comes with only its title showing.

---@class tw.Marker
---@field type "marker"
---@field label tw.Text
---@field at? tw.Place
---@field boat? tw.Thing With both, `at` stands in while the boat is out of view.
---@field color? tw.Color

---@class tw.Prompt
---@field type "prompt"
---@field label? tw.Text What the action key does. With none, it is not offered.
---@field button? integer The game's button that it presses.
---@field aimed? boolean A click or a tap on the world presses it too, aimed there.

---@alias tw.Widget tw.TextWidget|tw.Gauge|tw.Clock|tw.Button|tw.Row|tw.List|tw.Panel|tw.Marker|tw.Prompt

---Shows a widget until another of that id takes its place. Only a change is sent.
---@param person tw.Thing|"everyone"
---@param id string
---@param widget? tw.Widget|false Nil or false hides it.
function game.show(person, id, widget) end
