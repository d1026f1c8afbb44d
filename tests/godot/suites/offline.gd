extends "../support/story.gd"
# A server with rules and a client, in one game.


func test_a_player_sails_to_the_mark_and_the_rules_say_so() -> void:
	var server := add_server()
	var client := add_client("Zoë")
	var joins := record(server.player_joined)
	var messages := record(client.message_received)
	var results := record(client.match_finished)
	await go_aboard(server, client)
	expect_equal(server.get_status().port, 0)
	expect_equal(joins, [[client.get_player().id]])
	client.controls.throttle = 1.0
	await until_heard(messages, 1, "a message")
	expect_equal(messages[0][0], "Round the mark".to_utf8_buffer())
	await run(0.6)
	expect_equal(client.get_values(TruewakeClient.KIND_PERSON, client.get_player().id)[0], 1)
	expect_equal(client.get_player().get_player_name(), "Zoë")
	client.send_text("finish")
	await until_heard(results, 1, "a result")
	expect_equal(results, [[{"winner": "Zoë"}, 5.0]])
	expect_equal(client.get_stats().desyncs, 0)


func test_axes_and_angles_are_godots() -> void:
	var client := add_client()
	await go_aboard(add_server(), client)
	var boat := client.get_player_boat()
	expect((-boat.basis.z).dot(Vector3.RIGHT) > 0.99, "a heading of 90 to face +X")
	var helm := client.get_seat(boat.get_state().class_index, 0).position
	expect(helm.x > 0.0, "a speedboat's helm to starboard")
	expect_near((boat.transform * helm).distance_to(client.get_player().position), 0.0, 0.01, "the seat")
	client.controls.throttle = 1.0
	client.controls.rudder = 1.0
	await run(2.5)
	var state := boat.get_state()
	expect(state.yaw < -PI / 2.0 - 0.2 and absf(state.roll) > 0.02, "a turn clockwise, with a lean")
	var turned := Basis.from_euler(Vector3(state.pitch, state.yaw, state.roll))
	expect_near(Quaternion(turned).angle_to(boat.quaternion), 0.0, 0.005, "the angles")
	expect_near(state.rotation.angle_to(boat.quaternion), 0.0, 0.005, "the quaternion")
	var faces := client.get_hull_mesh(state.class_index)
	var volume := 0.0
	for at in range(0, faces.size(), 3):
		volume -= faces[at].dot(faces[at + 1].cross(faces[at + 2])) / 6.0
	expect(volume > 3.0, "clockwise faces")


func test_a_boat_moves_evenly_at_any_frame_rate() -> void:
	var client := add_client()
	await go_aboard(add_server("res://tests/levels/mere.json"), client)
	client.controls.throttle = 1.0
	await run(8.0)
	var boat := client.get_player_boat()
	for rate: float in [24.0, 75.0, 240.0]:
		frame_seconds = 1.0 / rate
		await run(0.5)
		var worst := 0.0
		for _frame in 60:
			var before := boat.position
			step()
			worst = maxf(worst, absf(boat.position.distance_to(before) * rate / boat.get_state().speed - 1.0))
		expect(worst < 0.1, "even steps at %s frames a second, not %s off" % [rate, worst])


func test_each_class_has_its_scene_and_a_node_goes_with_its_boat() -> void:
	var server := add_server()
	var client := add_client()
	var model := Marker3D.new()
	client.boat_scenes["tern.glb"] = PackedScene.new()
	client.boat_scenes["tern.glb"].pack(model)
	model.free()
	client.boat_scenes["sloop"] = load("res://sample/boats/sloop.tscn")
	var exits := record(client.boat_exited)
	await go_aboard(server, client)
	var sloop := server.command({"do": "spawn", "class": "sloop", "at": Vector2(0, 30)})
	await run(0.5)
	expect(client.get_player_boat().get_child(0) is MeshInstance3D, "a bare hull")
	var tern := client.get_boat_node(server.find(TruewakeServer.KIND_BOAT, "Tern"))
	expect((tern.get_child(0).get_child(0) as Marker3D).global_basis.z.dot(-tern.basis.z) > 0.99, "a model's +Z ahead")
	expect_equal(client.get_boat_node(sloop).scene_file_path, "res://sample/boats/sloop.tscn")
	server.command({"do": "remove", "boat": sloop})
	await run(0.5)
	expect(exits.size() == 1 and not is_instance_valid(exits[0][0]), "its node to be freed")


