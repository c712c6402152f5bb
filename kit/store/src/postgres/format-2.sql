-- A server looks at the format only when it starts. Every query of format 1 names this column, so
-- renaming it stops any server of that release which is still running. The tables keep their
-- names, so that a dump in either format restores over the other.
ALTER TABLE umpire_games RENAME kind TO game_kind;
ALTER TABLE umpire_entries RENAME kind TO game_kind;
ALTER TABLE umpire_kinds RENAME kind TO game_kind;

ALTER TABLE umpire_games ADD alarm bigint;
CREATE INDEX umpire_games_by_alarm ON umpire_games (game_kind, alarm) WHERE alarm IS NOT NULL;
