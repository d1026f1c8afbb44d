@tool
@icon("../icons/terrain.svg")
class_name TruewakeTerrain
extends Node3D
## Builds the ground and the solids of a match's level, and again for each new level.
##
## The ground is exactly the simulation's near the camera, and coarser far from it. It is drawn in the
## world's frame, wherever this node is put.

## A solid has been given its node. Hide it or add to it, to draw the solid your own way.
signal solid_built(node: MeshInstance3D, index: int)

const _Figures := preload("../drawing/figures.gd")
const _Finder := preload("finder.gd")
const _Guard := preload("guard.gd")
const _Grids := preload("../drawing/grids.gd")
const _Scenery := preload("../drawing/scenery.gd")
const _GROUND := preload("../drawing/ground.tres")
const _SOLID := preload("../drawing/solid.tres")
const _SOLIDS_EACH_FRAME := 32 # So many are asked whether a command has switched them.

## Whose level to build; by default, that of the first client in the tree.
@export var client: TruewakeClient:
	set(value):
		client = value
		update_configuration_warnings()
## Turn this off if your own scene has the ground.
@export var build_ground := true
## Likewise, for the solids.
@export var build_solids := true
## Whether they also collide in Godot's physics, for rays and props. Boats and people never need it.
@export var use_collision := false
## A material of your own. Start from a copy of [code]drawing/ground.tres[/code] and its shader.
@export var ground_material: ShaderMaterial:
	set(value):
		ground_material = value
		update_configuration_warnings()
## A material of your own for the solids. They have no UVs, so map any texture by triplanar.
@export var solid_material: Material

var _guard := _Guard.new()
var _scenery: _Scenery
var _revision := -1
var _built: Node3D # Holds all that is of one level.
var _sheets: Array[MultiMeshInstance3D] = [] # The terrain, and then each bed that water hollows.
var _tile: Mesh
var _tiled_at := Vector2.INF
var _solids: Array[Variant] = []
var _solid_revisions := PackedInt64Array()
var _additions_revision := 0
var _next_solid := 0


func _init() -> void:
	if not Engine.is_editor_hint():
		process_priority = 100 # After the camera has moved.
		process_mode = PROCESS_MODE_ALWAYS


func _ready() -> void:
	set_process(not Engine.is_editor_hint())


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_guard.put_off_freeing(self)


func _process(_delta: float) -> void:
	client = client if is_instance_valid(client) else TruewakeClient.find(self)
	var scenery := client._get_scenery() if client != null else null
	if scenery != _scenery:
		_begin_level(scenery)
	if scenery != null and build_ground:
		_follow_ground()
	if scenery != null and build_solids:
		_guard.run(_follow_solids)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _Finder.warnings(self, client)
	var shader := ground_material.shader if ground_material != null else _GROUND.shader
	if shader == null or not shader.code.contains("tw_ground"):
		warnings.append("The ground's shader must include drawing/maps.gdshaderinc, and add "
				+ "tw_ground() to each vertex.")
	return warnings


## The node that draws a solid, or null.
func get_solid_node(index: int) -> MeshInstance3D:
	var is_there := index >= 0 and index < _solids.size() and is_instance_valid(_solids[index])
	return _solids[index] if is_there else null


func _begin_level(scenery: _Scenery) -> void:
	if is_instance_valid(_built):
		_built.queue_free()
	_scenery = scenery
	_revision = -1
	_sheets.clear()
	_solids.clear()
	_solid_revisions.clear()
	if scenery == null:
		return
	_built = Node3D.new()
	_built.top_level = true
	add_child(_built, false, INTERNAL_MODE_BACK)
	if use_collision and build_ground:
		_built.add_child(scenery.terrain.make_body())


func _follow_ground() -> void:
	if _scenery.revision != _revision:
		_lay_sheets()
	var camera := get_viewport().get_camera_3d()
	var eye := camera.global_position if camera != null else Vector3.ZERO
	var place := Vector2(eye.x, eye.z)
	if place.distance_to(_tiled_at) > _scenery.terrain.cell * _Grids.TILE_CELLS / 4.0:
		_tiled_at = place
		_Grids.lay(_sheets[0].multimesh, _Grids.tile_around(_scenery.terrain, place))


func _lay_sheets() -> void:
	for sheet in _sheets:
		sheet.queue_free()
	_sheets.clear()
	_revision = _scenery.revision
	_tiled_at = Vector2.INF
	_add_sheet(null)
	for water in _scenery.waters:
		if water.bed != null:
			_Grids.lay(_add_sheet(water), _Grids.tile_over(water.bed))


func _add_sheet(water: _Scenery.Water) -> MultiMesh:
	var own := (ground_material if ground_material != null else _GROUND).duplicate() as ShaderMaterial
	_scenery.apply_ground(own, water)
	var shore := water if water != null or _scenery.waters.is_empty() else _scenery.waters[0]
	own.set_shader_parameter(&"tw_shore", shore.view.surface if shore != null else -1e5)
	_tile = _tile if _tile != null else _Grids.make_tile()
	var sheet := MultiMeshInstance3D.new()
	sheet.multimesh = MultiMesh.new()
	sheet.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	sheet.multimesh.mesh = _tile
	sheet.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	_sheets.append(sheet)
	_Grids.adopt(_built, sheet, own, water.bed.get_area() if water != null else _Scenery.EVERYWHERE)
	return sheet.multimesh


func _follow_solids() -> void:
	var count := client.get_level().solid_count
	var additions := client.get_additions()
	if count != _solids.size() or additions.solid_revision != _additions_revision:
		_additions_revision = additions.solid_revision
		_rebuild_solids(mini(additions.level_solid_count, _solids.size()), count)
	for _each in mini(count, _SOLIDS_EACH_FRAME) if _is_current() else 0:
		_next_solid = (_next_solid + 1) % count
		_switch_solid(_next_solid)


# A signal's handler may have left the match, or freed this node.
func _is_current() -> bool:
	return (is_instance_valid(_built) and is_instance_valid(client) and client._scenery == _scenery
			and client.has_match())


# Commands add and remove those that follow the level's own.
func _rebuild_solids(first: int, count: int) -> void:
	var had := _solids.size()
	for index in range(count, had):
		_free_solid(index)
	_solids.resize(count)
	_solid_revisions.resize(count)
	for index in range(first, count):
		if _is_current() and (index >= had or client.get_solid(index).revision != _solid_revisions[index]):
			_free_solid(index)
			_add_solid(index)


func _free_solid(index: int) -> void:
	if get_solid_node(index) != null:
		get_solid_node(index).queue_free()
	_solids[index] = null


func _add_solid(index: int) -> void:
	_solid_revisions[index] = client.get_solid(index).revision
	var faces := client.get_solid_mesh(index)
	if faces.is_empty():
		return
	var node := MeshInstance3D.new()
	node.mesh = _Figures.make_mesh(faces)
	node.material_override = solid_material if solid_material != null else _SOLID
	if use_collision:
		node.create_trimesh_collision()
	_solids[index] = node
	_built.add_child(node)
	_switch_solid(index)
	solid_built.emit(node, index)


# Its process mode holds whether it is enabled, so that a game may hide it for good.
func _switch_solid(index: int) -> void:
	var node := get_solid_node(index)
	var is_enabled := client.get_solid(index).enabled
	if node != null and is_enabled == (node.process_mode == PROCESS_MODE_DISABLED):
		node.process_mode = PROCESS_MODE_INHERIT if is_enabled else PROCESS_MODE_DISABLED
		node.layers = 1 if is_enabled else 0
