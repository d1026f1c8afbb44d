extends RefCounted
# From the nodes beneath a TruewakeLevel to the keys of a level, in the world's frame.

const _Heightmap := preload("heightmap.gd")
const _LevelFiles := preload("level_files.gd")
const _Shapes := preload("shapes.gd")

var _level: TruewakeLevel
var _keys := {"format": 1}
var _lists: Dictionary[String, Array] = {}
var _names := {} # Each list's name with one that it has taken.
var _ground: Node3D
var _faults := PackedStringArray()


func _init(level: TruewakeLevel) -> void:
	_level = level


static func warn_if_astray(node: Node) -> PackedStringArray:
	var above := node.get_parent()
	while above != null and above is not TruewakeLevel:
		above = above.get_parent()
	if above != null or node.owner == null:
		return []
	return ["Only what is beneath a TruewakeLevel is exported."]


# Reads the nodes, and gives what is wrong with them.
func survey() -> PackedStringArray:
	_ground = _level.terrain_mesh
	if _level.is_inside_tree():
		_visit(_level)
	if _LevelFiles.is_missing(_level.rules):
		_faults.append('There is no file "%s".' % _level.rules)
	return _faults


func write() -> Error:
	survey()
	var heightmap := _Heightmap.new()
	if _ground != null and _faults.is_empty() and not heightmap.read(_ground, _level.terrain_cell):
		_complain(_ground, heightmap.fault)
	for fault in _faults:
		push_error("TruewakeLevel: " + fault)
	if not _faults.is_empty():
		return ERR_INVALID_DATA
	var trial := _level.file.get_basename() + ".trial"
	var error := _save(trial, heightmap)
	error = _try(trial + ".json") if error == OK else error
	DirAccess.remove_absolute(trial + ".json")
	DirAccess.remove_absolute(trial + ".r16")
	return _save(_level.file.get_basename(), heightmap) if error == OK else error


func _save(stem: String, heightmap: _Heightmap) -> Error:
	_keys["name"] = _level.name
	_keys["water"] = [{}]
	_keys.merge(_lists, true)
	_add_properties(_keys, _level)
	if not _level.rules.is_empty():
		_keys["rules"] = _relative(_level.rules, stem.get_base_dir())
	if _level.wind != Vector2.ZERO:
		_keys["wind"] = {"speed": _level.wind.length(), "from": _Shapes.bearing(-_level.wind)}
	if _ground != null:
		_keys["terrain"] = heightmap.describe(stem.get_file() + ".r16")
		_keys["size"] = heightmap.get_reach() * 2.0
	if _level.size != Vector2.ZERO:
		_keys["size"] = _level.size
	_keys.merge(_level.extra_keys, true)
	var text := JSON.stringify(_LevelFiles.to_json(_keys), "  ", false) + "\n"
	var error := _store(stem + ".r16", heightmap.encode()) if _ground != null else OK
	return _store(stem + ".json", text.to_utf8_buffer()) if error == OK else error


static func _store(path: String, bytes: PackedByteArray) -> Error:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var writer := FileAccess.open(path, FileAccess.WRITE)
	if writer == null or not writer.store_buffer(bytes):
		push_error('TruewakeLevel: "%s" cannot be written.' % path)
		return ERR_FILE_CANT_WRITE
	return OK


static func _try(path: String) -> Error:
	var server := TruewakeServer.new()
	server.level = path
	var error := server.start()
	server.free()
	return error


static func _relative(path: String, folder: String) -> String:
	var to := ProjectSettings.globalize_path(path).split("/", false)
	var from := ProjectSettings.globalize_path(folder).split("/", false)
	var shared := 0
	while shared < mini(from.size(), to.size()) and from[shared] == to[shared]:
		shared += 1
	return "../".repeat(from.size() - shared) + "/".join(to.slice(shared))


func _visit(node: Node) -> void:
	if node == _level.terrain_mesh:
		return # With any collision that was made from it.
	if node is TruewakeSpawn:
		_add_spawn(node as TruewakeSpawn)
	elif node is TruewakeWater:
		_add_water(node as TruewakeWater)
	elif node is CollisionShape3D:
		_add_collider(node as CollisionShape3D)
	elif node is CollisionPolygon3D:
		_complain(node, "a level has no such shape. Use a CollisionShape3D")
	elif node is CSGShape3D:
		if (node as CSGShape3D).use_collision:
			_add("solids", node, _Shapes.csg_as_solid(node as CSGShape3D))
	for child in node.get_children():
		_visit(child)


func _add_spawn(spawn: TruewakeSpawn) -> void:
	var at := spawn.global_position
	var keys := {"at": _Shapes.flat(at), "heading": _Shapes.heading(spawn)}
	if spawn.use_height:
		keys["at"] = at
	if not spawn.boat_class.is_empty():
		keys["class"] = spawn.boat_class
	_add("spawns" if spawn.is_for_players else "boats", spawn, keys)


func _add_water(water: TruewakeWater) -> void:
	var keys := {"surface": water.global_position.y, "current": water.current}
	if water.size != Vector2.ZERO:
		keys.merge({"shape": "box", "center": _Shapes.flat(water.global_position),
				"size": water.size * _Shapes.flat(water.global_basis.get_scale()).abs(),
				"heading": _Shapes.heading(water)})
	if water.depth > 0.0:
		keys["depth"] = water.depth
	if water.is_lava:
		keys["kind"] = "lava"
	keys["waves"] = water.waves.map(func(train: Vector3) -> Dictionary:
		var way := _Shapes.flat(train)
		return {"height": train.y, "length": way.length(), "heading": _Shapes.bearing(way)})
	_add("water", water, keys)


func _add_collider(collider: CollisionShape3D) -> void:
	var body := collider.get_parent()
	if collider.shape == null or not (body is Area3D or body is StaticBody3D):
		return
	if collider.shape is HeightMapShape3D:
		if _ground != null:
			_complain(collider, "a level has one terrain, and that is " + _ground.name)
		_ground = collider
	elif body is StaticBody3D:
		var keys := _Shapes.as_solid(collider.shape, collider.global_transform)
		if collider.disabled and not keys.is_empty():
			keys["enabled"] = false
		_add("solids", body, keys)
	elif not collider.disabled:
		_add("triggers", body, _Shapes.as_trigger(collider))


func _add(list: String, node: Node, keys: Dictionary) -> void:
	if keys.is_empty():
		_complain(node, "a level has no such shape. Use a box, a cylinder or a convex shape")
		return
	if list != "spawns":
		var unique := String(node.name)
		var count := 1
		while list != "triggers" and _names.has([list, unique]):
			count += 1
			unique = "%s %d" % [node.name, count]
		_names[[list, unique]] = true
		keys = {"name": unique}.merged(keys)
	_add_properties(keys, node)
	if not _lists.has(list):
		_lists[list] = []
	_lists[list].append(keys)


static func _add_properties(keys: Dictionary, node: Node) -> void:
	var properties := {}
	for key in node.get_meta_list():
		if not key.begins_with("_"): # Those are the editor's.
			properties[key] = node.get_meta(key)
	if not properties.is_empty():
		keys["properties"] = properties


func _complain(node: Node, fault: String) -> void:
	_faults.append("%s: %s." % [_level.get_path_to(node), fault])
