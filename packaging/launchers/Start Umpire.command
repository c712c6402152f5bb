#!/bin/sh
# Serves this computer and the phones on its network, and opens the browser.
exec "$(dirname "$0")/umpire" serve --lan --open "$@"
