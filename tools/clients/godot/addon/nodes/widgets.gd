extends RefCounted
# What the rules show with game.show. It comes in game messages, as a stream of lines of JSON for each
# of two screens.

const _SCREENS: Array[int] = [0x2A697500, 0x2B697500] # "\0ui*" is everyone's, and "\0ui+" the player's.
const _LONGEST_LINE := 32768
const _LINE_FEED := 10

var has_changed := false

var _shown: Array[Dictionary] = [{}, {}]
var _unread: Array[PackedByteArray] = [[], []]


# False if the message is an ordinary one.
func take(message: PackedByteArray) -> bool:
	var screen := _SCREENS.find(message.decode_u32(0)) if message.size() >= 4 else -1
	if screen < 0:
		return false
	var bytes := _unread[screen] + message.slice(4)
	while bytes.has(_LINE_FEED):
		var end := bytes.find(_LINE_FEED)
		_read_line(screen, bytes.slice(0, end))
		bytes = bytes.slice(end + 1)
	_unread[screen] = bytes if bytes.size() <= _LONGEST_LINE else PackedByteArray()
	return true


# The rest of any line will not come.
func break_off() -> void:
	_unread = [[], []]


func list() -> Dictionary:
	var widgets := {}
	for screen in _shown:
		for id: Variant in screen:
			if screen[id] is Dictionary:
				widgets[id] = screen[id]
	return widgets


# A client may come in the middle of a line, which is then no JSON.
func _read_line(screen: int, line: PackedByteArray) -> void:
	var json := JSON.new()
	if line.is_empty() or char(line[0]) not in "[{" or json.parse(line.get_string_from_utf8()) != OK:
		return
	var shown := _shown[screen] if json.data is Dictionary else {}
	for id: Variant in json.data:
		shown[id] = json.data[id] if json.data is Dictionary else _shown[screen].get(id)
	_shown[screen] = shown
	has_changed = true
