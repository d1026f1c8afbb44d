extends Node3D
# The menu's three ways into a race. Behind the menu, the bots race by themselves.

@onready var server: TruewakeServer = $Server
@onready var client: TruewakeClient = $Client
@onready var _menu: Control = $Menu
@onready var _hud: CanvasLayer = $Hud
@onready var _camera: Camera3D = $Camera
@onready var _notice: Label = $Menu/Rows/Notice


func _ready() -> void:
	($Menu/Rows/Offline as Button).pressed.connect(_play.bind(server.start))
	($Menu/Rows/Host as Button).pressed.connect(_play.bind(server.host))
	($Menu/Rows/Remote/Join as Button).pressed.connect(_join)
	client.joined.connect(func() -> void: _show_menu(client.spectator))
	client.closed.connect(func(_reason: int, text: String) -> void: _idle(text))
	server.options.max_spectators = 1
	_idle("")


func _process(_delta: float) -> void:
	if client.spectator and client.has_match() and not client.list_boats().is_empty():
		var boat := client.get_boat_node(client.list_boats()[-1])
		var eye := boat.position * Vector3(1, 0, 1) + Vector3(-7.0, 3.2, 11.0)
		_camera.look_at_from_position(eye, eye + Vector3(0.4, -0.17, -1.0))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel") and not client.spectator:
		_idle("")


func _play(start: Callable) -> void:
	_take_part()
	if start.call() == OK:
		client.join_server(server)
	else:
		_idle(server.get_error_text())


func _join() -> void:
	_take_part()
	server.stop()
	if client.join(($Menu/Rows/Remote/Address as LineEdit).text) == OK:
		_notice.text = "Joining…"
	else:
		_idle(client.get_error_text())


func _take_part() -> void:
	client.spectator = false
	client.player_name = ($Menu/Rows/Name as LineEdit).text


func _idle(notice: String) -> void:
	_show_menu(true)
	_notice.text = notice.left(1).to_upper() + notice.substr(1)
	client.spectator = true
	server.start()
	client.join_server(server)


func _show_menu(is_shown: bool) -> void:
	_menu.visible = is_shown
	_hud.visible = not is_shown
