# An overlay for the tests: stand-in images, and no traffic that leaves the project's own network.

# Docker passes the name of a stopped container on to the resolver outside. Here there is none.
x-sealed: &sealed
  dns: 127.0.0.1

services:
  gateway:
    <<: *sealed
    build:
      context: ${UMPIRE_TEST_CONTEXT:?run .ci/compose}
      network: none
      args:
        RUST_IMAGE: umpire-stand-in-rust
        RUNTIME_IMAGE: umpire-stand-in-debian
  coordinator: *sealed
  tennis: *sealed
  draw: *sealed
  tournament: *sealed
  poker: *sealed
  minesweeper: *sealed
