extends CanvasLayer
# The standings, the rules' clock, the speed and the news. Hailing the others is a remote call.

const _PLACE := 0 # The value in which the rules keep it.
const _KNOT := 0.5144

@export var client: TruewakeClient

var _fading: Tween

@onready var _standings: Label = $Standings
@onready var _clock: Label = $Clock
@onready var _news: Label = $News
@onready var _speed: Label = $Speed


func _ready() -> void:
	client.roster_changed.connect(_rank)
	client.values_changed.connect(_rank)
	client.message_received.connect(func(text: PackedByteArray) -> void: _tell(text.get_string_from_utf8()))
	client.match_finished.connect(func(_result: Variant, _pause: float) -> void: _tell("The race is over"))
	client.reconnecting.connect(_tell.bind("Reconnecting…"))


func _process(_delta: float) -> void:
	var boat := client.get_player_boat()
	_speed.text = "%.0f kn" % absf(boat.get_state().speed / _KNOT) if boat != null else ""
	var clock: Dictionary = client.get_widgets().get("clock", {})
	_clock.text = ""
	if clock.get("type") == "clock":
		var seconds := ceili(absf(clock.get("ends", clock.get("began")) - client.get_match_time()))
		_clock.text = "%s  %d:%02d" % [clock.get("label", ""), floori(seconds / 60.0), seconds % 60]


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if visible and key.keycode == KEY_H and key.pressed and not key.echo:
		if client.get_state() == TruewakeClient.STATE_PLAYING:
			hail.rpc()


@rpc("any_peer", "call_local")
func hail() -> void:
	var member := client.find_member(client.get_person_of_peer(multiplayer.get_remote_sender_id()))
	_tell("%s: Ahoy!" % (member.name if member != null else "Someone"))


func _tell(text: String) -> void:
	_news.text = text
	_news.modulate.a = 1.0
	if _fading != null:
		_fading.kill()
	_fading = create_tween()
	_fading.tween_property(_news, ^"modulate:a", 0.0, 0.5).set_delay(2.5)


func _rank() -> void:
	var rows: Array[Array] = []
	for member in client.get_members():
		if member.person != 0:
			rows.append([client.get_values(TruewakeClient.KIND_PERSON, member.person)[_PLACE], member.name])
	rows.sort()
	var lines := PackedStringArray()
	for row: Array in rows.slice(0, 8):
		lines.append("%s   %s" % [str(row[0]) if row[0] != 0 else "–", row[1]])
	_standings.text = "\n".join(lines)
