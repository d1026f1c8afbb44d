extends RefCounted
# Levels and rules as files. The server reads them from disk, which an exported game's are not on.

const _NAMED := "[\"']([^\"'\\n]+\\.(?i:json|lua|png|r16|r8|raw|asc))[\"']"
const _UNPACKED := "user://truewake_levels"


# False for the name of a stock level, and for nothing.
static func is_missing(path: String) -> bool:
	return (path.contains("/") or path.contains(".")) and not FileAccess.file_exists(path)


static func will_be_exported() -> bool:
	var enabled: PackedStringArray = ProjectSettings.get_setting("editor_plugins/enabled", PackedStringArray())
	return Array(enabled).any(func(plugin: String) -> bool: return plugin.ends_with("/truewake/plugin.cfg"))


# The path by which the server can read a level or a script, and all that it names.
static func on_disk(path: String) -> String:
	if not path.contains("/") and not path.contains("."):
		return path
	path = "res://" + path if path.is_relative_path() else path
	if not path.begins_with("res://") or OS.has_feature("editor"):
		return ProjectSettings.globalize_path(path)
	for file in list_needed(path):
		_unpack(file)
	return ProjectSettings.globalize_path(_UNPACKED.path_join(path.trim_prefix("res://")))


# The file, each that it names, and so on. A script may require any other at or beneath its folder.
static func list_needed(path: String) -> PackedStringArray:
	var pattern := RegEx.create_from_string(_NAMED)
	var needed := PackedStringArray([path])
	var next := 0
	while next < needed.size():
		var file := needed[next]
		next += 1
		var named := list_files(file.get_base_dir(), "lua") if file.ends_with(".lua") else PackedStringArray()
		if file.get_extension().to_lower() in ["json", "lua"]:
			for found in pattern.search_all(read_text(file)):
				named.append(file.get_base_dir().path_join(found.get_string(1).replace("\\", "/")))
		for other in named:
			if not needed.has(other.simplify_path()) and FileAccess.file_exists(other.simplify_path()):
				needed.append(other.simplify_path())
	return needed


static func list_files(folder: String, extension: String) -> PackedStringArray:
	var files := PackedStringArray()
	for file in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() == extension:
			files.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		if not inner.begins_with("."):
			files += list_files(folder.path_join(inner), extension)
	return files


# In any encoding that a level may have.
static func read_text(path: String) -> String:
	var bytes := FileAccess.get_file_as_bytes(path)
	var mark := bytes.decode_u32(0) if bytes.size() >= 4 else 0
	if mark in [0xFEFF, 0xFFFE0000]:
		return bytes.get_string_from_utf32()
	return bytes.get_string_from_utf16() if mark & 0xFFFF in [0xFEFF, 0xFFFE] else bytes.get_string_from_utf8()


# With each vector as a list, and each whole number as one, which is how a level has them.
static func to_json(value: Variant) -> Variant:
	match typeof(value):
		TYPE_FLOAT:
			var number: float = value
			if is_finite(number) and absf(number - roundf(number)) < 1e-6 and absf(number) < 1e15:
				return roundi(number)
			return snappedf(number, 1e-6)
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return to_json([value[0], value[1]])
		TYPE_VECTOR3, TYPE_VECTOR3I:
			return to_json([value[0], value[1], value[2]])
		TYPE_DICTIONARY:
			var plain := {}
			for key: Variant in value:
				plain[key] = to_json(value[key])
			return plain
	if typeof(value) < TYPE_ARRAY:
		return value
	var items := []
	for item: Variant in value:
		items.append(to_json(item))
	return items


# Another copy of the game may be reading the file, so it is replaced whole, and only if it differs.
static func _unpack(file: String) -> void:
	var copy := _UNPACKED.path_join(file.trim_prefix("res://"))
	var bytes := FileAccess.get_file_as_bytes(file)
	if FileAccess.file_exists(copy) and FileAccess.get_file_as_bytes(copy) == bytes:
		return
	DirAccess.make_dir_recursive_absolute(copy.get_base_dir())
	var partial := "%s.%d" % [copy, OS.get_process_id()]
	var writer := FileAccess.open(partial, FileAccess.WRITE)
	var is_written := writer != null and writer.store_buffer(bytes)
	writer = null
	if not is_written or DirAccess.rename_absolute(partial, copy) != OK:
		push_error('Truewake cannot write "%s".' % copy)
