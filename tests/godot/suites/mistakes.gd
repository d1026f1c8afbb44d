extends "../support/story.gd"
# What a script may get wrong. Each gives an error that names the cause, and the game goes on.


func test_a_call_before_joining() -> void:
	var client := add_client()
	var server := add_server()
	var sea := TruewakeSea.new()
	add_child(sea)
	expect_equal(client.get_level(), null)
	expect_error("TruewakeWorld.get_level(): the client has joined no match")
	expect_equal(client.send_text("ahoy"), ERR_UNCONFIGURED)
	expect_error("call join() first")
	expect_equal(server.command({"do": "wind"}), 0)
	expect_error("the server is not running")
	expect_equal(client.join_server(server), ERR_UNCONFIGURED)
	expect_error("the server is not running")
	expect(is_nan(sea.get_height(Vector3.ZERO)), "no height")
	expect_error("no client is in a match")
	server.start()
	client.join_server(server)
	expect_equal(client.probe(Vector3.ZERO), null)
	expect_error('wait for its signal "joined"')


func test_a_wrong_type_or_value() -> void:
	var client := add_client()
	var server := add_server()
	await go_aboard(server, client)
	client.callv(&"get_boat", ["Tern"])
	expect_error("Cannot convert argument 1 from String to int")
	client.callv(&"cast", [TruewakeInput.new()])
	expect_error("ray must be a TruewakeRay")
	client.callv(&"cast", [self])
	expect_error("ray must be a TruewakeRay")
	client.get_boat(-1)
	expect_error("id must be from 0 to 4294967295, not -1")
	client.controls.throttle = NAN
	expect_error("throttle must be finite")
	expect_equal(client.send_text("x".repeat(501)), ERR_INVALID_PARAMETER)
	expect_error("1 to 500 bytes, not 501")
	server.command({"do": "spawn", "class": "dingy", "at": [0, 9]})
	expect_error('did you mean "dinghy"')
	client.send_text("fail")
	await run(0.2)
	expect_error("a rotten plank")
	expect_equal(client.join("127.0.0.1:99999"), ERR_CANT_CREATE)
	expect_error("99999")


func test_a_level_that_is_missing_or_wrong() -> void:
	var server := add_server("res://levels/atlantis.json")
	expect_equal(server.start(), ERR_FILE_NOT_FOUND)
	expect_error('there is no file "res://levels/atlantis.json"')
	server.level = "covve"
	expect(server.start() != OK, "a failure")
	expect_error("covve")
	server.level = "user://bad.json"
	FileAccess.open(server.level, FileAccess.WRITE).store_string('{"water": [{"surfce": 1}]}')
	expect(server.start() != OK and not server.is_open(), "a failure")
	expect_error('did you mean "surface"')


func test_a_port_in_use_and_a_server_that_is_not_there() -> void:
	var first := add_server()
	var second := add_server()
	first.host()
	second.port = first.get_status().port
	expect_equal(second.host(), ERR_CANT_CREATE)
	expect_error("in use")
	var silent := PacketPeerUDP.new()
	silent.bind(0, "127.0.0.1")
	var client := add_client()
	client.join("127.0.0.1:%d" % silent.get_local_port())
	await run(6.0)
	expect_error("did not answer")


func test_any_node_may_be_freed_in_play() -> void:
	var server := add_server()
	var client := add_client()
	for node: Node in [TruewakeSea.new(), TruewakeTerrain.new(), TruewakeCamera.new()]:
		add_child(node)
	var closings := record(client.closed)
	await go_aboard(server, client)
	client.get_player_boat().free()
	await run(0.1)
	client.get_player().queue_free()
	await run(0.1)
	server.free()
	await run(0.1)
	expect_equal(closings.size(), 1)
	client.join_server(null)
	expect_error("the server is null, or has been freed")
	await go_aboard(add_server(), client)
	client.free()
	await run(0.1)


func test_any_signals_handler_may_leave_or_stop() -> void:
	var server := add_server()
	for news: StringName in [&"boat_entered", &"person_entered", &"joined", &"roster_changed"]:
		var client := add_client()
		var closings := record(client.closed)
		client.connect(news, func(..._arguments: Array) -> void: client.leave())
		server.start()
		client.join_server(server)
		await until_heard(closings, 1, "leaving at " + news)
		await run(0.1)
		expect_equal([client.get_child_count(), client.has_match()], [0, false])
	var stops := record(server.stopped)
	server.player_joined.connect(func(_person: int) -> void: server.stop())
	var last := add_client()
	record(last.closed)
	last.join_server(server)
	await until_heard(stops, 1, "a stop")


func test_no_call_crashes_with_any_arguments_at_any_time() -> void:
	var server := add_server()
	var client := add_client()
	var freed := Node.new()
	var odd: Array[Variant] = [null, 0, -1, 1 << 40, 7, NAN, 1e300, "", "é", Vector3.INF, Vector3.ZERO,
			PackedByteArray(), PackedByteArray([1]), TruewakeRay.new(), TruewakeGoal.new(), freed]
	freed.free()
	var chance := RandomNumberGenerator.new()
	chance.seed = 1
	Engine.print_error_messages = false
	var calls := 0
	for is_playing: bool in [false, true]:
		for node: TruewakeWorld in [client, server]:
			for method in _list_methods(node):
				if is_playing and (not client.has_match() or client.get_state() != TruewakeClient.STATE_PLAYING):
					server.start()
					await go_aboard(server, client)
				for _try in 12:
					var arguments := []
					for parameter: Dictionary in method["args"]:
						var fitting := odd.filter(func(each: Variant) -> bool: return typeof(each) == parameter["type"])
						var choices := fitting if chance.randf() < 0.9 else odd
						arguments.append(choices[chance.randi() % choices.size()] if choices else null)
					node.callv(method["name"], arguments)
					calls += 1
				step()
	Engine.print_error_messages = true
	errors.take()
	server.start()
	await go_aboard(server, client)
	expect(calls > 3000, "thousands of calls, not %d" % calls)


# But for one that would leave a file in the project.
func _list_methods(node: Node) -> Array[Dictionary]:
	var methods := ClassDB.class_get_method_list(node.get_class(), true)
	methods.append_array(ClassDB.class_get_method_list(&"TruewakeWorld", true))
	return methods.filter(func(method: Dictionary) -> bool: return method["name"] != "save_file")


func _measure() -> Dictionary[String, int]:
	var status := FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().split(" ")
	return {
		"objects": int(Performance.get_monitor(Performance.OBJECT_COUNT)),
		"files": DirAccess.get_files_at("/proc/self/fd").size(),
		"threads": DirAccess.get_directories_at("/proc/self/task").size(),
		"engine's KiB": OS.get_static_memory_usage() >> 10,
		"resident KiB": 4 * int(status[1]),
	}


func test_reloading_a_scene_100_times_leaks_nothing() -> void:
	var scene: PackedScene = load("res://tests/support/harbour.tscn")
	var before: Dictionary[String, int]
	for count in 110:
		if count == 10:
			before = _measure()
		var harbour := scene.instantiate()
		add_child(harbour)
		var server: TruewakeServer = harbour.get_node(^"Server")
		var client: TruewakeClient = harbour.get_node(^"Client")
		_driven.clear()
		drive(server)
		drive(client)
		server.host()
		await go_aboard(server, client)
		await frame()
		harbour.free()
	var after := _measure()
	print("godot: over 100 reloads, from %s to %s" % [before, after])
	var slack: Dictionary[String, int] = {"engine's KiB": 16, "resident KiB": 4096}
	for what in before:
		expect(after[what] <= before[what] + slack.get(what, 0), "no more " + what)
