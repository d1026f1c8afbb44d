extends "../support/story.gd"
# Two games on a real `truewake serve`, over a bad link, in real time.

const Caller := preload("../support/caller.gd")

var _process_id := 0
var _output: FileAccess
var _port := 0


func _exit_tree() -> void:
	if _process_id != 0:
		OS.kill(_process_id)


func _serve() -> void:
	var saves := ProjectSettings.globalize_path("user://saves")
	var started := OS.execute_with_pipe(OS.get_environment("TRUEWAKE"), [
		"serve", ProjectSettings.globalize_path(POND), "--port", str(_port), "--no-http", "--json",
		"--record-dir", saves, "--resume", saves, "--seconds", "300"])
	_process_id = started["pid"]
	_output = started["stdio"]
	var ready_line: Dictionary = JSON.parse_string(_output.get_line())
	_port = ready_line["port"]
	set_meta(&"pipes", started) # It must be able to write its log.


func _have_peers(callers: Array[Caller]) -> bool:
	return callers.all(func(caller: Caller) -> bool: return caller.multiplayer.get_peers().size() == 1)


func test_a_voyage_with_remote_calls_a_restart_and_a_change_of_level() -> void:
	is_real_time = true
	_serve()
	var clients: Array[TruewakeClient] = [add_client("Ann"), add_client("Bob")]
	var callers: Array[Caller] = [Caller.new(clients[0]), Caller.new(clients[1])]
	var ann := clients[0]
	var joins := record(ann.joined)
	var drops := record(ann.reconnecting)
	var returns := record(ann.reconnected)
	for client in clients:
		client.options.lag_ms = 120
		client.options.jitter_ms = 20
		client.options.loss_percent = 10.0
		expect_equal(client.join("127.0.0.1:%d" % _port), OK)
	await until(_have_peers.bind(callers), "two peers")
	expect(not callers[0].multiplayer.is_server() and not callers[1].multiplayer.is_server(), "no peer 1")

	ann.controls.throttle = 1.0
	for count in 120:
		callers[0].say.rpc(count)
		callers[1].stream.rpc(count)
		await frame()
	await until_heard(callers[1].heard, 120, "every reliable call")
	expect_equal(callers[1].list_values(), range(120))
	var streamed := callers[0].list_values()
	var ordered := streamed.duplicate()
	ordered.sort()
	expect(streamed == ordered and streamed.size() in range(10, 115), "some of a stream, in order: %s" % [streamed])
	var boat := ann.get_player_boat()
	await until(func() -> bool: return clients[1].get_boat_node(boat.id).position.x > 25.0, "Bob to see Ann go")

	OS.execute("sh", ["-c", "kill -TERM %d" % _process_id])
	await until(func() -> bool: return not OS.is_process_running(_process_id), "the server to stop")
	_serve()
	await until_heard(returns, 1, "Ann to be back")
	await until(_have_peers.bind(callers), "two peers again")
	expect(drops.size() == 1 and ann.get_player_boat().position.x > 25.0, "her boat as it was")
	callers[0].say.rpc("back")
	await until_heard(callers[1].heard, 121, "a call after the restart")

	ann.send_text("onward")
	await until_heard(joins, 2, "the next level")
	expect_equal([ann.get_level().name, ann.get_player_boat().boat_class.name], ["Mere", "launch"])
	expect_equal([ann.get_stats().desyncs, clients[1].get_stats().desyncs], [0, 0])
