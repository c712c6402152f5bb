-- Commits a group of appends, at most one a game, and returns the games whose position was free.
-- Rows are written in the order of their ids, so that replicas rarely deadlock.
WITH input AS (
    SELECT * FROM unnest(
        $2::text[], $3::bigint[], $4::bigint[], $5::bigint[], $6::bytea[], $7::smallint[], $8::bytea[]
    ) AS input (game, created, position, at, entry, status, summary)
), born AS (
    INSERT INTO umpire_games
    SELECT $1, game, created, coalesce(status, 0), coalesce(summary, '')
    FROM input WHERE position = 0 ORDER BY game
    ON CONFLICT DO NOTHING
    RETURNING id
), added AS (
    INSERT INTO umpire_entries
    SELECT $1, game, position, at, entry FROM input
    WHERE CASE WHEN position = 0 THEN game IN (SELECT id FROM born)
        -- The lock makes a deletion wait, so that it leaves no entry behind.
        ELSE created = (SELECT created FROM umpire_games WHERE id = game AND kind = $1 FOR KEY SHARE)
    END
    ORDER BY game
    ON CONFLICT DO NOTHING
    RETURNING game
), relisted AS (
    UPDATE umpire_games SET status = input.status, summary = input.summary
    FROM input JOIN added USING (game)
    WHERE id = game AND kind = $1 AND position > 0 AND input.status IS NOT NULL
)
SELECT game FROM added
