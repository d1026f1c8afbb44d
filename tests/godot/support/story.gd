extends Node
# What tests share. Servers and clients run on a simulated clock, unless `is_real_time` is set. Any
# error or warning that a test does not expect fails it.

const POND := "res://tests/levels/pond.json"


class Errors extends Logger:
	var _texts := PackedStringArray()
	var _lock := Mutex.new()

	func _log_error(_function: String, _file: String, _line: int, code: String, rationale: String,
			_notify: bool, _type: int, _traces: Array[ScriptBacktrace]) -> void:
		_lock.lock()
		_texts.append(code + " " + rationale)
		_lock.unlock()

	func take() -> PackedStringArray:
		_lock.lock()
		var texts := _texts
		_texts = []
		_lock.unlock()
		return texts


var errors: Errors
var faults := PackedStringArray()
var checks := 0
var is_real_time := false
var frame_seconds := 1.0 / 60.0

var _now := 0.0
var _driven: Array[Variant] = []


func expect(holds: bool, what: String) -> bool:
	checks += 1
	if not holds:
		faults.append("expected " + what)
		printerr(faults[-1]) # At once, since an exported game does not outlive a null.
	return holds


func expect_equal(found: Variant, wanted: Variant) -> void:
	expect(found == wanted, "%s, not %s" % [wanted, found])


func expect_near(found: float, wanted: float, tolerance: float, what: String) -> void:
	expect(absf(found - wanted) <= tolerance, "%s to be %s, not %s" % [what, wanted, found])


func expect_error(words: String) -> void:
	var texts := errors.take()
	expect(texts.size() == 1 and texts[0].contains(words), 'one error with "%s", not %s' % [words, texts])


func add_server(level := POND) -> TruewakeServer:
	var server := TruewakeServer.new()
	server.level = level
	server.port = 0
	server.bind_address = "127.0.0.1"
	add_child(server)
	drive(server)
	return server


# Each is in a branch with a MultiplayerAPI of its own, as if it were in another game.
func add_client(player_name := "Ann") -> TruewakeClient:
	var game := Node.new()
	add_child(game)
	var path := game.get_path()
	get_tree().set_multiplayer(SceneMultiplayer.new(), path)
	tree_exiting.connect(func() -> void: get_tree().set_multiplayer(null, path))
	var client := TruewakeClient.new()
	client.name = "Client"
	client.player_name = player_name
	client.read_input = false
	game.add_child(client)
	drive(client)
	return client


func drive(node: TruewakeWorld) -> void:
	if not is_real_time:
		node.set_process_internal(false)
		_driven.append(node)


# Starts the server, unless it is running.
func go_aboard(server: TruewakeServer, client: TruewakeClient) -> void:
	expect((server.is_open() or server.start() == OK) and client.join_server(server) == OK, "a start")
	await until(client.has_match, "a match")


func address_of(server: TruewakeServer) -> String:
	return "127.0.0.1:%d" % server.get_status().port


# The arguments of each emission, as they come.
func record(news: Signal) -> Array[Array]:
	var heard: Array[Array] = []
	news.connect(func(...arguments: Array) -> void: heard.append(arguments))
	return heard


func step() -> void:
	_now += frame_seconds
	for node: Variant in _driven:
		if is_instance_valid(node):
			(node as Node).call(&"poll", _now)
	if is_real_time:
		OS.delay_msec(roundi(1000.0 * frame_seconds))


func frame() -> void:
	step()
	await get_tree().process_frame


func run(seconds: float) -> void:
	for _frame in roundi(seconds / frame_seconds):
		await frame()


# What it waits for may be another thread's or another process's work, so it goes by the real clock.
func until(condition: Callable, what: String) -> bool:
	var deadline := Time.get_ticks_msec() + (60000 if faults.is_empty() else 0)
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await frame()
		OS.delay_msec(2)
	return expect(condition.call(), what)


func until_heard(heard: Array, count: int, what: String) -> bool:
	return await until(func() -> bool: return heard.size() >= count, what)
