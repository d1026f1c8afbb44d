extends RefCounted
# A map of the share of the waves that shelters leave, around the camera. When the camera has moved,
# the next is made over many frames.

const _SIDE := 192
const _CELL := 2.0
const _SPAN := _SIDE * _CELL
const _ROWS_EACH_FRAME := 3

var _world: TruewakeWorld
var _texture: ImageTexture
var _middle := Vector2.INF
var _next_middle := Vector2.INF
var _next := PackedFloat32Array()


func _init(world: TruewakeWorld) -> void:
	_world = world


# True if there is a new map to apply.
func follow(eye: Vector3) -> bool:
	var place := Vector2(eye.x, eye.z)
	var is_lost := place.distance_to(_middle) > _SPAN / 3.0
	if is_lost or (_next.is_empty() and place.distance_to(_middle) > _SPAN / 8.0):
		_next_middle = place.snappedf(_CELL)
		_next.clear()
	elif _next.is_empty():
		return false
	var corner := _next_middle + Vector2(-_SPAN / 2.0, -_SPAN / 2.0 + _CELL * _next.size() / _SIDE)
	_next += _world.map_exposure(
			Vector3(corner.x, 0.0, corner.y), _CELL, _SIDE, _SIDE if is_lost else _ROWS_EACH_FRAME)
	if _next.size() < _SIDE * _SIDE:
		return false
	var image := Image.create_from_data(_SIDE, _SIDE, false, Image.FORMAT_RF, _next.to_byte_array())
	image.convert(Image.FORMAT_RH) # Not every device filters whole floats.
	_texture = ImageTexture.create_from_image(image)
	_middle = _next_middle
	_next.clear()
	return true


func apply(material: ShaderMaterial) -> void:
	var corner := _middle - Vector2.ONE * (_SPAN + _CELL) / 2.0
	material.set_shader_parameter(&"tw_exposure_map", _texture)
	material.set_shader_parameter(&"tw_exposure_square", Vector3(corner.x, corner.y, _SPAN))
