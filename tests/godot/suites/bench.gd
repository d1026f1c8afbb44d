extends "../support/story.gd"
# What the add-on costs in a frame, with 64 boats under way in view and a person in each. The server
# runs here too, and is timed apart.

const BOATS := 64
const FRAMES := 1800


func _report(what: String, times: PackedFloat64Array) -> float:
	times.sort()
	print("godot: %s: median %.3f ms, 90%% %.3f ms, 99%% %.3f ms" % [
			what, times[FRAMES >> 1], times[roundi(FRAMES * 0.9)], times[roundi(FRAMES * 0.99)]])
	return times[FRAMES >> 1]


func test_a_frame_takes_under_a_millisecond() -> void:
	var server := add_server("offing")
	server.max_players = BOATS
	server.host()
	var clients: Array[TruewakeClient] = []
	for index in BOATS:
		clients.append(add_client("Skipper %d" % index))
		clients[index].use_multiplayer = index == 0
		clients[index].join(address_of(server))
	var client := clients[0]
	var drawn: Array[Node] = [TruewakeCamera.new(), TruewakeSea.new(), TruewakeTerrain.new()]
	for node in drawn:
		add_child(node)
		node.set_process(false)
	client.read_input = true
	Input.action_press(&"truewake_ahead")
	await until(func() -> bool: return client.has_match() and client.list_boats().size() > BOATS, "the fleet")
	var frames := PackedFloat64Array()
	var ticks := PackedFloat64Array()
	for count in FRAMES:
		_now += frame_seconds
		for index in range(1, BOATS):
			clients[index].controls.throttle = 1.0
			clients[index].controls.rudder = sin(0.02 * count + index)
			clients[index].set_input(clients[index].controls)
			clients[index].update(_now)
		var start := Time.get_ticks_usec()
		server.poll(_now)
		ticks.append((Time.get_ticks_usec() - start) / 1000.0)
		start = Time.get_ticks_usec()
		client.poll(_now)
		for node in drawn:
			node.call(&"_process", frame_seconds)
		frames.append((Time.get_ticks_usec() - start) / 1000.0)
		await get_tree().process_frame
	expect(client.list_boats().size() >= BOATS and client.list_people().size() == BOATS, "all still in view")
	_report("the server, for 64 players", ticks)
	expect(_report("the client, its nodes, the camera, the sea and the terrain", frames) < 1.0, "under 1 ms")
