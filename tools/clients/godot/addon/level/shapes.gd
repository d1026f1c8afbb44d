extends RefCounted
# Godot's shapes as the keys of a level's solids and triggers; or no keys, if it has none such.

const _ROUND_CORNERS := 16


static func flat(point: Vector3) -> Vector2:
	return Vector2(point.x, point.z)


# In degrees clockwise from -Z.
static func bearing(way: Vector2) -> float:
	return fposmod(snappedf(rad_to_deg(atan2(way.x, -way.y)), 0.001), 360.0)


static func heading(node: Node3D) -> float:
	return bearing(flat(-node.global_basis.z))


static func as_solid(shape: Shape3D, at: Transform3D) -> Dictionary:
	var scale := at.basis.get_scale().abs()
	var turn := at.basis.orthonormalized()
	var is_square := turn.determinant() > 0.0 and at.basis.is_equal_approx(turn * Basis.from_scale(scale))
	var angles := turn.get_euler() if is_square else Vector3.ZERO
	var keys := {"center": at.origin, "heading": fposmod(-rad_to_deg(angles.y), 360.0),
			"pitch": rad_to_deg(angles.x), "roll": -rad_to_deg(angles.z)}
	if is_square and shape is BoxShape3D:
		return keys.merged({"size": (shape as BoxShape3D).size * scale})
	if is_square and shape is CylinderShape3D and is_equal_approx(scale.x, scale.z):
		var cylinder := shape as CylinderShape3D
		return keys.merged({"shape": "cylinder", "radius": cylinder.radius * scale.x,
				"height": cylinder.height * scale.y})
	var points := Transform3D(at.basis) * _list_corners(shape)
	return {} if points.is_empty() else {"shape": "convex", "center": at.origin, "points": points}


static func csg_as_solid(node: CSGShape3D) -> Dictionary:
	if node.get_children().any(func(child: Node) -> bool: return child is CSGShape3D):
		return {}
	if node is CSGBox3D:
		var box := BoxShape3D.new()
		box.size = (node as CSGBox3D).size
		return as_solid(box, node.global_transform)
	if node is CSGCylinder3D and not (node as CSGCylinder3D).cone:
		var cylinder := CylinderShape3D.new()
		cylinder.radius = (node as CSGCylinder3D).radius
		cylinder.height = (node as CSGCylinder3D).height
		return as_solid(cylinder, node.global_transform)
	return {}


# A trigger has no top or bottom, so it is the shape as seen from above.
static func as_trigger(collider: CollisionShape3D) -> Dictionary:
	var shape := collider.shape
	var basis := collider.global_basis
	var scale := flat(basis.get_scale()).abs()
	var keys := {"center": flat(collider.global_position)}
	if flat(basis.y).is_zero_approx() and is_zero_approx(basis.x.dot(basis.z)):
		if shape is BoxShape3D:
			return keys.merged({"size": flat((shape as BoxShape3D).size) * scale, "heading": heading(collider)})
		if &"radius" in shape and is_equal_approx(scale.x, scale.y):
			return keys.merged({"shape": "disc", "radius": shape.get(&"radius") * scale.x})
	var points := PackedVector2Array()
	for corner in _list_corners(shape):
		points.append(flat(basis * corner))
	if points.is_empty():
		return {}
	return keys.merged({"shape": "polygon", "points": Geometry2D.convex_hull(points).slice(1)})


static func _list_corners(shape: Shape3D) -> PackedVector3Array:
	var corners := PackedVector3Array()
	if shape is ConvexPolygonShape3D:
		return (shape as ConvexPolygonShape3D).points
	if shape is BoxShape3D:
		var size := (shape as BoxShape3D).size
		for index in 8:
			corners.append(AABB(-size / 2.0, size).get_endpoint(index))
	elif shape is CylinderShape3D:
		var cylinder := shape as CylinderShape3D
		for index in _ROUND_CORNERS:
			var rim := Vector2.from_angle(TAU * index / _ROUND_CORNERS) * cylinder.radius
			corners.append(Vector3(rim.x, cylinder.height / 2.0, rim.y))
			corners.append(Vector3(rim.x, -cylinder.height / 2.0, rim.y))
	return corners
