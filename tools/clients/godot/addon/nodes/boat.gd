@icon("../icons/boat.svg")
class_name TruewakeBoat
extends Node3D
## A boat that a [TruewakeClient] has in view.
##
## The client makes one for each boat, moves it in every frame, and frees it. It holds the scene that
## [member TruewakeClient.boat_scenes] has for its class; or is that scene, if its root extends this.
## It faces -Z, and its origin is amidships at the waterline.

## Blocks have been added or taken away, or it has another class: see
## [method TruewakeWorld.list_blocks]. A bare hull follows that by itself.
@warning_ignore("unused_signal")
signal hull_changed

## Whose view it is in.
var client: TruewakeClient
## The same for every player, and for the rules.
var id := 0
## Its name, size and drive.
var boat_class: TruewakeClassView
## Its size and mass as it is now, with any blocks that have been built on it.
var hull: TruewakeHullView


## Its speed, helm, health and seats; or null once it has left the view.
func get_state() -> TruewakeBoatView:
	if not is_instance_valid(client):
		push_error("TruewakeBoat.get_state(): no TruewakeClient made this boat.")
		return null
	return client.get_boat(id) if client.has_match() else null


## Whether the player is aboard.
func is_players() -> bool:
	return is_instance_valid(client) and client.get_player_boat() == self
