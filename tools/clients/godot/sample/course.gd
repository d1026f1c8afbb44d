extends Node3D
# A buoy at each of the level's triggers, and a beacon over the one that the rules want next.

const _Parts := preload("boats/parts.gd")

@export var client: TruewakeClient
@export var sea: TruewakeSea

var _buoys: Array[Node3D] = []
@onready var _beacon := Label3D.new()


func _ready() -> void:
	_beacon.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	_beacon.fixed_size = true
	_beacon.no_depth_test = true
	_beacon.pixel_size = 0.0008
	_beacon.font_size = 48
	_beacon.modulate = Color.GOLD
	_beacon.vertical_alignment = VERTICAL_ALIGNMENT_BOTTOM
	add_child(_beacon)
	client.joined.connect(_lay_buoys)


func _process(_delta: float) -> void:
	visible = client.has_match()
	if not visible:
		return
	for buoy in _buoys:
		var height := sea.get_height(buoy.position)
		buoy.position.y = 0.0 if is_nan(height) else height
		buoy.quaternion = Quaternion(Vector3.UP, sea.get_normal(buoy.position))
	var goal := client.get_goal()
	_beacon.visible = goal.type == TruewakeClient.GOAL_PASS and client.get_player() != null
	if _beacon.visible:
		_beacon.position = Vector3(goal.at.x, 7.0, goal.at.y)
		_beacon.text = "%.0f m\n|" % client.get_player().position.distance_to(_beacon.position)


func _lay_buoys() -> void:
	for buoy in _buoys:
		buoy.queue_free()
	_buoys.clear()
	for index in client.get_trigger_count():
		var center := client.get_trigger(index).center
		var buoy := Node3D.new()
		buoy.position = Vector3(center.x, 0.0, center.y)
		_Parts.add_cone(buoy, Vector3(0, 0.1, 0), Vector3(1.0, 1.1, 0.8), Color.ORANGE_RED)
		_Parts.add_cone(buoy, Vector3(0, 1.0, 0), Vector3(0.55, 0.7, 1.0), Color.WHITE)
		_Parts.add_cone(buoy, Vector3(0, 2.1, 0), Vector3(0.2, 0.55, 1.2), Color.ORANGE_RED)
		_Parts.add_ball(buoy, Vector3(0, 2.9, 0), 0.3, Color.GOLD)
		add_child(buoy)
		_buoys.append(buoy)
