extends RefCounted
# The flat meshes that shaders lift into the sea and the ground.

const _GroundMap := preload("ground_map.gd")
const TILE_CELLS := 32
const _RINGS := 44
const _GROWTH := 1.17
const _HIGHEST := 12000.0


# In units of the finest cell. A vertex's y is the width of the cells at it.
static func make_sea(detail: int) -> Mesh:
	var steps := PackedVector2Array() # Along one axis: a place, and the width.
	for at in range(-detail, detail + 1):
		steps.append(Vector2(at, 1.0))
	for ring in _RINGS:
		var width := pow(_GROWTH, ring + 1) if ring < _RINGS - 1 else 1e5
		steps.append(Vector2(steps[-1].x + width, width))
		steps.insert(0, Vector2(-steps[-1].x, width))
	var vertices := PackedVector3Array()
	for south in steps:
		for east in steps:
			vertices.append(Vector3(east.x, maxf(east.y, south.y), south.x))
	return _make_grid(vertices, steps.size())


# A unit square, with a skirt that hides the cracks between tiles of different sizes.
static func make_tile() -> Mesh:
	var vertices := PackedVector3Array()
	for row in range(-1, TILE_CELLS + 2):
		for column in range(-1, TILE_CELLS + 2):
			var at := Vector2i(column, row).clampi(0, TILE_CELLS)
			var drop := 0.0 if at == Vector2i(column, row) else -2.0
			vertices.append(Vector3(at.x, drop, at.y) / TILE_CELLS)
	return _make_grid(vertices, TILE_CELLS + 3)


# Out to the horizon. Those near the place have the map's own cells.
static func tile_around(map: _GroundMap, place: Vector2) -> Array[Rect2]:
	var least := map.cell * TILE_CELLS
	var side := least
	while side < 16000.0 + map.get_area().size.length():
		side *= 2.0
	var open: Array[Rect2] = [Rect2(map.corner - Vector2.ONE * side, Vector2.ONE * 2.0 * side)]
	var tiles: Array[Rect2] = []
	while not open.is_empty():
		var tile: Rect2 = open.pop_back()
		var gap := place.distance_to(place.clamp(tile.position, tile.end))
		if tile.size.x < 1.5 * least or gap > 1.5 * tile.size.x or not _is_uneven(map, tile):
			tiles.append(tile)
			continue
		for quarter: Vector2 in [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ONE]:
			open.append(Rect2(tile.position + quarter * tile.size / 2.0, tile.size / 2.0))
	return tiles


static func tile_over(map: _GroundMap) -> Array[Rect2]:
	var tiles: Array[Rect2] = []
	for row in range(0, map.size.y - 1, TILE_CELLS):
		for column in range(0, map.size.x - 1, TILE_CELLS):
			tiles.append(Rect2(map.corner + Vector2(column, row) * map.cell,
					Vector2.ONE * map.cell * TILE_CELLS))
	return tiles


static func lay(multimesh: MultiMesh, tiles: Array[Rect2]) -> void:
	multimesh.instance_count = tiles.size()
	for index in tiles.size():
		var tile := tiles[index]
		multimesh.set_instance_transform(index, Transform3D(
				Basis.from_scale(Vector3.ONE * tile.size.x), Vector3(tile.position.x, 0, tile.position.y)))


# The engine cannot see where a shader puts a mesh, so it is told.
static func adopt(parent: Node, sheet: GeometryInstance3D, material: Material, area: Rect2) -> void:
	sheet.material_override = material
	sheet.top_level = true
	sheet.custom_aabb = AABB(Vector3(area.position.x, -_HIGHEST, area.position.y),
			Vector3(area.size.x, 2.0 * _HIGHEST, area.size.y))
	parent.add_child(sheet, false, Node.INTERNAL_MODE_BACK)


# Off each corner of a map, the ground has that corner's height.
static func _is_uneven(map: _GroundMap, tile: Rect2) -> bool:
	var area := map.get_area()
	return area.has_area() and ((tile.position.x < area.end.x and tile.end.x > area.position.x)
			or (tile.position.y < area.end.y and tile.end.y > area.position.y))


# Each cell is split from north-west to south-east, as the simulation's are.
static func _make_grid(vertices: PackedVector3Array, side: int) -> Mesh:
	var indices := PackedInt32Array()
	for row in side - 1:
		for at in range(row * side, (row + 1) * side - 1):
			indices.append_array([at, at + 1, at + side + 1, at, at + side + 1, at + side])
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_INDEX] = indices
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh
