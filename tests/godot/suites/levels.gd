extends "../support/story.gd"
# A scene is exported as a level, and the simulation then has what Godot's physics has.


func _add_level(file: String) -> TruewakeLevel:
	var level := TruewakeLevel.new()
	level.name = "Creek"
	level.file = file
	add_child(level)
	return level


func _add_shape(level: Node, body: Node3D, shape: Shape3D, at: Transform3D) -> Node3D:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	collider.transform = at
	body.add_child(collider)
	level.add_child(body)
	return body


func _box(size: Vector3) -> BoxShape3D:
	var box := BoxShape3D.new()
	box.size = size
	return box


func _open(level: TruewakeLevel) -> TruewakeServer:
	expect_equal(level.export_level(), OK)
	var server := add_server(level.file)
	expect_equal(server.start(), OK)
	return server


func _cast(server: TruewakeServer, from: Vector3, to: Vector3) -> TruewakeHit:
	var ray := TruewakeRay.new()
	ray.from = from
	ray.to = to
	ray.passes = TruewakeServer.HIT_WATER
	return server.cast(ray)


func test_solids_are_where_godots_rays_find_them_however_they_are_turned() -> void:
	var level := _add_level("user://solids.json")
	level.position = Vector3(3, 0, -2)
	var wedge := ConvexPolygonShape3D.new()
	wedge.points = [Vector3(-4, -2, -4), Vector3(5, -2, -3), Vector3(0, -2, 6), Vector3(1, 4, 0)]
	var post := CylinderShape3D.new()
	post.radius = 2.0
	post.height = 6.0
	var shapes: Array[Shape3D] = [_box(Vector3(9, 2, 5)), post, wedge]
	var chance := RandomNumberGenerator.new()
	chance.seed = 1
	for index in 9:
		var turn := Basis.from_euler(Vector3(chance.randf_range(-1, 1), chance.randf() * TAU, chance.randf() * TAU))
		_add_shape(level, StaticBody3D.new(), shapes[index % 3], Transform3D(turn, Vector3(40 * index, 10, 0)))
	var server := _open(level)
	await get_tree().physics_frame
	await get_tree().physics_frame
	for index in 54:
		var middle := level.position + Vector3(40 * (index % 9), 10, 0)
		var from := middle + 15.0 * Vector3(chance.randfn(), chance.randfn(), chance.randfn()).normalized()
		var found := level.get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, middle))
		var tolerance := 0.1 if index % 3 == 1 else 0.01 # A level's cylinder has flat sides.
		expect_near(_cast(server, from, middle).point.distance_to(found["position"]), 0.0, tolerance, "ray %d" % index)


func test_a_heightmap_and_a_mesh_each_become_the_terrain() -> void:
	var level := _add_level("user://levels/hills.json")
	var hills := HeightMapShape3D.new()
	hills.map_width = 4
	hills.map_depth = 3
	hills.map_data = [-2, -1, 0, 1, -2, -3, 0.5, 1, -2, -1, 0, 0.25]
	var body := _add_shape(level, StaticBody3D.new(), hills,
			Transform3D(Basis.from_scale(Vector3(20, 20, 20)), Vector3(10, -1, 5)))
	var server := _open(level)
	expect_near(server.probe(Vector3(0, 0, 5)).ground, -61.0, 0.01, "a hollow")
	expect_near(server.probe(Vector3(40, 0, 25)).ground, 4.0, 0.01, "the south-east corner")
	body.free()
	var slope := PlaneMesh.new()
	slope.size = Vector2(100, 60)
	level.terrain_mesh = MeshInstance3D.new()
	level.terrain_mesh.mesh = slope
	level.terrain_mesh.rotation.x = 0.2
	level.add_child(level.terrain_mesh)
	server = _open(level)
	for z: float in [-25.0, 0.0, 13.0]:
		expect_near(server.probe(Vector3(31, 0, z)).ground, -z * tan(0.2), 0.01, "the slope")


