extends TruewakeBoat
# A runabout, whose outboard follows the helm.

const _Parts := preload("parts.gd")
const _COLORS: Array[Color] = [Color("d7382b"), Color("f2b01e"), Color("1f7ad1"), Color("2aa876"), Color("8e4fc9")]
const _CREAM := Color("f4f1e6")
const _TEAK := Color("a8672f")

@onready var _outboard := Node3D.new()


func _ready() -> void:
	var color := _COLORS[(id >> 15) % _COLORS.size()]
	var stern := boat_class.length / 2.0
	_Parts.add_strake(self, [Vector2(0, -0.35), Vector2(0.8, -0.1), Vector2(0.88, 0.1)], _CREAM)
	_Parts.add_strake(self, [Vector2(0.88, 0.1), Vector2(0.97, 0.35), Vector2(1, 0.55)], color)
	_Parts.add_strake(self, [Vector2(1, 0.55), Vector2(0.97, 0.61), Vector2(0.8, 0.63)], _CREAM)
	_Parts.add_strake(self, [Vector2(0.8, 0.63), Vector2(0.78, 0.2), Vector2(0, 0.2)], _CREAM, Vector2(0.1, 0.64))
	var deck: PackedVector2Array = [Vector2(0.8, 0.63), Vector2(0.45, 0.69), Vector2(0.12, 0.71)]
	for reach: Vector2 in [Vector2(0, 0.13), Vector2(0.62, 1)]:
		_Parts.add_strake(self, deck, _TEAK, reach)
		_Parts.add_strake(self, [deck[-1], Vector2(0, 0.71)], color, reach)
	for z: float in [0.3, 1.9]:
		_Parts.add_box(self, Vector3(0, 0.48, z), Vector3(1.55, 0.5, 0.16), color.darkened(0.35))
	var glass := _Parts.add_box(self, Vector3(0, 0.97, -0.8), Vector3(1.55, 0.45, 0.02), Color(0.6, 0.85, 1, 0.45))
	glass.rotation.x = 0.55
	(glass.material_override as BaseMaterial3D).transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	_outboard.position.z = stern + 0.1
	_Parts.add_ball(_outboard, Vector3(0, 0.72, 0.15), 0.27, Color("22262b")).scale = Vector3(0.85, 1, 1.3)
	_Parts.add_box(_outboard, Vector3(0, 0.05, 0.15), Vector3(0.12, 1.0, 0.25), Color("22262b"))
	add_child(_outboard)


func _process(_delta: float) -> void:
	_outboard.rotation.y = 0.5 * get_state().rudder
