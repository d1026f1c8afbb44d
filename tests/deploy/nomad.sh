#!/bin/sh
# Usage: nomad.sh NOMAD TRUEWAKE
# Has a real Nomad agent run keyed and open matches, stops them, and verifies their recordings.
#
# By default an agent probes cloud metadata addresses, Consul, Vault and an update service. So it
# runs in a network namespace that has nothing but loopback, with all of those turned off. Nor
# can it reach the machine's cgroups, or leave a process behind.
set -eu

if [ -z "${IN_OWN_NETWORK:-}" ]; then
    IN_OWN_NETWORK=1 exec timeout --signal KILL 180 unshare --net --pid --mount-proc --kill-child \
        --map-user 1000 --map-group 1000 --keep-caps "$0" "$@"
fi
[ "$(ip -o link | cut -d ' ' -f 2)" = lo: ]
ip link set lo up
mount -t tmpfs none /sys/fs/cgroup

nomad=$(realpath "$1")
truewake=$(realpath "$2")
job=$PWD/tools/packaging/match.nomad.hcl
scratch=$(mktemp -d)
cd "$scratch"
export CHECKPOINT_DISABLE=1 NOMAD_ADDR=http://127.0.0.1:4646 NOMAD_CLI_SHOW_HINTS=false

cat >agent.hcl <<END
data_dir             = "$scratch/data"
log_level            = "info"
disable_update_check = true
consul {
  auto_advertise   = false
  server_auto_join = false
  client_auto_join = false
}
client {
  cpu_total_compute = 2000
  options = {
    "fingerprint.denylist" = "env_aws,env_gce,env_azure,env_digitalocean,consul,vault"
    "driver.allowlist"     = "raw_exec"
  }
}
END
"$nomad" agent -dev -config agent.hcl >agent.log 2>&1 &
agent=$!
finish() {
    [ $? -eq 0 ] || tail -n 60 agent.log data/alloc/*/alloc/logs/*stderr.0 >&2 || true
    kill "$agent" || true
    wait "$agent" || true
    rm -rf "$scratch"
}
trap finish EXIT

await() {
    for _ in $(seq 200); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.2
    done
    echo "This never came true: $*" >&2
    exit 1
}

# Unlike a bare `jq -e`, this fails when there is no input.
pick() {
    jq -enr "input | $1"
}

ask() {
    curl -fs --noproxy '*' "$NOMAD_ADDR/v1/$1" | pick "$2"
}

is_healthy() {
    ask "client/allocation/$1/checks" 'length == 1 and all(.Status == "success")'
}

"$truewake" token keygen -o game.key >/dev/null
await ask nodes '.[0].Status == "ready"'

register() {
    "$nomad" job run -var "truewake=$truewake" -var "recordings=$scratch/new/folder" "$@" "$job"
}

is_refused_for_its_key() {
    ! register "$@" >refusal 2>&1 && grep -q 'key' refusal
}

is_refused_for_its_key
is_refused_for_its_key -var key=
register -var "key=$scratch/game.key" >/dev/null
for match in one two three; do
    "$nomad" job dispatch -detach -meta match=$match -meta bots=3 truewake >/dev/null
done
await ask service/truewake 'length == 3'

for match in one two three; do
    found=".[] | select(.Tags == [\"$match\"])"
    address=$(ask service/truewake "$found | \"\(.Address):\(.Port)\"")
    await is_healthy "$(ask service/truewake "$found | .AllocID")"
    "$truewake" bots "$address" --key game.key --server-id $match --count 2 --seconds 1 >/dev/null
    "$truewake" query "$address" --json | pick '.players == 3 and .needs_token' >/dev/null
done

register -var key=none >/dev/null
"$nomad" job dispatch -detach -meta match=open truewake >/dev/null
await ask service/truewake 'length == 4'
found='.[] | select(.Tags == ["open"])'
await is_healthy "$(ask service/truewake "$found | .AllocID")"
"$truewake" bots "$(ask service/truewake "$found | \"\(.Address):\(.Port)\"")" --count 1 --seconds 1 >/dev/null

for dispatched in $(ask service/truewake '.[].JobID'); do
    "$nomad" job stop -detach "$dispatched" >/dev/null
done
await ask allocations 'length == 4 and all(.ClientStatus == "complete")'
for match in one two three open; do
    "$truewake" replay verify --json new/folder/"$match"-*.twr |
        pick '.ok and (.truncated | not) and .tick > 60' >/dev/null
done
echo "nomad: four matches ran under $("$nomad" version | head -n 1), and their recordings are whole"
