extends SubViewport
# Paints the boats' wakes on a map around the camera, which the sea shows as foam.

const _SPAN := 192.0
const _LIFE := 5.0
const _PIXELS := 768

@export var client: TruewakeClient
@export var sea: TruewakeSea


class Patch:
	var place: Vector2
	var drift: Vector2
	var width: float
	var strength: float
	var born: float


var _patches: Array[Patch] = []
var _last_places: Dictionary[int, Vector2] = {}
var _blob := GradientTexture2D.new()

@onready var _canvas := Node2D.new()


func _ready() -> void:
	size = Vector2i(_PIXELS, _PIXELS)
	_blob.gradient = Gradient.new()
	_blob.gradient.colors = [Color.WHITE, Color.TRANSPARENT]
	_blob.fill = GradientTexture2D.FILL_RADIAL
	_blob.fill_from = Vector2(0.5, 0.5)
	_blob.fill_to = Vector2(1.0, 0.5)
	_canvas.scale = Vector2.ONE * _PIXELS / _SPAN
	_canvas.draw.connect(_paint)
	add_child(_canvas)
	sea.set_shader_parameter(&"foam_map", get_texture())
	client.joined.connect(_patches.clear)
	client.boat_exited.connect(func(boat: TruewakeBoat) -> void: _last_places.erase(boat.id))


func _process(_delta: float) -> void:
	if not client.has_match():
		return
	var eye := sea.get_viewport().get_camera_3d().global_position
	var corner := (Vector2(eye.x, eye.z) - Vector2.ONE * _SPAN / 2.0).round()
	for id in client.list_boats():
		if client.get_boat_node(id).position.distance_to(eye) < _SPAN:
			_stir(client.get_boat_node(id))
	while not _patches.is_empty() and _age_of(_patches[0]) > _LIFE:
		_patches.pop_front()
	_canvas.position = -corner * _canvas.scale
	_canvas.queue_redraw()
	sea.set_shader_parameter(&"foam_square", Vector3(corner.x, corner.y, _SPAN))


# A metre apart along its track: the churn astern, and a wave from each side of the bow.
func _stir(boat: TruewakeBoat) -> void:
	var here := Vector2(boat.position.x, boat.position.z)
	var from: Vector2 = _last_places.get_or_add(boat.id, here)
	var astern := Vector2(boat.basis.z.x, boat.basis.z.z) * boat.boat_class.length
	var aside := Vector2(boat.basis.x.x, boat.basis.x.z)
	var beam := boat.boat_class.beam
	var strength := clampf(boat.get_state().speed / 14.0, 0.0, 1.0)
	from = here if from.distance_to(here) > 30.0 else from
	while from.distance_to(here) >= 1.0:
		from = from.move_toward(here, 1.0)
		_add(from + 0.35 * astern, Vector2.ZERO, 1.5 * beam, 0.6 * strength)
		for side: float in [-1.0, 1.0]:
			_add(from - 0.1 * astern + side * aside * beam / 2.0, side * aside * 2.2, 0.9 * beam, 0.5 * strength)
	_last_places[boat.id] = from


func _add(place: Vector2, drift: Vector2, width: float, strength: float) -> void:
	var patch := Patch.new()
	patch.place = place
	patch.drift = drift
	patch.width = width
	patch.strength = strength
	patch.born = client.get_match_time()
	_patches.append(patch)


func _age_of(patch: Patch) -> float:
	return client.get_match_time() - patch.born


func _paint() -> void:
	for patch in _patches if client.has_match() else ([] as Array[Patch]):
		var age := _age_of(patch)
		var extent := Vector2.ONE * patch.width * (1.0 + 0.3 * age)
		var fading := pow(maxf(1.0 - age / _LIFE, 0.0), 3.0)
		_canvas.draw_texture_rect(_blob, Rect2(patch.place + patch.drift * age - extent / 2.0, extent),
				false, Color(1, 1, 1, patch.strength * fading))
