@tool
extends EditorExportPlugin
# Puts levels, rules and heightmaps into an exported game as they are. Godot would leave out the
# scripts, and turn the heightmaps into textures.

const _LevelFiles := preload("../level/level_files.gd")

var _packed := PackedStringArray()


func _get_name() -> String:
	return "Truewake"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	var is_level := RegEx.create_from_string('"(water|terrain)"\\s*:\\s*[\\[{]')
	var roots := _LevelFiles.list_files("res://", "lua")
	for file in _LevelFiles.list_files("res://", "json"):
		if is_level.search(_LevelFiles.read_text(file)) != null:
			roots.append(file)
	_packed.clear()
	for root in roots:
		for file in _LevelFiles.list_needed(root):
			if not _packed.has(file) and not _is_excluded(file):
				_packed.append(file)
				add_file(file, FileAccess.get_file_as_bytes(file), false)


func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	if type == "JSON" and _packed.has(path):
		skip() # It is there already.


# A game for a dedicated server may keep its rules to itself.
func _is_excluded(file: String) -> bool:
	for filter in get_export_preset().get_exclude_filter().split(",", false):
		if file.matchn(filter.strip_edges()) or file.trim_prefix("res://").matchn(filter.strip_edges()):
			return true
	return false