func test_the_input_map_steers_and_game_actions_reach_the_rules() -> void:
	var client := add_client()
	var messages := record(client.message_received)
	var events := record(client.event_occurred)
	client.read_input = true
	client.game_actions = [&"ui_home", &"ui_end"]
	client.controls.aim_yaw = PI / 2.0
	await go_aboard(add_server(), client)
	for action: StringName in [&"truewake_ahead", &"truewake_port", &"ui_end"]:
		Input.action_press(action)
	await run(1.0)
	var state := client.get_player_boat().get_state()
	expect(state.throttle > 0.5 and state.rudder < -0.5, "ahead and to port")
	expect_equal(messages, [["button 1 at 270".to_utf8_buffer()]])
	for action: StringName in [&"truewake_ahead", &"truewake_port", &"ui_end"]:
		Input.action_release(action)
	Input.action_press(&"truewake_jump")
	Input.action_release(&"truewake_jump")
	await run(1.0)
	expect(client.get_player_boat() == null and events.any(func(each: Array) -> bool:
		return (each[0] as TruewakeEvent).type == TruewakeClient.EVENT_LEFT), "a jump overboard")


func test_what_the_rules_show_comes_as_widgets_and_not_as_messages() -> void:
	var client := add_client()
	var messages := record(client.message_received)
	var changes := record(client.widgets_changed)
	await go_aboard(add_server(), client)
	client.send_text("show")
	await run(0.5)
	expect_equal(client.get_widgets().keys(), ["tide", "fuel"])
	expect_equal(client.get_widgets()["tide"]["text"], "ébb ".repeat(300))
	client.send_text("hide")
	await run(0.5)
	expect_equal(client.get_widgets(), {"fuel": {"type": "gauge", "value": 0.5}})
	expect(messages.is_empty() and changes.size() >= 2, "signals of widgets alone")


func test_pausing_the_tree_pauses_the_match() -> void:
	var server := add_server()
	var client := add_client()
	await go_aboard(server, client)
	get_tree().paused = true
	var tick := server.get_status().tick
	await run(7.0)
	get_tree().paused = false
	expect_equal(server.get_status().tick, tick)
	await run(1.0)
	expect(server.get_status().tick == tick + 60 and client.get_state() == TruewakeClient.STATE_PLAYING, "play")


func test_the_sea_and_the_terrain_follow_commands_and_a_change_of_level() -> void:
	var server := add_server()
	var client := add_client()
	var sea := TruewakeSea.new()
	var terrain := TruewakeTerrain.new()
	terrain.use_collision = true
	add_child(sea)
	add_child(terrain)
	var changes := record(client.match_changed)
	var joins := record(client.joined)
	await go_aboard(server, client)
	await get_tree().physics_frame
	await get_tree().physics_frame
	var ray := PhysicsRayQueryParameters3D.create(Vector3(-40, 9, 0), Vector3(-40, -90, 0))
	var space := terrain.get_world_3d().direct_space_state
	expect_near((space.intersect_ray(ray)["position"] as Vector3).y, 2.0, 0.001, "the top of the gate")
	server.command({"do": "solid", "solid": "gate", "enabled": false})
	server.command({"do": "add_water", "shape": "disc", "center": [90, 90], "radius": 9, "surface": 1})
	await run(0.5)
	expect_equal(terrain.get_solid_node(0).layers, 0)
	expect_near((space.intersect_ray(ray)["position"] as Vector3).y, -20.0, 0.001, "the bed")
	expect_equal([sea.get_child_count(true), sea.get_height(Vector3(90, 0, 90))], [2, 1.0])
	client.send_text("onward")
	await until_heard(joins, 2, "the next level")
	await run(0.1)
	expect_equal([changes.size(), client.get_level().name, client.get_child_count()], [1, "Mere", 2])
	expect_equal([sea.get_child_count(true), sea.get_height(Vector3.ZERO)], [1, 3.0])
	expect(terrain.get_solid_node(0) == null and client.get_player_boat().boat_class.name == "launch", "the mere")


