@tool
@icon("../icons/server.svg")
class_name TruewakeServer
extends TruewakeServerBase
## Runs a match, with its rules, inside the game: offline, or hosted for friends.
##
## [codeblock]
## if server.host() == OK:
##     client.join_server(server)
## [/codeblock]
## It answers the same queries as a client, of the whole match and with no lag. Its signals come
## after the ticks of each frame, and their handlers may give commands.

## A player has come into the match. [method TruewakeServerBase.get_player] says who they are.
signal player_joined(person: int)
## A player has left for good.
signal player_left(person: int)
## A player has sent the rules a message.
signal message_received(person: int, message: PackedByteArray)
## Any event that the rules hear of, those above too.
signal event_occurred(event: TruewakeServerEvent)
## The server has stopped: by [method stop], or because its last match is over.
signal stopped

const _Guard := preload("guard.gd")
const _LevelFiles := preload("../level/level_files.gd")
const _PATHS: Array[StringName] = [ # Of the options.
	&"resume", &"record", &"record_dir", &"save_dir", &"web_root", &"tls_cert", &"tls_key", &"backend_ca"
]

## A level's file, or the name of a stock level such as [code]cove[/code] or [code]regatta[/code].
@export_file_path("*.json") var level := "offing":
	set(value):
		level = value
		update_configuration_warnings()
## A Lua script to take the place of the level's own rules.
@export_file_path("*.lua") var rules := "":
	set(value):
		rules = value
		update_configuration_warnings()
## The UDP port on which it hosts. 0 picks a free one: see [method TruewakeServerBase.get_status].
@export_range(0, 65535) var port := 7777
## Where it listens when it hosts: every interface, or with 127.0.0.1 only this machine.
@export var bind_address := "0.0.0.0"
## With the bots.
@export_range(1, 64, 1, "or_greater") var max_players := 16:
	set(value):
		max_players = value
		update_configuration_warnings()
## Opponents, who obey the goals that the rules set. Each costs as much as a client does.
@export_range(0, 16, 1, "or_greater") var bots := 0:
	set(value):
		bots = value
		update_configuration_warnings()
## How many matches to play before stopping; 0 is for ever.
@export_range(0, 16, 1, "or_greater") var rounds := 0
## Must equal each client's.
@export var game_version := 0
## A folder such as [code]user://saves/world[/code]. The match is then saved there as it goes, and
## carries on from there at the next start.
@export var save_folder := "":
	set(value):
		save_folder = value
		update_configuration_warnings()

## Stops the match's clock, and keeps everyone connected. Offline, so does [member SceneTree.paused].
var paused := false
## Further settings for the next start, such as a key for tokens or a file to record to.
var options := TruewakeServerDesc.new()

var _guard := _Guard.new()
var _is_offline := false


func _init() -> void:
	if not Engine.is_editor_hint():
		process_mode = PROCESS_MODE_ALWAYS
		process_priority = -200


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and not Engine.is_editor_hint():
		set_process_internal(true)
	elif what == NOTIFICATION_INTERNAL_PROCESS:
		poll(Time.get_ticks_usec() / 1e6)
	elif what == NOTIFICATION_PREDELETE:
		_guard.put_off_freeing(self)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	for path: String in [level, rules]:
		if _LevelFiles.is_missing(path):
			warnings.append('There is no file "%s".' % path)
		elif path.begins_with("res://") and not _LevelFiles.will_be_exported():
			warnings.append('Enable the Truewake plugin in the project settings, or an exported game '
					+ 'will lack "%s".' % path)
	if level.is_empty():
		warnings.append("Give a level's file, or the name of a stock level.")
	if bots >= max_players:
		warnings.append("The bots take every place. Raise Max Players.")
	if save_folder.begins_with("res://"):
		warnings.append("An exported game cannot write to res://. Put Save Folder in user://.")
	return warnings


## Starts a match with no port, for [method TruewakeClient.join_server]. It stops any that runs.
func start() -> Error:
	return _start(true)


## The same, and lets others join on [member port].
func host() -> Error:
	return _start(false)


