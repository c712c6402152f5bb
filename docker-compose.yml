# The gateway and each service in a container of its own, at http://127.0.0.1:8765.
# UMPIRE_PUBLISH=0.0.0.0:8765 opens it to the LAN. docs/operations.md has the rest.
name: umpire

x-umpire: &umpire
  # The gateway's `build` makes the image, and its HEALTHCHECK and USER hold for every service.
  image: ${UMPIRE_IMAGE:-umpire}
  pull_policy: never
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

# The first of the services that mount `keys` writes the key, and the others read it.
x-internal-key: &internal-key
  UMPIRE_INTERNAL_KEY_FILE: /keys/internal

services:
  gateway:
    <<: *umpire
    build: .
    command:
      - serve
      - gateway
      - --upstream=tennis=http://tennis:8765
      - --upstream=tournament=http://tournament:8765
      - --upstream=draw=http://draw:8765
      - --upstream=coordinator=http://coordinator:8765
      - --upstream=poker=http://poker:8765
      - --upstream=minesweeper=http://minesweeper:8765
    # Passed on only when they are set.
    environment: [UMPIRE_API_KEY, UMPIRE_PUBLIC_URL]
    ports: ["${UMPIRE_PUBLISH:-127.0.0.1:8765}:8765"]
    depends_on: [tennis, tournament, draw, coordinator, poker, minesweeper]

  coordinator:
    <<: *umpire
    command:
      - serve
      - coordinator
      - --upstream=tennis=http://tennis:8765
      - --upstream=tournament=http://tournament:8765
      - --upstream=draw=http://draw:8765
    environment: *internal-key
    volumes: ["keys:/keys"]

  tennis:
    <<: *umpire
    command: [serve, tennis]
    environment: *internal-key
    volumes: ["tennis:/data", "keys:/keys"]

  draw:
    <<: *umpire
    command: [serve, draw]
    environment: *internal-key
    volumes: ["draw:/data", "keys:/keys"]

  tournament:
    <<: *umpire
    command: [serve, tournament]
    volumes: ["tournament:/data"]

  poker:
    <<: *umpire
    command: [serve, poker]
    volumes: ["poker:/data"]

  minesweeper:
    <<: *umpire
    command: [serve, minesweeper]
    volumes: ["minesweeper:/data"]

volumes:
  keys:
  tennis:
  draw:
  tournament:
  poker:
  minesweeper:
