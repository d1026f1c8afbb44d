extends "../support/story.gd"
# What the add-on costs in a frame, with 64 boats under way in view and a person in each. The other
# players are light clients, whose rudders move in every tick. The server runs here too, apart.

const BOATS := 64
const FRAMES := 600


# It changes whenever this thread has waited for a processor. A frame in which it did is not counted.
func _read_waits() -> String:
	return FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line().get_slice(" ", 1)


# Gives the mean, as a median would overlook the frames in which the client replays.
func _report(what: String, times: PackedFloat64Array) -> float:
	times.sort()
	var mean := 0.0
	for time in times:
		mean += time / times.size()
	print("godot: %s: mean %.3f ms, median %.3f ms, 90%% %.3f ms, in %d frames" % [
			what, mean, times[times.size() >> 1], times[floori(times.size() * 0.9)], times.size()])
	return mean


func _add_other(server: TruewakeServer) -> TruewakeClient:
	var other := TruewakeClient.new()
	other.options.address = address_of(server)
	other.options.flags = TruewakeClient.CLIENT_LIGHT
	other.controls.throttle = 1.0
	add_child(other)
	other.set_process_internal(false)
	other.open(other.options)
	return other


func _measure(lag_ms: int) -> void:
	var server := add_server("res://tests/levels/roads.json")
	server.max_players = BOATS
	server.host()
	var others: Array[TruewakeClient] = []
	for _index in BOATS - 1:
		others.append(_add_other(server))
	var client := add_client()
	_driven.erase(client)
	client.read_input = true
	client.options.lag_ms = lag_ms
	client.join(address_of(server))
	var drawn: Array[Node] = [TruewakeCamera.new(), TruewakeSea.new(), TruewakeTerrain.new()]
	for node in drawn:
		add_child(node)
		node.set_process(false)
	Input.action_press(&"truewake_ahead")
	var library := PackedFloat64Array()
	var whole := PackedFloat64Array()
	for count in range(-300, FRAMES):
		for index in others.size():
			others[index].controls.rudder = sin(0.02 * count + index)
			others[index].set_input(others[index].controls)
			others[index].update(_now)
		step()
		var waits := _read_waits()
		var start := Time.get_ticks_usec()
		client.update(_now) # Which leaves none of the library's work for the poll.
		var predicted := Time.get_ticks_usec()
		client.poll(_now)
		for node in drawn:
			node.call(&"_process", frame_seconds)
		var end := Time.get_ticks_usec()
		if count >= 0 and _read_waits() == waits:
			library.append((predicted - start) / 1e3)
			whole.append((end - start) / 1e3)
		await get_tree().process_frame
	expect_equal([client.list_boats().size(), client.list_people().size()], [BOATS, BOATS])
	_report("at %d ms, the library's prediction" % lag_ms, library)
	expect(_report("at %d ms, the whole add-on" % lag_ms, whole) < 1.0, "a mean under 1 ms")


func test_on_a_local_link() -> void:
	await _measure(0)


func test_on_a_slow_link() -> void:
	await _measure(100)
