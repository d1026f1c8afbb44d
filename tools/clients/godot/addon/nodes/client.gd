@tool
@icon("../icons/client.svg")
class_name TruewakeClient
extends TruewakeClientBase
## A player in a match of Truewake.
##
## It joins a server, sends the player's input, predicts the match, and keeps a [TruewakeBoat] or a
## [TruewakePerson] as its child for each that is in view. It dials again when the connection drops,
## and follows the server into each new round or level. While it is joined, [code]@rpc[/code] calls
## go over its connection.
## [codeblock]
## client.joined.connect(func() -> void: print("Aboard ", client.get_player_boat()))
## client.join("127.0.0.1:7777")
## [/codeblock]

## The player is in a match: the first, or another that the server has gone on to.
signal joined
## The server has begun another round or level. Every id is void, and [signal joined] follows.
signal match_changed
## The rules have finished the match. [param intermission] is the seconds until the next, or 0.
signal match_finished(result: Variant, intermission: float)
## The connection has dropped, and the world stands still while the client dials again.
signal reconnecting
## The player has their place back.
signal reconnected
## The client has left, could not join or was sent away. [param reason] is a [code]CLOSE_*[/code].
signal closed(reason: int, text: String)
## Something has happened, or is predicted to have, such as [constant TruewakeWorld.EVENT_IMPACT].
signal event_occurred(event: TruewakeEvent)
## The server has confirmed or cancelled an event that was predicted.
signal event_judged(event: TruewakeEvent)
## The rules have sent a message. For text, call [method PackedByteArray.get_string_from_utf8].
signal message_received(message: PackedByteArray)
## The rules have shown or hidden something: see [method get_widgets].
signal widgets_changed
## A projectile's flight has ended.
signal projectile_landed(landing: TruewakeLanding)
## Someone has come or gone, or changed boats: see [method get_members].
signal roster_changed
## The rules have changed a value: see [method TruewakeClientBase.get_values].
signal values_changed
@warning_ignore_start("unused_signal") # The fleet emits these.
## A boat has come into view.
signal boat_entered(boat: TruewakeBoat)
## A boat has left the view, and its node is about to be freed.
signal boat_exited(boat: TruewakeBoat)
## A person has come into view.
signal person_entered(person: TruewakePerson)
## A person has left the view, and their node is about to be freed.
signal person_exited(person: TruewakePerson)
@warning_ignore_restore("unused_signal")

const _GROUP := &"truewake_clients"
const _DEFAULT_PORT := 7777
const _Actions := preload("actions.gd")
const _Fleet := preload("fleet.gd")
const _Guard := preload("guard.gd")
const _Looks := preload("looks.gd")
const _Scenery := preload("../drawing/scenery.gd")
const _Widgets := preload("widgets.gd")

## What other players see.
@export var player_name := "Skipper"
## Whether to watch, with no person: see [method TruewakeClientBase.watch_point].
@export var spectator := false
## Must equal the server's.
@export var game_version := 0
## Whether [code]@rpc[/code] calls go over this connection. A peer that the game has set is kept.
@export var use_multiplayer := true

@export_group("Scenes")
## A scene for each class of boat, by the class's name. Or give the very file that a class has as
## its [code]model[/code], under that name. Any other class is drawn as its bare hull.
@export var boat_scenes: Dictionary[String, PackedScene] = {}:
	set(value):
		boat_scenes = value
		update_configuration_warnings()
## The scene for a person. Without one they are drawn as a plain figure.
@export var person_scene: PackedScene:
	set(value):
		person_scene = value
		update_configuration_warnings()

@export_group("Input")
## Whether [member controls] is filled in from the input map in each frame. The actions are
## [code]truewake_ahead[/code], [code]_astern[/code], [code]_port[/code], [code]_starboard[/code],
## [code]_boost[/code], [code]_use[/code], [code]_jump[/code] and [code]_bail[/code]. Any that the
## project lacks is given keys and a gamepad's buttons.
@export var read_input := true
## Up to 16 actions, which reach the rules as buttons 0 to 15.
@export var game_actions: Array[StringName] = []:
	set(value):
		game_actions = value
		update_configuration_warnings()

## What the player holds. Set the aim here, and with [member read_input] off, the rest too.
var controls := TruewakeInput.new()
## Further settings for the next join, such as a token, data for the rules or a worse link.
var options := TruewakeClientDesc.new()

var _fleet := _Fleet.new(self)
var _guard := _Guard.new()
var _scenery: _Scenery
var _widgets := _Widgets.new()
var _peer: TruewakePeer
var _status := TruewakeClientStatus.new()
var _session := 0 # Counts joins and leavings, which any signal's handler may cause.
var _in_match := false
var _has_result := false
var _roster_revision := 0
var _values_revision := 0


