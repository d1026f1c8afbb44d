extends "../support/story.gd"
# Writes pictures of the sample to the folder PICTURES, for a person to look at.


func _play(seconds: float) -> void:
	RenderingServer.render_loop_enabled = false
	await run(seconds)
	RenderingServer.render_loop_enabled = true


func _take(file: String) -> void:
	await run(3.0 * frame_seconds)
	await RenderingServer.frame_post_draw
	DirAccess.make_dir_recursive_absolute(OS.get_environment("PICTURES"))
	expect_equal(get_viewport().get_texture().get_image().save_png(OS.get_environment("PICTURES").path_join(file)), OK)


func test_the_menu_a_race_and_the_add_ons_own_looks() -> void:
	errors.take() # Software rendering lacks some things.
	var game := (load("res://sample/main.tscn") as PackedScene).instantiate()
	var server: TruewakeServer = game.get_node(^"Server")
	var client: TruewakeClient = game.get_node(^"Client")
	add_child(game)
	drive(server)
	drive(client)
	await _play(15.0)
	await _take("menu.png")
	(game.get_node(^"Menu/Rows/Offline") as Button).pressed.emit()
	await _play(10.5)
	Input.action_press(&"truewake_ahead")
	await _play(5.0)
	(game.get_node(^"Camera") as TruewakeCamera).orbit = 0.3
	await _take("race.png")
	Input.action_release(&"truewake_ahead")
	client.boat_scenes.clear()
	client.person_scene = null
	server.level = "offing"
	server.bots = 0
	(game.get_node(^"Menu/Rows/Offline") as Button).pressed.emit()
	(game.get_node(^"Camera") as TruewakeCamera).orbit = -1.9
	await _play(2.0)
	await _take("bare.png")
