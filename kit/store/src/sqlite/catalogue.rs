//! Finds every game in a file, however much of its catalogue is damaged.

use std::collections::{BTreeSet, HashMap};

use rusqlite::{Connection, OptionalExtension, Row};

use super::{counter, listed};
use crate::{Error, Micros, snapshot::Catalogue};

/// Each id is in the table and in both its indexes. A scan stops at a bad page, so these come at
/// each of them from both ends.
const SCANS: [&str; 3] = [
    "SELECT id FROM games ORDER BY id {way}",
    "SELECT id FROM games INDEXED BY games_by_age ORDER BY created {way}",
    "SELECT id FROM games INDEXED BY games_by_status ORDER BY status {way}",
];

pub(super) fn read(connection: &Connection) -> Result<Catalogue, Error> {
    let mut catalogue = Catalogue::default();
    let mut ids = BTreeSet::<String>::new();
    for sql in SCANS {
        for way in ["ASC", "DESC"] {
            let sql = sql.replace("{way}", way);
            let scanned = scan(connection, &sql, |row| row.get(0), &mut ids);
            if readable(scanned, "the catalogue", &mut catalogue)?.is_some() {
                break;
            }
        }
    }
    let mut alarms = HashMap::<String, Micros>::new();
    let scanned = scan(
        connection,
        "SELECT game, at FROM alarms",
        |row| row.try_into(),
        &mut alarms,
    );
    readable(scanned, "the table of alarms", &mut catalogue)?;

    // The counter numbers games, so it is past every id that is a number.
    let past_every_id = || {
        ids.iter()
            .filter_map(|id| id.parse::<u32>().ok()?.checked_add(1))
            .max()
    };
    let counter = readable(counter(connection), "the counter", &mut catalogue)?;
    catalogue.counter = counter.or_else(past_every_id).unwrap_or(0);

    let mut find =
        connection.prepare("SELECT id, created, status, summary FROM games WHERE id = ?1")?;
    for id in ids {
        match find
            .query_row([&id], listed)
            .optional()
            .map_err(Error::from)
        {
            Ok(Some(listed)) => catalogue.games.push((listed, alarms.remove(&id))),
            Ok(None) | Err(Error::Damaged(_)) => catalogue.lost.push(id),
            Err(error) => return Err(error),
        }
    }
    Ok(catalogue)
}

/// Adds rows to `found` until they end or one cannot be read.
fn scan<T>(
    connection: &Connection,
    sql: &str,
    value: impl Fn(&Row) -> rusqlite::Result<T>,
    found: &mut impl Extend<T>,
) -> Result<(), Error> {
    for row in connection.prepare(sql)?.query_map([], value)? {
        found.extend([row?]);
    }
    Ok(())
}

/// Notes damage to `part` in the catalogue, in place of failing.
fn readable<T>(
    read: Result<T, Error>,
    part: &str,
    catalogue: &mut Catalogue,
) -> Result<Option<T>, Error> {
    match read {
        Ok(value) => Ok(Some(value)),
        Err(Error::Damaged(cause)) => {
            catalogue
                .damage
                .get_or_insert(format!("{part} is damaged: {cause}"));
            Ok(None)
        }
        Err(error) => Err(error),
    }
}
