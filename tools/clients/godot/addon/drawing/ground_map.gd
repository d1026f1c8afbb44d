extends RefCounted
# A grid of heights, as shaders read it.

var corner: Vector2
var cell: float
var size: Vector2i
var _heights: PackedFloat32Array
var _texture: ImageTexture


func _init(from: Vector2, spacing: float, samples: Vector2i, heights: PackedFloat32Array) -> void:
	corner = from
	cell = spacing if spacing > 0.0 else 1.0
	size = samples
	_heights = heights
	_texture = ImageTexture.create_from_image(
			Image.create_from_data(size.x, size.y, false, Image.FORMAT_RF, heights.to_byte_array()))


func get_area() -> Rect2:
	return Rect2(corner, Vector2(size - Vector2i.ONE) * cell)


func apply(material: ShaderMaterial) -> void:
	material.set_shader_parameter(&"tw_ground_map", _texture)
	material.set_shader_parameter(&"tw_ground_grid", Vector3(corner.x, corner.y, cell))


func make_body() -> StaticBody3D:
	var collider := CollisionShape3D.new()
	if size == Vector2i.ONE:
		collider.shape = WorldBoundaryShape3D.new()
		collider.position.y = _heights[0]
	else:
		var shape := HeightMapShape3D.new()
		shape.map_width = size.x
		shape.map_depth = size.y
		shape.map_data = _heights
		collider.shape = shape
		collider.position = Vector3(get_area().get_center().x, 0.0, get_area().get_center().y)
		collider.scale = Vector3(cell, 1.0, cell)
	var body := StaticBody3D.new()
	body.add_child(collider)
	return body
