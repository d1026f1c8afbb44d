extends RefCounted
# A scene's ground as a level's terrain.

const _MAX_SIDE := 8193

var fault := ""
var _heights := PackedFloat32Array()
var _size: Vector2i
var _cell: float
var _middle: Vector2
var _lowest := INF
var _highest := -INF


# `ground` is a mesh, or a collider with a HeightMapShape3D.
func read(ground: Node3D, mesh_cell: float) -> bool:
	if ground is MeshInstance3D:
		_sample_mesh(ground as MeshInstance3D, mesh_cell)
	else:
		_copy_shape(ground as CollisionShape3D)
	for height in _heights:
		if not is_nan(height):
			_lowest = minf(_lowest, height)
			_highest = maxf(_highest, height)
	_highest = maxf(_highest, _lowest + 1.0)
	return fault.is_empty()


func describe(file: String) -> Dictionary:
	return {"heightmap": file, "columns": _size.x, "cell": _cell, "min": _lowest, "max": _highest,
			"offset": _middle}


# How far it goes from the origin, along x and z.
func get_reach() -> Vector2:
	return _middle.abs() + Vector2(_size - Vector2i.ONE) * _cell / 2.0


# A hole in the ground is as deep as the rest ever is.
func encode() -> PackedByteArray:
	var bytes := PackedByteArray()
	bytes.resize(2 * _heights.size())
	for index in _heights.size():
		if not is_nan(_heights[index]):
			bytes.encode_u16(2 * index, roundi(remap(_heights[index], _lowest, _highest, 0, 65535)))
	return bytes


func _copy_shape(collider: CollisionShape3D) -> void:
	var shape := collider.shape as HeightMapShape3D
	var at := collider.global_transform
	_cell = at.basis.x.x
	if _cell <= 0.0 or not at.basis.is_equal_approx(Basis.from_scale(Vector3(_cell, at.basis.y.y, _cell))):
		fault = "a heightmap must not be turned, and must have one scale along x and z"
		return
	_size = Vector2i(shape.map_width, shape.map_depth)
	_middle = Vector2(at.origin.x, at.origin.z)
	for height in shape.map_data:
		_heights.append(at.origin.y + height * at.basis.y.y)


func _sample_mesh(node: MeshInstance3D, cell: float) -> void:
	var surface := TriangleMesh.new()
	if node.mesh == null or not surface.create_from_faces(node.global_transform * node.mesh.get_faces()):
		fault = "the terrain has no mesh"
		return
	var box := node.global_transform * node.get_aabb()
	_cell = maxf(cell, 0.05)
	_size = Vector2i((Vector2(box.size.x, box.size.z) / _cell).round()).maxi(1) + Vector2i.ONE
	if maxi(_size.x, _size.y) > _MAX_SIDE:
		fault = "the terrain would have over %d samples a side. Raise Terrain Cell" % _MAX_SIDE
		return
	_middle = Vector2(box.get_center().x, box.get_center().z)
	var corner := _middle - Vector2(_size - Vector2i.ONE) * _cell / 2.0
	var inner := Rect2(box.position.x, box.position.z, box.size.x, box.size.z).grow(-0.002)
	for row in _size.y:
		for column in _size.x:
			var place := (corner + Vector2(column, row) * _cell).clamp(inner.position, inner.end)
			_heights.append(_find_top(surface, Vector3(place.x, box.end.y + 1.0, place.y)))


# A ray may slip between two triangles, so another is tried beside it.
static func _find_top(surface: TriangleMesh, above: Vector3) -> float:
	for nudge: Vector3 in [Vector3.ZERO, Vector3(0.0013, 0, 0.0007)]:
		var hit := surface.intersect_ray(above + nudge, Vector3.DOWN)
		if not hit.is_empty():
			var point: Vector3 = hit["position"]
			return point.y
	return NAN
