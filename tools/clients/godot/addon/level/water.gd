@tool
@icon("../icons/sea.svg")
class_name TruewakeWater
extends Node3D
## A body of water in a [TruewakeLevel], whose surface is at this node's height.
##
## A level with none has a calm sea at height 0. Where two overlap, the one lower in the tree counts.

## Its extent along this node's x and z. With zero it is everywhere.
@export var size := Vector2.ZERO:
	set(value):
		size = value
		_show()
## How far under the surface its floor is, for an aqueduct or a river that hollows its bed. With zero
## it reaches down to the ground.
@export_range(0.0, 100.0, 0.01, "or_greater", "suffix:m") var depth := 0.0
## Along the world's x and z, in metres a second.
@export var current := Vector2.ZERO
## Up to four trains of waves. Each has its height from crest to trough as y, and as x and z the way
## from one crest to the next: [code]Vector3(40, 1, 0)[/code] is 1 m high, 40 m long, and runs to +X.
@export var waves: Array[Vector3] = []:
	set(value):
		waves = value
		update_configuration_warnings()
## Lava floats a hull, but gives its drive nothing.
@export var is_lava := false

var _preview: MeshInstance3D


func _ready() -> void:
	_show()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := preload("exporter.gd").warn_if_astray(self)
	if waves.size() > 4:
		warnings.append("Water has at most four trains of waves.")
	if waves.any(func(train: Vector3) -> bool: return train.x == 0.0 and train.z == 0.0):
		warnings.append("A train of waves needs a length, in its x or z.")
	return warnings


func _show() -> void:
	if not Engine.is_editor_hint() or not is_inside_tree():
		return
	if _preview == null:
		var blue := StandardMaterial3D.new()
		blue.albedo_color = Color(0.1, 0.4, 0.6, 0.6)
		blue.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		_preview = MeshInstance3D.new()
		_preview.mesh = PlaneMesh.new()
		_preview.material_override = blue
		add_child(_preview, false, INTERNAL_MODE_BACK)
	(_preview.mesh as PlaneMesh).size = size if size != Vector2.ZERO else Vector2(2000, 2000)