func test_a_bare_hull_and_the_terrain_follow_what_is_built() -> void:
	var server := add_server()
	var client := add_client()
	var terrain := TruewakeTerrain.new()
	add_child(terrain)
	await go_aboard(server, client)
	server.command({"do": "define_class", "name": "raft",
			"class": {"blocks": {"size": 1, "mass": 250, "layers": [["###", "###", "###"]]}}})
	var id := server.command({"do": "spawn", "class": "raft", "at": Vector2(0, 30)})
	server.command({"do": "add_solid", "name": "post", "center": Vector3(9, 0, 9), "size": Vector3(1, 6, 1)})
	await run(1.0)
	var raft := client.get_boat_node(id)
	var hull: MeshInstance3D = raft.get_child(0)
	var changes := record(raft.hull_changed)
	var before := hull.get_aabb()
	expect_near(terrain.get_solid_node(1).get_aabb().size.y, 6.0, 0.01, "the post")
	server.command({"do": "build", "boat": id, "add": [Vector3i(3, 0, 2)]})
	server.command({"do": "remove_solid", "solid": "post"})
	await run(1.0)
	expect_equal([changes.size(), raft.hull.high, client.list_blocks(id).size()], [1, Vector3i(3, 0, 2), 40])
	expect_near(hull.get_aabb().end.x, before.end.x + 1.0, 0.01, "a block to starboard")
	var middle := raft.transform * (raft.hull.corner + Vector3(3.5, 0.5, 2.5))
	var found := client.find_block(id, middle)
	expect(Vector3i(found.x, found.y, found.z) == Vector3i(3, 0, 2) and found.w > 0, "that block")
	expect_equal(terrain.get_solid_node(1), null)


func test_a_saved_world_carries_on_and_its_file_plays_back() -> void:
	var server := add_server()
	var client := add_client()
	server.save_folder = "user://saves/a pond"
	await go_aboard(server, client)
	client.controls.throttle = 1.0
	await run(4.0)
	expect_equal(server.save("user://ghost.twr"), OK)
	var place := server.get_boat_transform(client.get_player_boat().id).origin
	server.stop()
	client.controls.throttle = 0.0
	await go_aboard(server, client)
	expect(place.x > 20.0 and client.get_player_boat().position.distance_to(place) < 10.0, "the same place")
	expect_equal(client.play_recording("user://ghost.twr"), OK)
	await run(0.1)
	expect_near(client.get_player_boat().position.x, place.x, 2.0, "the ghost's place")


func test_the_options_take_godots_paths() -> void:
	var server := add_server()
	server.options.record_dir = "user://logbook"
	await go_aboard(server, add_client())
	server.stop()
	expect(Array(DirAccess.get_files_at("user://logbook")).any(
			func(file: String) -> bool: return file.ends_with(".twr")), "a recording in user://")


func test_a_level_may_be_in_utf_16() -> void:
	var text := FileAccess.get_file_as_string("res://tests/levels/creek.json").insert(1, '"name": "Mère 船",')
	var server := add_server("user://notepad.json")
	FileAccess.open(server.level, FileAccess.WRITE).store_buffer(PackedByteArray([0xFF, 0xFE]) + text.to_utf16_buffer())
	expect_equal(server.start(), OK)
	expect_equal(server.get_level().name, "Mère 船")
