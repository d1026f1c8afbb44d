extends TruewakePerson
# A figure in a life jacket, with the player's name over it.

const _Parts := preload("parts.gd")

@onready var _body := Node3D.new()
@onready var _tag := Label3D.new()


func _ready() -> void:
	_Parts.add_cone(_body, Vector3(0, 0.4, 0), Vector3(0.19, 0.14, 0.8), Color("1d2f4a"))
	_Parts.add_ball(_body, Vector3(0, 1.1, 0), 0.25, Color("ff7a1a")).scale = Vector3(1.1, 1.45, 0.8)
	_Parts.add_ball(_body, Vector3(0, 1.57, 0), 0.14, Color("e0a984"))
	_Parts.add_cone(_body, Vector3(0, 1.68, 0), Vector3(0.15, 0.14, 0.09), Color.WHITE)
	add_child(_body)
	_tag.position.y = 2.0
	_tag.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	_tag.fixed_size = true
	_tag.pixel_size = 0.0008
	_tag.font_size = 36
	_tag.outline_size = 8
	_tag.visibility_range_end = 150.0
	add_child(_tag)


func _process(_delta: float) -> void:
	_body.position.y = -0.6 if get_state().stance == TruewakeClient.STANCE_SEATED else 0.0
	_tag.text = "" if is_player() else get_player_name()
