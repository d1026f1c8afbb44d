extends "../support/story.gd"
# The sample game, by its menu. It runs in the exported game, whose level is inside its pack.


func _press(game: Node, button: String) -> void:
	(game.get_node("Menu/Rows/" + button) as Button).pressed.emit()


func test_it_races_offline_hosts_and_joins() -> void:
	expect(not OS.has_feature("editor"), "an exported game")
	var game := (load("res://sample/main.tscn") as PackedScene).instantiate()
	var server: TruewakeServer = game.get_node(^"Server")
	var client: TruewakeClient = game.get_node(^"Client")
	server.port = 0
	server.bind_address = "127.0.0.1"
	add_child(game)
	drive(server)
	drive(client)
	var joins := record(client.joined)
	await until_heard(joins, 1, "a race behind the menu")

	_press(game, "Offline")
	await until_heard(joins, 2, "a race")
	expect(not (game.get_node(^"Menu") as Control).visible, "no menu")
	Input.action_press(&"truewake_ahead")
	var news: Label = game.get_node(^"Hud/News")
	await until(func() -> bool: return news.text == "Go!", "the rules to start the race")
	await run(3.0)
	expect((game.get_node(^"Hud/Clock") as Label).text.begins_with("Time  0:0"), "the rules' clock")
	expect(client.get_player_boat().get_state().speed > 8.0, "way on")
	expect_equal((game.get_node(^"Hud/Standings") as Label).get_line_count(), 4)

	_press(game, "Host")
	var friend := add_client("Bob")
	friend.join(address_of(server))
	await until(func() -> bool: return client.get_member_count() == 5, "a friend")
	game.get_node(^"Hud").rpc_id(1, &"hail")
	expect_equal(news.text, "Skipper: Ahoy!")
	friend.leave()

	var other := add_server()
	other.host()
	(game.get_node(^"Menu/Rows/Remote/Address") as LineEdit).text = address_of(other)
	_press(game, "Remote/Join")
	await until(client.has_match, "another's match")
	expect_equal(client.get_level().name, "Pond")
	other.kick(client.get_player().id, "no wake here")
	await until(func() -> bool: return client.spectator, "the menu again")
	expect("o wake here" in (game.get_node(^"Menu/Rows/Notice") as Label).text, "the reason")
	game.free()
	# Debian's export template says this of any container that is freed.
	faults.append_array(Array(errors.take()).filter(func(text: String) -> bool:
		return "disconnect a nonexistent connection" not in text))


# Only an exported game runs on into a node that has been freed.
func test_any_signals_handler_may_free_the_whole_scene() -> void:
	for path: NodePath in [^"Server:player_joined", ^"Server:stopped", ^"Client:boat_entered", ^"Client:joined",
			^"Client:boat_exited", ^"Client:closed", ^"Terrain:solid_built"]:
		var harbour := (load("res://tests/support/harbour.tscn") as PackedScene).instantiate()
		add_child(harbour)
		var server: TruewakeServer = harbour.get_node(^"Server")
		var client: TruewakeClient = harbour.get_node(^"Client")
		var ids: Array[int] = [harbour.get_instance_id(), server.get_instance_id(), client.get_instance_id()]
		harbour.get_node(path).connect(path.get_subname(0), func(..._arguments: Array) -> void:
			if is_instance_id_valid(ids[0]):
				instance_from_id(ids[0]).free())
		var joins := record(client.joined)
		drive(server)
		drive(client)
		server.start()
		client.join_server(server)
		await until(func() -> bool: return not is_instance_id_valid(ids[0]) or not joins.is_empty(), "a match")
		await run(0.1)
		if is_instance_id_valid(ids[0]):
			client.leave()
		if is_instance_id_valid(ids[0]):
			server.stop()
		await run(0.1)
		expect(not ids.any(is_instance_id_valid), "nothing to be left after %s" % path)
