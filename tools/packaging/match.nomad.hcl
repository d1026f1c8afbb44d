# One match for each dispatch:
#   nomad job run -var key=/etc/truewake/game.key match.nomad.hcl
#   nomad job dispatch -meta match=final -meta level=regatta truewake

variable "truewake" {
  description = "The command, on each node"
  default     = "/usr/bin/truewake"
}

variable "recordings" {
  description = "A folder on each node, made if need be. A match leaves MATCH-ALLOCATION.twr there"
  default     = "/var/lib/truewake"
}

variable "key" {
  description = "The key's file on each node, or none for matches that are open to all"
  type        = string

  validation {
    condition     = var.key != ""
    error_message = "The key is empty. Give its file, or none for matches that are open to all."
  }
}

locals {
  # The server refuses an empty key, so an open match has neither variable.
  keyed = { TRUEWAKE_KEY = var.key, TRUEWAKE_SERVER_ID = "$${NOMAD_META_match}" }
  lock  = var.key == "none" ? {} : local.keyed
}

job "truewake" {
  type = "batch"

  parameterized {
    payload       = "forbidden"
    meta_required = ["match"]
    meta_optional = ["level", "bots", "max_players", "seconds"]
  }

  # Every match ends by itself, even one that nobody joins.
  meta {
    level       = "cove"
    bots        = "0"
    max_players = "64"
    seconds     = "7200"
  }

  group "match" {
    network {
      port "game" {}
      port "http" {}
    }

    # A match that has failed is over: its players have gone.
    restart {
      attempts = 0
      mode     = "fail"
    }

    reschedule {
      attempts  = 0
      unlimited = false
    }

    task "folder" {
      driver = "raw_exec"

      lifecycle {
        hook = "prestart"
      }

      config {
        command = "mkdir"
        args    = ["-p", "--", var.recordings]
      }

      resources {
        cpu    = 20
        memory = 32
      }
    }

    task "server" {
      driver = "raw_exec"

      # The default of 5 s could cut the recording's last sync short on a slow disk.
      kill_timeout = "30s"

      config {
        command = var.truewake
        args    = ["serve", "--json", "--log-format", "json", "--idle", "60"]
      }

      env = merge(local.lock, {
        TRUEWAKE_LEVEL       = "$${NOMAD_META_level}"
        TRUEWAKE_BOTS        = "$${NOMAD_META_bots}"
        TRUEWAKE_MAX_PLAYERS = "$${NOMAD_META_max_players}"
        TRUEWAKE_SECONDS     = "$${NOMAD_META_seconds}"
        TRUEWAKE_BIND        = "$${NOMAD_IP_game}"
        TRUEWAKE_PORT        = "$${NOMAD_PORT_game}"
        TRUEWAKE_HTTP_PORT   = "$${NOMAD_PORT_http}"
        TRUEWAKE_RECORD      = "${var.recordings}/$${NOMAD_META_match}-$${NOMAD_SHORT_ALLOC_ID}.twr"
      })

      service {
        provider = "nomad"
        name     = "truewake"
        port     = "game"
        tags     = ["${NOMAD_META_match}"]

        check {
          type     = "http"
          port     = "http"
          path     = "/healthz"
          interval = "5s"
          timeout  = "2s"
        }
      }

      resources {
        cpu    = 200
        memory = 256
      }
    }
  }
}