func _init() -> void:
	if not Engine.is_editor_hint():
		process_mode = PROCESS_MODE_ALWAYS # A paused game would be dropped.
		process_priority = -100
		add_to_group(_GROUP)


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	match what:
		NOTIFICATION_READY:
			_Actions.add_missing()
			set_process_internal(true)
		NOTIFICATION_INTERNAL_PROCESS:
			poll(Time.get_ticks_usec() / 1e6)
		NOTIFICATION_ENTER_TREE:
			_attach_peer()
		NOTIFICATION_EXIT_TREE:
			_detach_peer()
		NOTIFICATION_PREDELETE:
			_guard.put_off_freeing(self)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _Looks.check_strays(owner if owner != null else self)
	for boat_class in boat_scenes:
		warnings += _Looks.check_scene('The scene for "%s"' % boat_class, boat_scenes[boat_class], TruewakeBoat)
	if person_scene != null:
		warnings += _Looks.check_scene("Person Scene", person_scene, TruewakePerson)
	if game_actions.size() > 16:
		warnings.append("Only the first 16 of Game Actions reach the rules.")
	for action in game_actions:
		if not ProjectSettings.has_setting("input/" + action):
			warnings.append('The input map has no action "%s".' % action)
	return warnings


## The first client in a node's tree, or null.
static func find(from: Node) -> TruewakeClient:
	return from.get_tree().get_first_node_in_group(_GROUP) as TruewakeClient


## Starts to join the server at [code]"host"[/code] or [code]"host:port"[/code], and leaves any
## match that the client is in. [signal joined] or [signal closed] follows.
func join(address: String) -> Error:
	address = address.strip_edges()
	if not address.is_empty() and not address.contains(":"):
		address += ":%d" % _DEFAULT_PORT
	_prepare(address)
	return _begin(open(options), false)


## Starts to join a server of this game's own, which must be running.
func join_server(server: TruewakeServer) -> Error:
	if not is_instance_valid(server):
		push_error("TruewakeClient.join_server(): the server is null, or has been freed.")
		return ERR_INVALID_PARAMETER
	_prepare("")
	return _begin(open_on(options, server.get_instance_id()), true)


## Plays a recording: see [method TruewakeClientBase.seek].
func play_recording(path: String) -> Error:
	var desc := TruewakeOfflineDesc.new()
	desc.bytes = FileAccess.get_file_as_bytes(path)
	if desc.bytes.is_empty():
		push_error('TruewakeClient.play_recording(): "%s" is missing or empty.' % path)
		return ERR_FILE_NOT_FOUND
	_reset()
	return open_playback(desc)


## Leaves the match at once, and frees its boats and people.
func leave() -> void:
	var was_open := is_open() and _status.state != STATE_CLOSED
	_reset()
	if was_open:
		_guard.run(closed.emit.bind(CLOSE_LEFT, "the player left"))


## Whether there is a match to draw and to ask of. There still is while the client reconnects, and
## after it has closed, until [method leave].
func has_match() -> bool:
	# A server in this game can take the client into another match between two polls.
	return _in_match and is_open() and get_status().matches_followed == _status.matches_followed


## One of the [code]STATE_*[/code]. Before any join it is [constant TruewakeWorld.STATE_CLOSED].
func get_state() -> int:
	return _status.state if is_open() else int(STATE_CLOSED)


## The player's own figure, or null.
func get_player() -> TruewakePerson:
	return get_person_node(_status.person)


## The boat that the player is aboard, or null.
func get_player_boat() -> TruewakeBoat:
	return get_boat_node(_status.boat)


## Null unless that boat is in view.
func get_boat_node(id: int) -> TruewakeBoat:
	return _fleet.find(KIND_BOAT, id) as TruewakeBoat


## Null unless that person is in view.
func get_person_node(id: int) -> TruewakePerson:
	return _fleet.find(KIND_PERSON, id) as TruewakePerson


## Every player and spectator, near or far.
func get_members() -> Array[TruewakeMember]:
	var members: Array[TruewakeMember] = []
	for index in get_member_count():
		members.append(get_member(index))
	return members


## What the rules have put on this player's screen with [code]game.show[/code]: each widget as a
## dictionary, by its id and in order. The game draws them its own way.
func get_widgets() -> Dictionary:
	return _widgets.list()


## Sends the rules up to 500 bytes of text, which they hear in [code]on.message[/code].
func send_text(text: String) -> Error:
	var bytes := text.to_utf8_buffer()
	if bytes.is_empty() or bytes.size() > GAME_MESSAGE_SIZE:
		push_error("TruewakeClient.send_text(): a message has 1 to 500 bytes, not %d." % bytes.size())
		return ERR_INVALID_PARAMETER
	return send_game_message(bytes)


