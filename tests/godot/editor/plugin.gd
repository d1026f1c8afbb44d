@tool
extends EditorPlugin
# Uses the add-on in the editor, if the command line ends with `-- editor`. Any error fails it.


func _enter_tree() -> void:
	if "editor" in OS.get_cmdline_user_args():
		_use_editor()


func _use_editor() -> void:
	await get_tree().create_timer(1.0).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	EditorInterface.open_scene_from_path("res://sample/main.tscn")
	await get_tree().create_timer(0.3).timeout
	var server: TruewakeServer = EditorInterface.get_edited_scene_root().get_node(^"Server")
	_expect(not server.is_open() and server.process_mode == PROCESS_MODE_INHERIT, "an untouched scene")
	await _expect_help("TruewakeWorld", "The first thing that a ray enters")
	await _expect_help("TruewakeBoatView", "In radians anticlockwise")
	# An editor with no window does not read the help of scripts unasked.
	EditorInterface.get_script_editor().update_docs_from_script(TruewakeClient)
	await _expect_help("TruewakeClient", "It dials again when the connection drops")
	for global in ProjectSettings.get_global_class_list():
		var icon: String = global["icon"]
		_expect(load(icon) is Texture2D, "an icon for %s" % global["class"])
	_set_up_boats_wrongly()
	_export_level()
	await get_tree().create_timer(0.5).timeout
	print("godot: editor: the sample opens, and there are help, icons, warnings and a level's export")
	get_tree().quit()


func _expect(holds: bool, what: String) -> void:
	if not holds:
		push_error("expected " + what)


# The editor gathers its help on another thread.
func _expect_help(topic: String, words: String) -> void:
	EditorInterface.set_main_screen_editor("Script")
	var scripts := EditorInterface.get_script_editor()
	for _try in 120:
		scripts.goto_help("class_name:" + topic)
		await get_tree().create_timer(0.25).timeout
		for label: RichTextLabel in scripts.find_children("*", "RichTextLabel", true, false):
			if words in label.get_parsed_text():
				return
	_expect(false, "help on " + topic)


func _expect_warning(client: TruewakeClient, words: String) -> void:
	var warnings := client._get_configuration_warnings()
	_expect(warnings.size() == 1 and words in warnings[0], '"%s", not %s' % [words, warnings])


# Only here are the scripts of boats and people not running.
func _set_up_boats_wrongly() -> void:
	var game := (load("res://sample/main.tscn") as PackedScene).instantiate()
	var client: TruewakeClient = game.get_node(^"Client")
	_expect(client._get_configuration_warnings().is_empty(), "no warning in the sample")
	var sloop := client.boat_scenes["sloop"]
	client.boat_scenes = {"sloop": client.person_scene}
	_expect_warning(client, '"sloop": Its root must not be a TruewakePerson')
	client.boat_scenes = {"sloop": PackedScene.new()}
	_expect_warning(client, '"sloop" is empty')
	client.boat_scenes = {"sloop": load("res://sample/menu.tscn")}
	_expect_warning(client, "not a Node3D")
	client.boat_scenes = {}
	var stray := sloop.instantiate()
	game.add_child(stray)
	stray.owner = game
	_expect_warning(client, '"%s" is in no match' % stray.name)
	game.free()


func _export_level() -> void:
	var level := TruewakeLevel.new()
	level.file = "user://by_button.json"
	level.add_child(TruewakeWater.new())
	level.add_child(TruewakeSpawn.new())
	add_child(level)
	level.export_button.call()
	_expect('"launch"' in FileAccess.get_file_as_string(level.file), "an exported level")
	level.free()
