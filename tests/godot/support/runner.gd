extends Node
# Runs each test_* of the suite that the command line names, on a node of its own.

const Story := preload("story.gd")


func _ready() -> void:
	OS.low_processor_usage_mode_sleep_usec = 0 # Which a game with no window otherwise takes.
	var suite := OS.get_cmdline_user_args()[0]
	var script: GDScript = load("res://tests/suites/%s.gd" % suite)
	var errors := Story.Errors.new()
	OS.add_logger(errors)
	var count := 0
	var failed := 0
	for method in script.get_script_method_list() if script != null else ([] as Array[Dictionary]):
		var test: String = method["name"]
		if not test.begins_with("test_"):
			continue
		var story: Story = script.new()
		story.errors = errors
		add_child(story)
		await story.call(test)
		var faults := story.faults
		var checks := story.checks
		story.free()
		await get_tree().process_frame
		faults += errors.take()
		count += 1
		if checks == 0 or not faults.is_empty():
			failed += 1
			printerr("FAILED: %s, after %d checks\n    %s" % [test, checks, "\n    ".join(faults.slice(0, 8))])
	OS.remove_logger(errors)
	print("godot: %s: %d of %d tests pass" % [suite, count - failed, count])
	get_tree().quit(0 if count > 0 and failed == 0 else 1)