## Does a frame's work. It is called for you; to run on a clock of your own, call
## [method Node.set_process_internal] with false and then this, with the time in seconds.
func poll(now: float) -> void:
	if not is_open():
		if _in_match:
			_reset()
		return
	if read_input:
		_Actions.read(self, controls, game_actions)
	if controls != null:
		set_input(controls)
	update(now)
	var before := _status
	_status = get_status()
	var steps: Array[Callable] = [_follow_match.bind(before), _follow_peers, _follow_view,
			_follow_game, _follow_state.bind(before)]
	var session := _session
	for step in steps:
		if _is_still(session):
			_guard.run(step)


func _get_scenery() -> _Scenery:
	if not has_match():
		return null
	if _scenery == null:
		_scenery = _Scenery.new(self)
	_scenery.refresh()
	return _scenery


func _prepare(address: String) -> void:
	_reset()
	if options == null:
		options = TruewakeClientDesc.new()
	options.address = address
	options.name = player_name
	options.game_version = game_version
	options.flags = options.flags & CLIENT_MAP | CLIENT_FOLLOW | (int(CLIENT_SPECTATOR) if spectator else 0)


func _begin(error: Error, is_hosting: bool) -> Error:
	if error == OK and use_multiplayer:
		_peer = TruewakePeer.new(self, is_hosting)
		_attach_peer()
	return error


func _reset() -> void:
	_session += 1
	if is_open():
		update(0.0) # Its clock never goes back, so this only sends what waits.
		close()
	_detach_peer()
	_peer = null
	_status = TruewakeClientStatus.new()
	_roster_revision = 0
	_values_revision = 0
	_forget_match()


func _forget_match() -> void:
	_in_match = false
	_has_result = false
	_scenery = null
	_widgets = _Widgets.new()
	_guard.run(_fleet.clear)


func _is_still(session: int) -> bool:
	return session == _session and is_open()


func _attach_peer() -> void:
	if _peer == null or not is_inside_tree():
		return
	var present := multiplayer.multiplayer_peer
	if (present == null or present is OfflineMultiplayerPeer
			or present.get_connection_status() == MultiplayerPeer.CONNECTION_DISCONNECTED):
		multiplayer.multiplayer_peer = _peer
		open_relay()
	else:
		_peer = null


func _detach_peer() -> void:
	if _peer != null and is_inside_tree() and multiplayer.multiplayer_peer == _peer:
		multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


func _follow_match(before: TruewakeClientStatus) -> void:
	if _status.matches_followed != before.matches_followed:
		_forget_match()
		match_changed.emit()


func _follow_peers() -> void:
	if _peer != null:
		_peer._poll()


func _follow_view() -> void:
	var session := _session
	# Waiting for the relay lets a handler of "joined" make remote calls.
	var is_new := (not _in_match and _status.state == STATE_PLAYING
			and (_peer == null or not is_inside_tree() or get_own_peer() != 0))
	if not _in_match and not is_new:
		return
	_in_match = true
	while _is_still(session) and _fleet.follow(poll_presence()):
		pass
	if not _is_still(session):
		return
	_fleet.move()
	for boat in _fleet.follow_building() if _is_still(session) else ([] as Array[TruewakeBoat]):
		if is_instance_valid(boat):
			boat.hull_changed.emit()
	if is_new and _is_still(session):
		joined.emit()


func _follow_game() -> void:
	if not _in_match and _status.state != STATE_CLOSED:
		return
	var session := _session
	while _is_still(session) and _tell_next():
		pass


# Gives one signal. Its handler may close the client, so the caller looks before the next.
func _tell_next() -> bool:
	var message := poll_game_message()
	if not message.is_empty():
		if not _widgets.take(message):
			message_received.emit(message)
	elif not _in_match:
		return false
	elif not (_tell(event_occurred, poll_event()) or _tell(event_judged, poll_verdict())
			or _tell(projectile_landed, poll_landing())):
		return _tell_change()
	return true


func _tell(news: Signal, item: RefCounted) -> bool:
	if item != null:
		news.emit(item)
	return item != null


func _tell_change() -> bool:
	if get_roster_revision() != _roster_revision:
		_roster_revision = get_roster_revision()
		roster_changed.emit()
	elif get_values_revision() != _values_revision:
		_values_revision = get_values_revision()
		values_changed.emit()
	elif _widgets.has_changed:
		_widgets.has_changed = false
		widgets_changed.emit()
	elif not _has_result and not get_result().is_empty():
		_has_result = true
		match_finished.emit(JSON.parse_string(get_result()), get_intermission())
	else:
		return false
	return true


func _follow_state(before: TruewakeClientStatus) -> void:
	if _status.state == before.state:
		return
	if _status.state == STATE_CLOSED:
		if not closed.has_connections() and _status.close_reason != CLOSE_MATCH_OVER:
			push_error("TruewakeClient: %s." % get_close_text())
		closed.emit(_status.close_reason, get_close_text())
	elif _status.state == STATE_RECONNECTING:
		_widgets.break_off()
		reconnecting.emit()
	elif before.state == STATE_RECONNECTING:
		reconnected.emit()