## Tells every client, finishes any save, and frees the match and the port.
func stop() -> void:
	if is_open():
		close()
		_guard.run(_tell_events)
		_guard.run(stopped.emit)


## Does one step of a scenario, in a level's own units, and gives the id of what it makes, or 0.
## [codeblock]
## server.command({"do": "spawn", "class": "dinghy", "at": Vector2(10, 0), "heading": 90})
## [/codeblock]
func command(step: Dictionary) -> int:
	return command_json(JSON.stringify(_LevelFiles.to_json(step)))


## Ends the match, and tells the clients its result.
func finish(result: Variant = null) -> Error:
	return finish_json(JSON.stringify(_LevelFiles.to_json(result)))


## Loads another level while play goes on, and then takes every player into it.
func change_level(next: String) -> Error:
	if not _check_file("change_level", next):
		return ERR_FILE_NOT_FOUND
	return change_level_file(_LevelFiles.on_disk(next))


## Writes the match as it is now. To carry on from the file, give its path as the
## [code]resume[/code] of [member options].
func save(path: String) -> Error:
	return save_file(ProjectSettings.globalize_path(path))


## Runs the ticks that are due. It is called for you; to run on a clock of your own, call
## [method Node.set_process_internal] with false and then this, with the time in seconds.
func poll(now: float) -> void:
	if not is_open():
		return
	set_frozen(paused or (_is_offline and is_inside_tree() and get_tree().paused))
	if update(now):
		_guard.run(_tell_events)
	else:
		stop()


func _check_file(caller: String, path: String) -> bool:
	if _LevelFiles.is_missing(path):
		push_error('TruewakeServer.%s(): there is no file "%s".' % [caller, path])
	return not _LevelFiles.is_missing(path)


func _start(is_offline: bool) -> Error:
	var caller := "start" if is_offline else "host"
	if not _check_file(caller, level) or not _check_file(caller, rules):
		return ERR_FILE_NOT_FOUND
	stop()
	_is_offline = is_offline
	var error := open(_describe())
	_guard.run(_tell_events)
	return error


func _describe() -> TruewakeServerDesc:
	var desc := TruewakeServerDesc.new()
	for property: Dictionary in ClassDB.class_get_property_list(&"TruewakeServerDesc", true):
		var key: StringName = property["name"]
		if options != null:
			desc.set(key, options.get(key))
	desc.flags |= int(SERVER_NO_SOCKET) if _is_offline else 0
	desc.level = _LevelFiles.on_disk(level)
	desc.rules = _LevelFiles.on_disk(rules)
	desc.port = 0 if _is_offline else port
	desc.bind = "" if _is_offline else bind_address
	desc.max_players = max_players
	desc.bots = bots
	desc.rounds = rounds if rounds != 0 else 0xFFFFFFFF
	desc.game_version = game_version
	for key in _PATHS:
		desc.set(key, ProjectSettings.globalize_path(str(desc.get(key))))
	if not save_folder.is_empty():
		DirAccess.make_dir_recursive_absolute(save_folder)
		desc.record_dir = ProjectSettings.globalize_path(save_folder)
		desc.resume = desc.record_dir
	return desc


func _tell_events() -> void:
	var event := poll_event()
	while event != null:
		match event.type:
			EVENT_LOG:
				_log(event.kind, event.reason)
			EVENT_JOIN:
				player_joined.emit(event.person)
			EVENT_LEAVE:
				player_left.emit(event.person)
			EVENT_MESSAGE:
				message_received.emit(event.person, event.data)
			EVENT_LEVEL_FAILED:
				push_error("TruewakeServer: the next level did not load: %s" % event.reason)
		if event.type != EVENT_LOG:
			event_occurred.emit(event)
		event = poll_event()


func _log(severity: int, text: String) -> void:
	if severity == LOG_WARNING:
		push_warning("TruewakeServer: " + text.trim_prefix("warning: "))
	elif severity == LOG_INFO:
		print("TruewakeServer: ", text)
	elif text != get_error_text(): # The call that failed has given that one.
		printerr(text)
