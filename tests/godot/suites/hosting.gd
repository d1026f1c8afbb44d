extends "../support/story.gd"
# A game that hosts, and two that join it over UDP.

const Caller := preload("../support/caller.gd")

var _server: TruewakeServer
var _clients: Array[TruewakeClient] = []
var _callers: Array[Caller] = []


func _gather() -> void:
	_server = add_server()
	expect_equal(_server.host(), OK)
	for player_name: String in ["Ann", "Bob", "Cy"]:
		var client := add_client(player_name)
		_callers.append(Caller.new(client))
		expect_equal(client.join(address_of(_server)) if _clients else client.join_server(_server), OK)
		_clients.append(client)
	expect(_callers[0].multiplayer.is_server(), "the host to be the server at once")
	await until(func() -> bool: return _callers.all(func(caller: Caller) -> bool:
		return caller.multiplayer.get_peers().size() == 2), "each to know the others")


func _id(index: int) -> int:
	return _callers[index].multiplayer.get_unique_id()


func test_friends_see_each_other_sail() -> void:
	await _gather()
	_clients[1].controls.throttle = 1.0
	var id := _clients[1].get_player_boat().id
	await until(func() -> bool: return _clients[2].get_boat_node(id).position.x > 25.0, "Cy to see Bob go")
	expect_equal(_clients[0].get_members().map(func(each: TruewakeMember) -> String: return each.name).size(), 3)
	var closings := record(_clients[1].closed)
	var partings := record(_callers[1].multiplayer.server_disconnected)
	_server.kick(_clients[1].get_player().id, "no wake here")
	await until_heard(partings, 1, "the engine to hear of it")
	expect(closings[0][0] == TruewakeClient.CLOSE_KICKED and "no wake here" in closings[0][1], "the reason")


func test_remote_calls_go_to_one_or_all_and_name_their_sender() -> void:
	await _gather()
	var chart := Crypto.new().generate_random_bytes(60000)
	_callers[0].decree.rpc("start")
	await until_heard(_callers[2].heard, 1, "the host's call")
	_callers[1].say.rpc(Vector3.UP)
	_callers[1].say.rpc_id(_id(2), chart)
	_callers[1].say.rpc_id(-_id(2), "not for Cy")
	await until_heard(_callers[2].heard, 3, "Bob's calls")
	await until_heard(_callers[0].heard, 3, "those for the host")
	expect_equal(_callers[0].heard, [[1, "start"], [_id(1), Vector3.UP], [_id(1), "not for Cy"]])
	expect_equal(_callers[1].heard, [[1, "start"]])
	expect(_callers[2].heard == [[1, "start"], [_id(1), Vector3.UP], [_id(1), chart]], "Cy's")
	expect_equal(_clients[2].get_person_of_peer(_id(1)), _clients[1].get_player().id)
	_callers[1].say.rpc_id(1, chart + chart)
	expect_error("a call may take 65535 bytes")


func test_a_call_just_before_leaving_arrives_and_then_the_peer_goes() -> void:
	await _gather()
	var bob := _id(1)
	var partings := record(_callers[0].multiplayer.peer_disconnected)
	_callers[1].say.rpc("farewell")
	_clients[1].leave()
	await until_heard(partings, 1, "Bob to go")
	expect_equal([partings, _callers[0].heard], [[[bob]], [[bob, "farewell"]]])
	expect(_callers[1].multiplayer.multiplayer_peer is OfflineMultiplayerPeer, "Bob's game to be offline")


func test_peers_and_their_calls_outlast_a_change_of_level() -> void:
	await _gather()
	var partings := record(_callers[0].multiplayer.peer_disconnected)
	var joins := record(_clients[1].joined)
	_clients[1].joined.connect(func() -> void: _callers[1].say.rpc(_clients[1].get_level().name))
	expect_equal(_server.change_level("res://tests/levels/mere.json"), OK)
	await until_heard(_callers[0].heard, 1, "a call from the next level")
	expect_equal([joins.size(), partings, _callers[0].list_values()], [1, [], ["Mere"]])


func test_godots_own_synchronizer_works() -> void:
	await _gather()
	var flags: Array[Node3D] = []
	for caller in _callers:
		var synchronizer := MultiplayerSynchronizer.new()
		synchronizer.name = "Synchronizer"
		synchronizer.replication_config = SceneReplicationConfig.new()
		synchronizer.replication_config.add_property(^".:position")
		var flag := Node3D.new()
		flag.name = "Flag"
		flag.add_child(synchronizer)
		flag.set_multiplayer_authority(_id(1))
		caller.add_child(flag)
		flags.append(flag)
	flags[1].position = Vector3(1, 2, 3)
	await until(func() -> bool: return flags[0].position.y + flags[2].position.y == 4.0, "the flag to move")


func test_a_games_own_peer_is_left_alone() -> void:
	var client := add_client()
	var own := TruewakePeer.new(client, true)
	client.multiplayer.multiplayer_peer = own
	await go_aboard(add_server(), client)
	expect(client.multiplayer.multiplayer_peer == own and client.get_own_peer() == 0, "no relay")
