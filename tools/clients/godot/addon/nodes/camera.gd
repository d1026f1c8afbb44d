@tool
@icon("../icons/camera.svg")
class_name TruewakeCamera
extends Camera3D
## Follows the player from astern, and keeps clear of the water and the ground.

const _Finder := preload("finder.gd")

## Whose player to follow; by default, the first client in the tree.
@export var client: TruewakeClient:
	set(value):
		client = value
		update_configuration_warnings()
## How far behind it keeps, in lengths of the boat. It adds 4 m to that.
@export_range(0.0, 5.0, 0.05) var distance := 1.3
## How steeply it looks down.
@export_range(0.0, 85.0, 0.5, "radians_as_degrees") var elevation := deg_to_rad(14.0)
## How far round it is from dead astern. Set this to look about.
@export_range(-180.0, 180.0, 0.5, "radians_as_degrees") var orbit := 0.0

var _yaw := 0.0
var _height := 0.0
var _range := 0.0 # 0 while it follows nobody.


func _ready() -> void:
	set_process(not Engine.is_editor_hint())
	if not Engine.is_editor_hint():
		physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _process(delta: float) -> void:
	client = client if is_instance_valid(client) else TruewakeClient.find(self)
	var subject: Node3D = client.get_player() if client != null and client.has_match() else null
	if subject == null:
		_range = 0.0
		return
	var boat := client.get_player_boat()
	var length := 1.0
	var middle := subject.position
	if boat != null and client.get_player().get_state().stance == TruewakeWorld.STANCE_SEATED:
		subject = boat
		length = boat.hull.length
		middle = boat.transform * boat.hull.middle
	var share := 1.0 - exp(-3.0 * delta) if _range > 0.0 else 1.0
	_yaw = lerp_angle(_yaw, subject.rotation.y, share)
	_range = lerpf(_range, 4.0 + distance * length, share)
	_height = lerpf(_height, middle.y + 1.2 + 0.12 * length, share)
	var focus := Vector3(middle.x, _height, middle.z)
	var eye := focus + Basis.from_euler(Vector3(-elevation, _yaw + orbit, 0.0)).z * _range
	var sea := client.sample_sea(eye, client.get_match_time())
	eye.y = maxf(eye.y, 0.6 + (sea.height if sea.water != 0 else client.probe(eye).ground))
	look_at_from_position(eye, focus)


func _get_configuration_warnings() -> PackedStringArray:
	return _Finder.warnings(self, client)
