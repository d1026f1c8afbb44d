extends RefCounted
# In the editor: boats and people that are set up wrongly. Their client warns for them, since a game's
# scripts extend those classes, and every one would have to be a @tool if they were.


# `kind` is TruewakeBoat or TruewakePerson, and `title` is how the inspector shows the scene.
static func check_scene(title: String, scene: PackedScene, kind: Script) -> PackedStringArray:
	if scene == null or not scene.can_instantiate():
		return ["%s is empty." % title]
	var root := scene.instantiate()
	var warnings := check_strays(root)
	if root is not Node3D:
		warnings.append("Its root is not a Node3D, so nothing in it would move.")
	elif _is_figure(root) and not is_instance_of(root, kind):
		warnings.append("Its root must not be a %s." % ("TruewakeBoat" if root is TruewakeBoat else "TruewakePerson"))
	root.free()
	for index in warnings.size():
		warnings[index] = "%s: %s" % [title, warnings[index]]
	return warnings


static func check_strays(root: Node) -> PackedStringArray:
	var warnings := PackedStringArray()
	for node in root.find_children("*", "Node3D"):
		if _is_figure(node):
			warnings.append(('"%s" is in no match. The client makes boats and people, from the roots of '
					+ "Boat Scenes and Person Scene.") % root.get_path_to(node))
	return warnings


static func _is_figure(node: Node) -> bool:
	return node is TruewakeBoat or node is TruewakePerson
