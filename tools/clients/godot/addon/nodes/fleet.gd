extends RefCounted
# A node for each boat and each person that a client has in view. A script may free any of them.

const _Figures := preload("../drawing/figures.gd")

var _client: TruewakeClient
var _boats: Dictionary[int, Variant] = {}
var _people: Dictionary[int, Variant] = {}
var _rows := PackedInt64Array() # For TruewakeWorld.place_nodes. Any change empties it.
var _figures := _Figures.new()
var _additions := TruewakeAdditionsView.new()


func _init(client: TruewakeClient) -> void:
	_client = client


func find(kind: int, id: int) -> Node3D:
	var node: Variant = (_boats if kind == TruewakeWorld.KIND_BOAT else _people).get(id)
	return node if is_instance_valid(node) else null


# False if there was no change to follow.
func follow(presence: TruewakePresence) -> bool:
	if presence == null or presence.kind == TruewakeWorld.KIND_ROPE:
		return presence != null
	if presence.change != TruewakeWorld.PRESENCE_ENTERED_VIEW:
		_remove(presence.kind, presence.id)
	elif presence.kind == TruewakeWorld.KIND_BOAT:
		_add_boat(presence.id)
	else:
		_add_person(presence.id)
	return true


func move() -> void:
	var rows := _rows
	if rows.is_empty():
		rows = _list_rows(TruewakeWorld.KIND_BOAT, _boats) + _list_rows(TruewakeWorld.KIND_PERSON, _people)
		_rows = rows
	_client.place_nodes(rows)


# Gives the boats whose hulls commands have changed.
func follow_building() -> Array[TruewakeBoat]:
	var before := _additions
	_additions = _client.get_additions()
	if _additions.class_revision != before.class_revision:
		_figures = _Figures.new()
	var changed: Array[TruewakeBoat] = []
	for id: int in _boats.keys() if _additions.hull_revision != before.hull_revision else []:
		var boat := find(TruewakeWorld.KIND_BOAT, id) as TruewakeBoat
		if boat != null and _client.get_hull(id).revision != boat.hull.revision:
			_describe(boat)
			_figures.reshape_boat(_client, boat)
			changed.append(boat)
	return changed


func clear() -> void:
	_additions = TruewakeAdditionsView.new()
	_figures = _Figures.new()
	for id: int in _people.keys():
		_remove(TruewakeWorld.KIND_PERSON, id)
	for id: int in _boats.keys():
		_remove(TruewakeWorld.KIND_BOAT, id)


func _list_rows(kind: int, nodes: Dictionary[int, Variant]) -> PackedInt64Array:
	var rows := PackedInt64Array()
	for id in nodes:
		if find(kind, id) != null:
			rows.append_array([kind, id, find(kind, id).get_instance_id()])
	return rows


func _add_boat(id: int) -> void:
	var look := _make_look(_client.get_boat_class(_client.get_boat(id).class_index))
	var boat := look as TruewakeBoat
	if boat == null:
		boat = TruewakeBoat.new()
		boat.add_child(look)
	boat.client = _client
	boat.id = id
	_describe(boat)
	_figures.reshape_boat(_client, boat)
	_boats[id] = boat
	_place(boat, "Boat%d" % id, _client.get_boat_transform(id))
	_client.boat_entered.emit(boat)


func _describe(boat: TruewakeBoat) -> void:
	boat.boat_class = _client.get_boat_class(_client.get_boat(boat.id).class_index)
	boat.hull = _client.get_hull(boat.id)


func _make_look(boat_class: TruewakeClassView) -> Node:
	if _client.boat_scenes.get(boat_class.name) != null:
		return _client.boat_scenes[boat_class.name].instantiate()
	if _client.boat_scenes.get(boat_class.model) == null:
		return _figures.make_boat()
	var turned := Node3D.new() # A class's model faces +Z.
	turned.name = "Model"
	turned.rotation.y = PI
	turned.add_child(_client.boat_scenes[boat_class.model].instantiate())
	return turned


func _add_person(id: int) -> void:
	var scene := _client.person_scene
	var look := scene.instantiate() if scene != null else _figures.make_person()
	var person := look as TruewakePerson
	if person == null:
		person = TruewakePerson.new()
		person.add_child(look)
	person.client = _client
	person.id = id
	_people[id] = person
	_place(person, "Person%d" % id, _client.get_person_transform(id))
	_client.person_entered.emit(person)


# A node has the same path for every player, so remote calls find it.
func _place(node: Node3D, node_name: String, at: Transform3D) -> void:
	_rows = []
	node.name = node_name
	node.transform = at
	node.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	if node.process_mode == Node.PROCESS_MODE_INHERIT:
		node.process_mode = Node.PROCESS_MODE_PAUSABLE
	_client.add_child(node)


func _remove(kind: int, id: int) -> void:
	var node := find(kind, id)
	_rows = []
	(_boats if kind == TruewakeWorld.KIND_BOAT else _people).erase(id)
	if node == null:
		return
	node.name = "Gone%d" % node.get_instance_id() # Its id may be back within the frame.
	node.process_mode = Node.PROCESS_MODE_DISABLED
	node.queue_free()
	(_client.boat_exited if kind == TruewakeWorld.KIND_BOAT else _client.person_exited).emit(node)
