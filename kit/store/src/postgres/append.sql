-- Commits a group of appends, at most one a game, and returns the games whose append was taken.
-- Rows are written in the order of their ids, so that replicas rarely deadlock. Each ON CONFLICT
-- names its key, so that this fails during a restore, which makes the keys last.
WITH input AS (
    SELECT * FROM unnest(
        $2::text[], $3::bigint[], $4::bigint[], $5::bigint[], $6::bigint[], $7::bytea[],
        $8::smallint[], $9::bytea[], $10::boolean[], $11::bigint[]
    ) AS input (game, created, previous, position, at, entry, status, summary, sets_alarm, alarm)
), born AS (
    INSERT INTO umpire_games
    SELECT $1, game, created, coalesce(status, 0), coalesce(summary, '')
        , alarm -- Since format 2.
    FROM input WHERE position = 0 ORDER BY game
    ON CONFLICT (id, game_kind) DO NOTHING
    RETURNING id
), added AS (
    INSERT INTO umpire_entries
    SELECT $1, game, position, at, entry FROM input
    WHERE CASE WHEN position = 0 THEN game IN (SELECT id FROM born)
        -- The lock makes a deletion wait, so that it leaves no entry behind.
        ELSE created = (SELECT created FROM umpire_games WHERE id = game AND game_kind = $1 FOR KEY SHARE)
        AND previous = (
            SELECT at FROM umpire_entries e
            WHERE e.game = input.game AND game_kind = $1 AND e.position = input.position - 1
        )
    END
    ORDER BY game
    ON CONFLICT (game, game_kind, position) DO NOTHING
    RETURNING game
), relisted AS (
    UPDATE umpire_games g
    SET status = coalesce(input.status, g.status), summary = coalesce(input.summary, g.summary)
        , alarm = CASE WHEN sets_alarm THEN input.alarm ELSE g.alarm END -- Since format 2.
    FROM input JOIN added USING (game)
    WHERE id = game AND game_kind = $1 AND position > 0 AND (input.status IS NOT NULL OR sets_alarm)
)
SELECT game FROM added