func test_spawns_water_wind_triggers_and_rules_are_exported() -> void:
	var level := _add_level("user://levels/race.json")
	level.rules = "res://tests/levels/pond.lua"
	level.wind = Vector2(3, -4)
	var water := TruewakeWater.new()
	water.position.y = 2.0
	water.waves = [Vector3(0, 0.4, 30)]
	var spawn := TruewakeSpawn.new()
	spawn.boat_class = "speedboat"
	spawn.position = Vector3(10, 50, 20)
	spawn.rotation.y = PI / 2.0
	var moored := TruewakeSpawn.new()
	moored.name = "Tern"
	moored.is_for_players = false
	moored.position.z = 90.0
	for node: Node in [water, spawn, moored]:
		level.add_child(node)
	var line := _add_shape(level, Area3D.new(), _box(Vector3(60, 1, 2)),
			Transform3D(Basis(Vector3.UP, 1.3), Vector3(-20, 0, 0)))
	line.name = "line"
	line.set_meta(&"order", 2)
	var server := _open(level)
	var client := add_client()
	var messages := record(client.message_received)
	await go_aboard(server, client)
	var boat := client.get_player_boat()
	expect(boat.position.distance_to(Vector3(10, 2, 20)) < 0.5 and absf(boat.rotation.y - PI / 2.0) < 0.05, "the spawn")
	expect_near(server.get_boat(server.find(TruewakeServer.KIND_BOAT, "Tern")).position.z, 90.0, 0.5, "the boat")
	expect_near(client.sample_sea(Vector3.ZERO, 0.0).wind.distance_to(level.wind), 0.0, 0.01, "the wind")
	var train := client.get_waves(0, Vector3.ZERO, 0.0).trains[0]
	expect(absf(absf(train.y) - 1.0 / 30.0) < 0.001 and absf(train.w - 0.2) < 0.001, "the waves")
	expect_equal([client.get_property(0).name, client.get_property(0).json], ["line", "2"])
	client.controls.throttle = 1.0
	await until_heard(messages, 1, "the rules to see the line crossed")


func test_a_fault_is_named_and_the_last_export_is_kept() -> void:
	var level := _add_level("user://kept.json")
	expect_equal(level.export_level(), OK)
	var kept := FileAccess.get_file_as_string(level.file)
	var rock := _add_shape(level, StaticBody3D.new(), SphereShape3D.new(), Transform3D())
	rock.name = "Rock"
	expect("Rock: a level has no such shape" in level._get_configuration_warnings()[0], "a warning")
	expect_equal(level.export_level(), ERR_INVALID_DATA)
	expect_error("Rock: a level has no such shape")
	rock.free()
	var spawn := TruewakeSpawn.new()
	spawn.boat_class = "dingy"
	level.add_child(spawn)
	expect(level.export_level() != OK, "a failure")
	expect_error('did you mean "dinghy"')
	expect_equal(FileAccess.get_file_as_string(level.file), kept)


func _warns(node: Node, words: String) -> void:
	var warnings: PackedStringArray = node.call(&"_get_configuration_warnings")
	expect(warnings.size() == 1 and words in warnings[0], '"%s", not %s' % [words, warnings])


func test_a_node_that_is_set_up_wrongly_has_a_warning_and_the_sample_has_none() -> void:
	var strays: Dictionary[Node, String] = {
		TruewakeSea.new(): "the scene has none", TruewakeTerrain.new(): "the scene has none",
		TruewakeCamera.new(): "the scene has none", TruewakeSpawn.new(): "beneath a TruewakeLevel",
		TruewakeWater.new(): "beneath a TruewakeLevel",
	}
	for node in strays:
		add_child(node)
		node.owner = self
		_warns(node, strays[node])
	_warns(add_server("res://atlantis.json"), "no file")
	var client := add_client()
	client.game_actions = [&"fire"]
	_warns(client, 'no action "fire"')
	var sample := (load("res://sample/main.tscn") as PackedScene).instantiate()
	for path: NodePath in [^"Server", ^"Client", ^"Sea", ^"Terrain", ^"Camera"]:
		expect_equal(sample.get_node(path).call(&"_get_configuration_warnings"), PackedStringArray())
	sample.free()
