extends RefCounted
# What the sea and the terrain both need of one level: its ground, and the outlines of its waters.

const GroundMap := preload("ground_map.gd")
const HORIZON := 40000.0
const EVERYWHERE := Rect2(-HORIZON, -HORIZON, 2.0 * HORIZON, 2.0 * HORIZON)
const _MAX_CORNERS := 128
const _MAX_WATERS := 256


class Water:
	var index: int
	var view: TruewakeWaterView
	var outline: PackedVector2Array
	var bounds: Rect2
	var bed: GroundMap # Null unless it has a depth, with which it may hollow the ground.

	func get_floor() -> float:
		return view.surface - view.depth if view.depth > 0.0 else -INF


var terrain: GroundMap
var waters: Array[Water] = []
var revision := 0 # Rises whenever a body of water is added, moved or removed.

var _world: TruewakeWorld
var _walls: Rect2
var _outlines: ImageTexture # Two rows for each body: its own outline, and that of its bed's map.
var _next_checked := 0
var _ground_revision := 0


func _init(world: TruewakeWorld) -> void:
	_world = world
	_read_ground()


# Looks at one body of water each time.
func refresh() -> void:
	var count := _world.get_water_count()
	_next_checked = (_next_checked + 1) % maxi(count, 1)
	if _world.get_ground_revision() != _ground_revision:
		_read_ground()
	elif count != waters.size() or (count > 0 and not _is_current(_next_checked)):
		_read_waters()


# Where bodies overlap the later counts, unless one lies wholly above the other.
func apply_water(material: ShaderMaterial, water: Water) -> void:
	var holes := PackedInt32Array()
	for later: Water in waters.slice(water.index + 1):
		if (later.bounds.intersects(water.bounds) and later.get_floor() < water.view.surface
				and water.get_floor() < later.view.surface):
			holes.append(2 * later.index)
	_apply(material, water.bed if water.bed != null else terrain,
			2 * water.index if water.bounds != EVERYWHERE else -1, holes)
	material.set_shader_parameter(&"tw_bounds", _as_edges(water.bounds))


# For a body's bed; or with null, for the terrain less every bed.
func apply_ground(material: ShaderMaterial, water: Water) -> void:
	if water != null:
		_apply(material, water.bed, 2 * water.index + 1, [])
		return
	var holes := PackedInt32Array()
	for each in waters:
		if each.bed != null:
			holes.append(2 * each.index + 1)
	_apply(material, terrain, -1, holes)


func _apply(material: ShaderMaterial, ground: GroundMap, outline: int, holes: PackedInt32Array) -> void:
	ground.apply(material)
	material.set_shader_parameter(&"tw_outlines", _outlines)
	material.set_shader_parameter(&"tw_outline", outline)
	material.set_shader_parameter(&"tw_hole_count", holes.size())
	holes.resize(_MAX_WATERS)
	material.set_shader_parameter(&"tw_holes", holes)


func _read_ground() -> void:
	var level := _world.get_level()
	_ground_revision = _world.get_ground_revision()
	_walls = Rect2(-level.size / 2.0, level.size)
	terrain = GroundMap.new(level.terrain_corner, level.terrain_cell,
			Vector2i(level.terrain_columns, level.terrain_rows), _world.get_terrain_heights())
	waters.clear()
	_read_waters()


func _is_current(index: int) -> bool:
	var view := _world.get_water(index)
	return (index < waters.size() and view.id == waters[index].view.id
			and absf(view.surface - waters[index].view.surface) < 0.25
			and _world.get_water_outline(index) == waters[index].outline)


func _read_waters() -> void:
	var read: Array[Water] = []
	for index in _world.get_water_count():
		read.append(waters[index] if _is_current(index) else _read_water(index))
	waters = read
	revision += 1
	var image := Image.create_empty(2 + _MAX_CORNERS, 2 * waters.size() + 1, false, Image.FORMAT_RGBAF)
	for water in waters:
		_write_outline(image, 2 * water.index, water.bounds, water.outline)
		if water.bed != null:
			var area := water.bed.get_area()
			_write_outline(image, 2 * water.index + 1, area, [area.position,
					Vector2(area.end.x, area.position.y), area.end, Vector2(area.position.x, area.end.y)])
	_outlines = ImageTexture.create_from_image(image)


# A row has the bounds, how many corners there are, and those.
static func _write_outline(image: Image, row: int, bounds: Rect2, corners: PackedVector2Array) -> void:
	image.set_pixel(0, row, Color(bounds.position.x, bounds.position.y, bounds.end.x, bounds.end.y))
	image.set_pixel(1, row, Color(corners.size(), 0, 0))
	for at in corners.size():
		image.set_pixel(2 + at, row, Color(corners[at].x, corners[at].y, 0))


func _read_water(index: int) -> Water:
	var water := Water.new()
	water.index = index
	water.view = _world.get_water(index)
	water.outline = _world.get_water_outline(index)
	var bounds := Rect2(water.outline[0], Vector2.ZERO)
	for corner in water.outline:
		bounds = bounds.expand(corner)
	var is_everywhere := water.outline.size() == 4 and bounds.grow(0.01).encloses(_walls)
	for corner in water.outline:
		is_everywhere = is_everywhere and corner.abs().distance_to(_walls.end) < 0.01
	water.bounds = EVERYWHERE if is_everywhere else bounds
	if water.view.depth > 0.0:
		bounds = bounds.grow(terrain.cell) # As far as the terrain's own coarse hollow reaches.
		var cell := maxf(maxf(0.25, sqrt(bounds.get_area()) / 256.0), bounds.size.length() / 1020.0)
		var size := Vector2i((bounds.size / cell).ceil()) + Vector2i.ONE
		water.bed = GroundMap.new(bounds.position, cell, size, _world.map_ground(
				Vector3(bounds.position.x, 0.0, bounds.position.y), cell, size.x, size.y))
	return water


static func _as_edges(area: Rect2) -> Vector4:
	return Vector4(area.position.x, area.position.y, area.end.x, area.end.y)
