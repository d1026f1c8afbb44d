extends "../support/story.gd"
# Compares the sea and the ground, as they are rendered, with the simulation. Seen from straight
# above, a speck in each pixel shows if it is over the surface, and is hidden if it is under.

const SIDE := 128
const RUNGS: Array[float] = [0.005, 0.01, 0.015, 0.02]

var _view := SubViewport.new()
var _camera := Camera3D.new()
var _specks := MultiMeshInstance3D.new()
var _client: TruewakeClient


func _set_stage(level: String, drawn: Node) -> void:
	_client = add_client()
	await go_aboard(add_server(level), _client)
	for _frame in 300:
		step()
	_view.size = Vector2i(SIDE, SIDE)
	_view.own_world_3d = true
	_view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	_camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	_camera.rotation.x = -PI / 2.0
	_camera.far = 100.0
	var red := StandardMaterial3D.new()
	red.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	red.albedo_color = Color.RED
	_specks.material_override = red
	_specks.multimesh = MultiMesh.new()
	_specks.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	_specks.multimesh.mesh = PlaneMesh.new()
	_specks.multimesh.instance_count = SIDE * SIDE
	for node: Node in [_camera, _specks, drawn]:
		_view.add_child(node)
	add_child(_view)


func _count_seen(lift: float) -> int:
	_specks.position.y = lift
	await get_tree().process_frame
	await RenderingServer.frame_post_draw
	var pixels := _view.get_texture().get_image()
	var seen := 0
	for index in SIDE * SIDE:
		var color := pixels.get_pixel(index % SIDE, index >> 7)
		seen += int(color.r > 0.9 and color.g < 0.1)
	return seen


# `height` gives the simulation's at a point; or NAN, for a pixel that is left out.
func _compare(what: String, middle: Vector2, span: float, height: Callable, rungs := RUNGS) -> void:
	_camera.position = Vector3(middle.x, 50.0, middle.y)
	_camera.size = span
	var count := 0
	for index in SIDE * SIDE:
		var place := middle + (Vector2(index % SIDE + 0.5, (index >> 7) + 0.5) / SIDE - Vector2(0.5, 0.5)) * span
		var at := Vector3(place.x, 0.0, place.y)
		at.y = height.call(at)
		count += int(at.is_finite())
		_specks.multimesh.set_instance_transform(index, Transform3D(
				Basis.from_scale(Vector3.ONE * 0.3 * span / SIDE), at if at.is_finite() else Vector3.UP * 999.0))
	var wrong := 0
	for rung in rungs:
		wrong = count - await _count_seen(rung) + await _count_seen(-rung)
		if wrong == 0:
			print("godot: %s is drawn within %.1f cm at all of %d points" % [what, 100.0 * rung, count])
			break
	expect(count > 2000 and wrong == 0, "%s within %s m, but %d of %d points are not"
			% [what, rungs[-1], wrong, count])


func _sea_height(at: Vector3) -> float:
	var sample := _client.sample_sea(at, _client.get_match_time())
	return sample.height if sample.water != 0 else NAN


func _ground_height(at: Vector3) -> float:
	return _client.probe(at).ground


func test_the_sea_in_the_open_in_shelter_and_on_a_shore() -> void:
	await _set_stage("offing", TruewakeSea.new())
	await _compare("the open sea", Vector2(1203.3, -987.6), 78.0, _sea_height)
	await _compare("the edge of a shelter", Vector2(80.1, 20.7), 78.0, _sea_height)
	await _compare("a weather shore", Vector2(-70.2, -50.4), 78.0, _sea_height)


func test_a_dock_that_is_lower_than_the_sea_around_it() -> void:
	await _set_stage("res://tests/levels/dock.json", TruewakeSea.new())
	await _compare("a dock and a channel", Vector2(0.13, 0.21), 70.0, _sea_height)


func test_the_ground() -> void:
	var terrain := TruewakeTerrain.new()
	terrain.build_solids = false
	await _set_stage("cove", terrain)
	await _compare("the cove's ground", Vector2(230.3, -120.9), 200.0, _ground_height)


# It is drawn from samples, which cut the corners of its bank.
func test_a_bed_that_water_hollows_between_the_terrains_samples() -> void:
	await _set_stage("res://tests/levels/creek.json", TruewakeTerrain.new())
	await _compare("a hollowed bed", Vector2(0.13, 0.21), 46.0, _ground_height, [0.05, 0.2])
