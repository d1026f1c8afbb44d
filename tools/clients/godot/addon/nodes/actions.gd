extends RefCounted
# The actions of the input map that a client reads.

const _BUTTONS: Dictionary[StringName, int] = {
	&"truewake_boost": TruewakeWorld.BUTTON_BOOST,
	&"truewake_use": TruewakeWorld.BUTTON_USE,
	&"truewake_jump": TruewakeWorld.BUTTON_JUMP,
	&"truewake_bail": TruewakeWorld.BUTTON_BAIL,
}


static func add_missing() -> void:
	_add(&"truewake_ahead", [KEY_W, KEY_UP], _stick(JOY_AXIS_LEFT_Y, -1))
	_add(&"truewake_astern", [KEY_S, KEY_DOWN], _stick(JOY_AXIS_LEFT_Y, 1))
	_add(&"truewake_port", [KEY_A, KEY_LEFT], _stick(JOY_AXIS_LEFT_X, -1))
	_add(&"truewake_starboard", [KEY_D, KEY_RIGHT], _stick(JOY_AXIS_LEFT_X, 1))
	_add(&"truewake_boost", [KEY_SHIFT], _button(JOY_BUTTON_RIGHT_SHOULDER))
	_add(&"truewake_use", [KEY_E], _button(JOY_BUTTON_X))
	_add(&"truewake_jump", [KEY_SPACE], _button(JOY_BUTTON_A))
	_add(&"truewake_bail", [KEY_B], _button(JOY_BUTTON_Y))


static func read(client: Node, controls: TruewakeInput, game_actions: Array[StringName]) -> void:
	if controls == null or not client.is_inside_tree():
		return
	var focus := client.get_viewport().gui_get_focus_owner()
	var is_deaf := focus is LineEdit or focus is TextEdit or client.get_tree().paused
	controls.throttle = 0.0 if is_deaf else Input.get_axis(&"truewake_astern", &"truewake_ahead")
	controls.rudder = 0.0 if is_deaf else Input.get_axis(&"truewake_port", &"truewake_starboard")
	var buttons := 0
	for action in _BUTTONS:
		buttons |= _BUTTONS[action] if _is_down(action) else 0
	var game_buttons := 0
	for index in mini(game_actions.size(), 16):
		game_buttons |= int(_is_down(game_actions[index])) << index
	controls.buttons = 0 if is_deaf else buttons
	controls.game_buttons = 0 if is_deaf else game_buttons


# A press that began and ended within one frame counts too.
static func _is_down(action: StringName) -> bool:
	return Input.is_action_pressed(action) or Input.is_action_just_pressed(action)


static func _add(action: StringName, keys: Array[Key], on_gamepad: InputEvent) -> void:
	if InputMap.has_action(action):
		return
	InputMap.add_action(action)
	on_gamepad.device = -1 # Any.
	InputMap.action_add_event(action, on_gamepad)
	for key in keys:
		var event := InputEventKey.new()
		event.physical_keycode = key
		InputMap.action_add_event(action, event)


static func _stick(axis: JoyAxis, way: float) -> InputEvent:
	var event := InputEventJoypadMotion.new()
	event.axis = axis
	event.axis_value = way
	return event


static func _button(button: JoyButton) -> InputEvent:
	var event := InputEventJoypadButton.new()
	event.button_index = button
	return event
