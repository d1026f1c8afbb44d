@icon("../icons/person.svg")
class_name TruewakePerson
extends Node3D
## A person that a [TruewakeClient] has in view.
##
## The client makes one for each person, moves it in every frame, and frees it. It holds
## [member TruewakeClient.person_scene]; or is that scene, if its root extends this. It faces -Z,
## and its origin is at the feet, or on the seat.

## Whose view they are in.
var client: TruewakeClient
## The same for every player, and for the rules.
var id := 0


## Their stance, pace and boat; or null once they have left the view.
func get_state() -> TruewakePersonView:
	if not is_instance_valid(client):
		push_error("TruewakePerson.get_state(): no TruewakeClient made this person.")
		return null
	return client.get_person(id) if client.has_match() else null


## The name of the player that they are, or nothing. Show it as plain text, never as BBCode.
func get_player_name() -> String:
	var member := client.find_member(id) if is_instance_valid(client) and client.has_match() else null
	return member.name if member != null else ""


## Whether they are this game's player.
func is_player() -> bool:
	return is_instance_valid(client) and client.get_player() == self
