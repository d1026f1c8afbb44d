extends RefCounted
# Simple shapes, of which the sample builds its boats and buoys. A real game would have models.

const _STATIONS := 14


static func paint(color: Color, roughness := 0.5) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.roughness = roughness
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	return material


static func add(parent: Node, mesh: Mesh, at: Vector3, color: Color) -> MeshInstance3D:
	var part := MeshInstance3D.new()
	part.mesh = mesh
	part.position = at
	part.material_override = paint(color)
	parent.add_child(part)
	return part


static func add_box(parent: Node, at: Vector3, size: Vector3, color: Color) -> MeshInstance3D:
	var box := BoxMesh.new()
	box.size = size
	return add(parent, box, at, color)


# `size` is the radius of its top, that of its bottom, and its height.
static func add_cone(parent: Node, at: Vector3, size: Vector3, color: Color) -> MeshInstance3D:
	var cone := CylinderMesh.new()
	cone.top_radius = size.x
	cone.bottom_radius = size.y
	cone.height = size.z
	cone.radial_segments = 12
	cone.rings = 0
	return add(parent, cone, at, color)


static func add_ball(parent: Node, at: Vector3, radius: float, color: Color) -> MeshInstance3D:
	var ball := SphereMesh.new()
	ball.radius = radius
	ball.height = 2.0 * radius
	ball.radial_segments = 12
	ball.rings = 6
	return add(parent, ball, at, color)


# A smooth sheet through rows of points.
static func add_sheet(parent: Node, rows: Array[PackedVector3Array], color: Color) -> MeshInstance3D:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for row in rows.size() - 1:
		for at in rows[row].size() - 1:
			for corner: Vector2i in [Vector2i(0, 0), Vector2i(1, 0), Vector2i(1, 1), Vector2i(0, 0),
					Vector2i(1, 1), Vector2i(0, 1)]:
				surface.add_vertex(rows[row + corner.x][at + corner.y])
	surface.generate_normals()
	return add(parent, surface.commit(), Vector3.ZERO, color)


# One strake on both sides, from the stern to `reach` of the way to the bow. Its `section` runs from
# the keel outward: x is a share of the half beam, and y a height amidships.
static func add_strake(boat: TruewakeBoat, section: PackedVector2Array, color: Color,
		reach := Vector2(0, 1)) -> void:
	var size := boat.boat_class
	for side: float in [-1.0, 1.0]:
		var rows: Array[PackedVector3Array] = []
		for station in _STATIONS + 1:
			var along := lerpf(reach.x, reach.y, float(station) / _STATIONS)
			var fullness := (0.88 + 0.12 * minf(along / 0.35, 1.0)) * (1.0 - pow(maxf(along - 0.35, 0.0) / 0.65, 2.4))
			var row := PackedVector3Array()
			for point in section:
				var rake := 0.5 * pow(along, 4.0) * minf(point.y - 0.5, 0.0)
				row.append(Vector3(side * point.x * fullness * size.beam / 2.0,
						point.y + 0.04 * size.length * along * along, (0.5 - along) * size.length - rake))
			rows.append(row)
		add_sheet(boat, rows, color)
		if reach.x == 0.0:
			var middle := Transform3D(Basis.from_scale(Vector3(0, 1, 1))) * rows[0]
			add_sheet(boat, [middle, rows[0]], color) # Its share of the transom.
