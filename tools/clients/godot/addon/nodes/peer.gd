@icon("../icons/client.svg")
class_name TruewakePeer
extends MultiplayerPeerExtension
## Carries a game's [code]@rpc[/code] calls over a [TruewakeClient]'s connection.
##
## The client makes one and gives it to [member Node.multiplayer]. Peer 1 is the game that hosts. A
## dedicated server passes calls on and is no peer itself, so there is then no peer 1. A player who
## reconnects is a new peer. [method TruewakeClientBase.get_person_of_peer] says who each is.

const _DELIVERIES: Array[int] = [ # By TransferMode.
	TruewakeWorld.DELIVERY_UNRELIABLE, TruewakeWorld.DELIVERY_ORDERED, TruewakeWorld.DELIVERY_RELIABLE
]

var _client: TruewakeClientBase
var _id := 0
var _status := CONNECTION_CONNECTING
var _packets: Array[TruewakeRelayEvent] = [] # Each starts with its channel.
var _next_packet := 0
var _parting: TruewakeRelayEvent # It waits until the packets before it have been taken.
var _target := 0
var _channel := 0
var _mode := TRANSFER_MODE_RELIABLE


func _init(client: TruewakeClientBase = null, is_hosting := false) -> void:
	_client = client
	if is_hosting:
		_id = TruewakeWorld.PEER_HOST
		_status = CONNECTION_CONNECTED


func _poll() -> void:
	while _is_alive():
		var event := _parting if _parting != null else _client.poll_relay()
		_parting = null
		if event == null:
			if _client.get_status().state == TruewakeWorld.STATE_CLOSED:
				break
			return
		if not _take(event):
			_parting = event
			return
	_status = CONNECTION_DISCONNECTED


func _is_alive() -> bool:
	return _status != CONNECTION_DISCONNECTED and is_instance_valid(_client) and _client.is_open()


func _take(event: TruewakeRelayEvent) -> bool:
	match event.type:
		TruewakeWorld.RELAY_MESSAGE:
			if event.data.size() > 1:
				_packets.append(event)
		TruewakeWorld.RELAY_OPENED:
			_id = event.peer
			_status = CONNECTION_CONNECTED
		TruewakeWorld.RELAY_JOINED:
			peer_connected.emit(event.peer)
		TruewakeWorld.RELAY_LEFT:
			if _get_available_packet_count() > 0:
				return false
			peer_disconnected.emit(event.peer)
		TruewakeWorld.RELAY_CLOSED:
			if _client.get_status().state != TruewakeWorld.STATE_CLOSED:
				_status = CONNECTION_CONNECTING
	return true


func _put_packet_script(buffer: PackedByteArray) -> Error:
	if not _is_alive():
		return ERR_UNCONFIGURED
	if buffer.size() > _get_max_packet_size():
		push_error("TruewakePeer: a call may take %d bytes, and this takes %d."
				% [_get_max_packet_size(), buffer.size()])
		return ERR_INVALID_PARAMETER
	var packet := PackedByteArray([_channel]) + buffer
	# A peer may have gone since the engine was last told, so the client's list decides.
	for peer in _client.list_peers():
		if peer == _target or (_target <= 0 and peer != -_target):
			var error := _client.send_to_peer(peer, _DELIVERIES[_mode], packet)
			if error != OK or peer == _target:
				return error
	return OK


func _get_packet_script() -> PackedByteArray:
	if _get_available_packet_count() == 0:
		return []
	var packet := _packets[_next_packet].data.slice(1)
	_next_packet += 1
	if _next_packet == _packets.size():
		_packets.clear()
		_next_packet = 0
	return packet


func _get_available_packet_count() -> int:
	return _packets.size() - _next_packet


func _get_packet_peer() -> int:
	return _packets[_next_packet].peer if not _packets.is_empty() else 0


func _get_packet_channel() -> int:
	return _packets[_next_packet].data[0] if not _packets.is_empty() else 0


func _get_packet_mode() -> TransferMode:
	if _packets.is_empty():
		return TRANSFER_MODE_RELIABLE
	return _DELIVERIES.find(_packets[_next_packet].delivery) as TransferMode


func _get_max_packet_size() -> int:
	return TruewakeWorld.RELAY_MESSAGE_SIZE - 1


func _set_target_peer(peer: int) -> void:
	_target = peer


func _set_transfer_channel(channel: int) -> void:
	_channel = channel


func _get_transfer_channel() -> int:
	return _channel


func _set_transfer_mode(mode: TransferMode) -> void:
	_mode = mode


func _get_transfer_mode() -> TransferMode:
	return _mode


func _get_unique_id() -> int:
	return _id


func _is_server() -> bool:
	return _id == TruewakeWorld.PEER_HOST


func _is_server_relay_supported() -> bool:
	return false # To the engine, every peer reaches every other directly.


func _get_connection_status() -> ConnectionStatus:
	return _status


func _close() -> void:
	if _is_alive():
		_client.begin_leaving()
	_status = CONNECTION_DISCONNECTED


func _disconnect_peer(_peer: int, _force: bool) -> void:
	push_error("TruewakePeer: only the server can send a player away; call TruewakeServer.kick().")


func _set_refuse_new_connections(_enable: bool) -> void:
	push_error("TruewakePeer: the rules decide who may join, in on.spawn.")


func _is_refusing_new_connections() -> bool:
	return false
