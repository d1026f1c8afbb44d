@tool
@icon("../icons/level.svg")
class_name TruewakeLevel
extends Node3D
## Exports the nodes beneath it as a level, for a [TruewakeServer] or a dedicated server.
##
## The shapes of each [StaticBody3D] become solids, and so do CSG boxes and cylinders that use
## collision. Those of each [Area3D] become triggers. A [HeightMapShape3D] or [member terrain_mesh]
## becomes the terrain. Add a [TruewakeSpawn] for each place where players or boats start, and a
## [TruewakeWater] for waves or lakes. A node's metadata become its properties.

const _Exporter := preload("exporter.gd")

## Where to write it. Its terrain goes beside it, as a file of the same name that ends in
## [code].r16[/code].
@export_custom(PROPERTY_HINT_SAVE_FILE, "*.json") var file := "res://level.json":
	set(value):
		file = value
		update_configuration_warnings()
## The Lua script of its rules, if it has any.
@export_file_path("*.lua") var rules := "":
	set(value):
		rules = value
		update_configuration_warnings()
## A mesh whose top is the ground. A game that has a [HeightMapShape3D] needs none.
@export var terrain_mesh: MeshInstance3D
## How far apart the samples of that mesh are.
@export_range(0.05, 50.0, 0.05, "suffix:m") var terrain_cell := 2.0
## From wall to wall along x and z, about the origin. With zero it is the terrain's.
@export var size := Vector2.ZERO
## How fast the wind blows along x and z.
@export var wind := Vector2.ZERO
## Any other keys of a level, such as [code]classes[/code], in the level's own units.
@export var extra_keys := {}
## The button in the inspector.
@export_tool_button("Export Level", "Save") var export_button := _export_in_editor


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _Exporter.new(self).survey()
	if not file.ends_with(".json"):
		warnings.append("File must end in .json.")
	return warnings


## Writes [member file], once a server has shown that it can load it. Otherwise it gives an error
## that says why, and leaves any earlier export as it was.
func export_level() -> Error:
	if not is_inside_tree() or not file.ends_with(".json"):
		push_error("TruewakeLevel.export_level(): the node must be in a tree, and its file end in .json.")
		return ERR_UNCONFIGURED
	return _Exporter.new(self).write()


func _export_in_editor() -> void:
	if export_level() == OK:
		print("TruewakeLevel: exported ", file)
		var files: Object = Engine.get_singleton(&"EditorInterface").call(&"get_resource_filesystem")
		files.call(&"scan")
