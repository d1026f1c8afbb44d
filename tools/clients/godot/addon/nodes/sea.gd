@tool
@icon("../icons/sea.svg")
class_name TruewakeSea
extends Node3D
## Draws every body of water in a match, with the very surface that its boats float on.
##
## The mesh follows the camera. Its cells suit the waves, and widen beyond [member detail] of them.
## It draws in the world's frame, wherever this node is put.

const _Exposure := preload("../drawing/exposure.gd")
const _Finder := preload("finder.gd")
const _Grids := preload("../drawing/grids.gd")
const _Scenery := preload("../drawing/scenery.gd")
const _MATERIAL := preload("../drawing/sea.tres")
const _TOLERANCE := 0.008 # Metres by which a triangle may cut a crest.

## Whose match to draw; by default, that of the first client in the tree.
@export var client: TruewakeClient:
	set(value):
		client = value
		update_configuration_warnings()
## A material of your own. Start from a copy of [code]drawing/sea.tres[/code] and its shader.
@export var material: ShaderMaterial:
	set(value):
		material = value
		_revision = -1
		update_configuration_warnings()
## How many of the finest cells lie on each side of the camera. On the stock offing a cell is 0.5 m.
@export_range(16, 256) var detail := 80:
	set(value):
		detail = clampi(value, 16, 256)
		_grid = null

var _scenery: _Scenery
var _revision := -1
var _sheets: Array[MeshInstance3D] = []
var _grid: Mesh
var _quad := PlaneMesh.new()
var _exposure: _Exposure
var _parameters: Dictionary[StringName, Variant] = {}


func _init() -> void:
	if not Engine.is_editor_hint():
		process_priority = 100 # After the camera has moved.
		process_mode = PROCESS_MODE_ALWAYS


func _ready() -> void:
	set_process(not Engine.is_editor_hint())


func _process(_delta: float) -> void:
	var scenery := _find_client()._get_scenery() if _find_client() != null else null
	if scenery != _scenery or (scenery != null and scenery.revision != _revision):
		_rebuild(scenery)
	var camera := get_viewport().get_camera_3d()
	var eye := camera.global_position if camera != null else Vector3.ZERO
	for index in _sheets.size():
		_update_sheet(index, eye)
	if _exposure != null and _exposure.follow(eye):
		for sheet in _sheets:
			_exposure.apply(sheet.material_override as ShaderMaterial)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _Finder.warnings(self, client)
	if material != null and (material.shader == null or not material.shader.code.contains("tw_lift")):
		warnings.append("The material's shader must include drawing/surface.gdshaderinc, and call "
				+ "tw_lift() in vertex().")
	return warnings


## The water at a point, at the instant that is drawn: its height, slope, current and wind.
func sample(point: Vector3) -> TruewakeSeaSample:
	if _find_client() == null or not client.has_match():
		push_error('TruewakeSea.sample(): no client is in a match yet; wait for its signal "joined".')
		return null
	return client.sample_sea(point, client.get_match_time())


## The height of the surface at a point, with its waves; or NAN on dry land.
func get_height(point: Vector3) -> float:
	var found := sample(point)
	return found.height if found != null and found.water != 0 else NAN


## Which way the surface faces at a point.
func get_normal(point: Vector3) -> Vector3:
	var found := sample(point)
	return Vector3(-found.slope.x, 1, -found.slope.y).normalized() if found != null else Vector3.UP


## Sets a uniform of the material, for every body of water, in this match and those to come.
func set_shader_parameter(parameter: StringName, value: Variant) -> void:
	_parameters[parameter] = value
	for sheet in _sheets:
		(sheet.material_override as ShaderMaterial).set_shader_parameter(parameter, value)


func _find_client() -> TruewakeClient:
	if not is_instance_valid(client):
		client = TruewakeClient.find(self) if is_inside_tree() else null
	return client


func _rebuild(scenery: _Scenery) -> void:
	for sheet in _sheets:
		sheet.free()
	_sheets.clear()
	_exposure = _exposure if scenery == _scenery else null
	_scenery = scenery
	if scenery == null:
		return
	_revision = scenery.revision
	for water in scenery.waters:
		var own := (material if material != null else _MATERIAL).duplicate() as ShaderMaterial
		for parameter in _parameters:
			own.set_shader_parameter(parameter, _parameters[parameter])
		scenery.apply_water(own, water)
		own.set_shader_parameter(&"tw_lava", water.view.lava)
		if _exposure != null:
			_exposure.apply(own)
		var sheet := MeshInstance3D.new()
		sheet.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		_sheets.append(sheet)
		_Grids.adopt(self, sheet, own, water.bounds)


func _update_sheet(index: int, eye: Vector3) -> void:
	var sheet := _sheets[index]
	var time := client.get_match_time()
	var waves := client.get_waves(index, eye, time)
	if waves == null:
		return
	var own := sheet.material_override as ShaderMaterial
	var trains := waves.trains
	var cell := _choose_cell(trains, waves.count) if waves.count > 0 else 2.0 * _Scenery.HORIZON
	if waves.count > 0:
		_grid = _grid if _grid != null else _Grids.make_sea(detail)
		_exposure = _exposure if _exposure != null else _Exposure.new(client)
	var mesh := _grid if waves.count > 0 else _quad
	if sheet.mesh != mesh:
		sheet.mesh = mesh
	var place := Vector2(eye.x, eye.z)
	own.set_shader_parameter(&"tw_origin", place)
	own.set_shader_parameter(&"tw_middle", place.snappedf(cell) if waves.count > 0 else place)
	own.set_shader_parameter(&"tw_cell", cell)
	own.set_shader_parameter(&"tw_surface", waves.surface)
	own.set_shader_parameter(&"tw_fade_depth", waves.fade_depth)
	own.set_shader_parameter(&"tw_count", waves.count)
	own.set_shader_parameter(&"tw_trains", trains)
	own.set_shader_parameter(&"tw_time", fmod(time, 3600.0))


# A chord across a cell's diagonal lies a quarter of the curvature times the cell squared off its arc.
static func _choose_cell(trains: PackedVector4Array, count: int) -> float:
	var curvature := 1e-6
	for index in count:
		var train := trains[index]
		curvature += absf(train.w) * TAU * TAU * (train.x * train.x + train.y * train.y)
	var widest := clampf(sqrt(4.0 * _TOLERANCE / curvature), 0.125, 1.0)
	return pow(2.0, floorf(2.0 * log(widest) / log(2.0)) / 2.0) # In steps, so that it seldom changes.
