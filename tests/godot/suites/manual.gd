extends "../support/story.gd"
# The first script of docs/godot.md, in two games.


func _start_game() -> Node:
	var game := Node3D.new()
	game.set_script(load("res://manual/script1.gd"))
	add_client().add_sibling(game) # For its branch of the tree.
	drive(game.get(&"server"))
	drive(game.get(&"client"))
	return game


func _press(game: Node, keycode: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = keycode
	event.pressed = true
	game.call(&"_unhandled_key_input", event)


func test_two_players_sail_together_in_under_30_lines() -> void:
	expect(FileAccess.get_file_as_string("res://manual/script1.gd").count("\n") < 30, "under 30 lines")
	var games: Array[Node] = [_start_game(), _start_game()]
	var server: TruewakeServer = games[0].get(&"server")
	server.bind_address = "127.0.0.1"
	server.port = 0
	_press(games[0], KEY_H)
	games[1].set(&"address", address_of(server))
	_press(games[1], KEY_J)
	var guest: TruewakeClient = games[1].get(&"client")
	await until(func() -> bool: return guest.has_match() and guest.get_member_count() == 2, "two players")
	Input.action_press(&"truewake_ahead")
	await run(8.0)
	for member in guest.get_members():
		expect(guest.get_boat_node(member.boat).get_state().speed > 1.0, "each under way")
