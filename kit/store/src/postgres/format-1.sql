CREATE TABLE umpire_format (version integer NOT NULL);

CREATE TABLE umpire_kinds (
    kind    text PRIMARY KEY,
    counter bigint NOT NULL DEFAULT 0
);

CREATE TABLE umpire_games (
    kind    text COLLATE "C" NOT NULL,
    id      text COLLATE "C" NOT NULL,
    created bigint NOT NULL,
    status  smallint NOT NULL,
    summary bytea NOT NULL,
    PRIMARY KEY (id, kind)
);
CREATE INDEX umpire_games_by_age ON umpire_games (kind, created, id);
CREATE INDEX umpire_games_by_status ON umpire_games (kind, status, created, id);

CREATE TABLE umpire_entries (
    kind     text COLLATE "C" NOT NULL,
    game     text COLLATE "C" NOT NULL,
    position bigint NOT NULL,
    at       bigint NOT NULL,
    entry    bytea NOT NULL,
    PRIMARY KEY (game, kind, position)
);

INSERT INTO umpire_format VALUES (0);
