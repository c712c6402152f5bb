CREATE TABLE games (
    id      TEXT PRIMARY KEY,
    created INTEGER NOT NULL,
    status  INTEGER NOT NULL,
    summary BLOB NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX games_by_age ON games (created, id);
CREATE INDEX games_by_status ON games (status, created, id);

CREATE TABLE entries (
    game     TEXT NOT NULL,
    position INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    entry    BLOB NOT NULL,
    PRIMARY KEY (game, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE counter (next INTEGER NOT NULL) STRICT;
INSERT INTO counter VALUES (0);
