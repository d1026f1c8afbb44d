extends TruewakeBoat
# A keelboat, whose sails swing to leeward.

const _Parts := preload("parts.gd")
const _CLOTH := Color("fbf7ea")
const _TEAK := Color("b98a55")

@onready var _main := Node3D.new()


func _ready() -> void:
	_Parts.add_strake(self, [Vector2(0, -0.7), Vector2(0.7, -0.35), Vector2(0.88, 0.08)], Color("8c2a22"))
	_Parts.add_strake(self, [Vector2(0.88, 0.08), Vector2(0.98, 0.45), Vector2(1, 0.75)], Color("17355c"))
	_Parts.add_strake(self, [Vector2(1, 0.75), Vector2(1, 0.85), Vector2(0.92, 0.86)], _CLOTH)
	_Parts.add_strake(self, [Vector2(0.92, 0.86), Vector2(0, 0.9)], _TEAK)
	_Parts.add_box(self, Vector3(0, 1.15, -0.3), Vector3(1.4, 0.45, 2.2), _CLOTH)
	_Parts.add_cone(self, Vector3(0, 5.9, -1.2), Vector3(0.04, 0.07, 10.0), _TEAK)
	_add_sail(self, Vector3(0, 1.3, -3.9), Vector3(0, 9.5, -1.25), Vector3(0.5, 1.6, -1.0))
	_main.position.z = -1.2
	_Parts.add_box(_main, Vector3(0, 2.0, 2.0), Vector3(0.08, 0.08, 4.0), _TEAK)
	_add_sail(_main, Vector3(0, 2.1, 0.05), Vector3(0, 10.8, 0.05), Vector3(0, 2.1, 4.0))
	add_child(_main)


func _process(delta: float) -> void:
	var wind := client.sample_sea(position, client.get_match_time()).wind
	var felt := (Vector3(wind.x, 0.0, wind.y) - get_state().velocity) * basis
	_main.rotation.y = lerpf(_main.rotation.y, atan2(felt.x, felt.z) * 0.45, minf(2.0 * delta, 1.0))


func _add_sail(parent: Node, tack: Vector3, head: Vector3, clew: Vector3) -> void:
	var rows: Array[PackedVector3Array] = []
	for up in 7:
		var row := PackedVector3Array()
		for aft in 6:
			var belly := Vector3.RIGHT * 0.4 * sin(PI * aft / 5.0)
			row.append((tack.lerp(clew, aft / 5.0) + belly).lerp(head, up / 6.05))
		rows.append(row)
	_Parts.add_sheet(parent, rows, _CLOTH)
