//! Tells a file from an earlier copy of itself, and from any other store.
//!
//! SQLite applies whatever write-ahead log it finds beside a file, so a backup that is put in a
//! file's place would be mixed with that file's log. To tell them apart, a number in the file's
//! header, the stamp, goes up with each run of a server. It goes up only once the file itself shows
//! the number before, so a log's stamp is never more than one ahead of its own file's.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek},
    path::Path,
};

use rusqlite::Connection;

use super::folder;
use crate::Error;

/// A file that has never been served has the stamp 0. Its next is a random multiple of this.
const FIRST_STEP: i32 = 1 << 12;

/// The start of a file's first page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Header {
    /// It is cut short, or is no SQLite header.
    Unreadable,
    /// The file has never had a log: it is new, or a copy.
    WithoutLog,
    Stamped(i32),
}

impl Header {
    const LENGTH: usize = 72;

    pub(super) fn of(mut file: &File) -> io::Result<Self> {
        let mut bytes = [0; Self::LENGTH];
        file.rewind()?;
        let length = file.read(&mut bytes)?;
        Ok(if length == Self::LENGTH {
            Self::parse(&bytes)
        } else {
            Self::Unreadable
        })
    }

    /// Byte 18 is 2 in a file that keeps a log, and `application_id` serves as the stamp.
    fn parse(bytes: &[u8; Self::LENGTH]) -> Self {
        match *bytes {
            _ if !bytes.starts_with(b"SQLite format 3\0") => Self::Unreadable,
            _ if bytes[18] != 2 => Self::WithoutLog,
            [.., a, b, c, d] => Self::Stamped(i32::from_be_bytes([a, b, c, d])),
        }
    }

    /// Whether a log with this `stamp` can be this file's.
    pub(super) fn goes_with(self, stamp: i32) -> bool {
        let Self::Stamped(own) = self else {
            return false;
        };
        stamp == own || stamp == own.wrapping_add(1) || (own == 0 && stamp % FIRST_STEP == 0)
    }
}

/// The stamp as SQLite sees it, through the log.
pub(super) fn current(connection: &Connection) -> Result<i32, Error> {
    Ok(connection.pragma_query_value(None, "application_id", |row| row.get(0))?)
}

/// The stamp that follows `stamp`.
pub(super) fn next(stamp: i32) -> i32 {
    match stamp {
        0 => rand::random_range(1..i32::MAX / FIRST_STEP / 2) * FIRST_STEP,
        stamp => stamp.wrapping_add(1),
    }
}

/// Whether the log beside the file at `path` is surely another file's. No process may be serving it.
pub(super) fn has_foreign_log(path: &Path) -> io::Result<bool> {
    let (header, log) = (Header::of(&File::open(path)?)?, folder::wal(path));
    if !log.try_exists()? {
        return Ok(false);
    }
    Ok(match header {
        // The log may hold a good copy of the page.
        Header::Unreadable => false,
        Header::WithoutLog => true,
        Header::Stamped(_) => {
            let stamps = stamps_in(File::open(log)?)?;
            let fits = |stamp: &i32| header.goes_with(*stamp);
            // A reader can keep both of a run's steps in one log. The first goes with a copy from
            // before the run, but the second was taken only once the file had moved on.
            let outruns = |pair: &[i32]| {
                fits(&pair[0]) && pair[1] == pair[0].wrapping_add(1) && !fits(&pair[1])
            };
            !stamps.is_empty() && (!stamps.iter().any(fits) || stamps.windows(2).any(outruns))
        }
    })
}

/// The stamp of each copy of the first page that a log holds. A file rewrites that page whenever it
/// grows. See <https://sqlite.org/fileformat.html#the_write_ahead_log>.
fn stamps_in(log: File) -> io::Result<Vec<i32>> {
    let (mut log, mut stamps) = (BufReader::new(log), Vec::new());
    let (mut header, mut frame, mut page) = ([0; 32], [0; 24], [0; Header::LENGTH]);
    let scanned = log.read_exact(&mut header).and_then(|()| {
        let page_size = u32::from_be_bytes([header[8], header[9], header[10], header[11]]);
        loop {
            log.read_exact(&mut frame)?;
            log.read_exact(&mut page)?;
            // Frames with another salt are left over from before the log was last restarted.
            if frame[8..16] != header[16..24] || page_size < 512 {
                return Ok(());
            }
            if let ([0, 0, 0, 1, ..], Header::Stamped(stamp)) = (frame, Header::parse(&page)) {
                stamps.push(stamp);
            }
            log.seek_relative(i64::from(page_size) - Header::LENGTH as i64)?;
        }
    });
    match scanned {
        Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => Err(error),
        _ => Ok(stamps),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_is_foreign_if_its_run_had_left_the_files_stamp_behind() {
        for (in_file, in_log, foreign) in [
            (7, &[8][..], false),
            (8, &[8, 9], false),
            (9, &[8, 9], false),
            (7, &[8, 9], true),
            (7, &[9], true),
            (9, &[8], true),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("tally.sqlite3");
            let file = Connection::open(&path).unwrap();
            let stamp = |stamp: i32| file.pragma_update(None, "application_id", stamp).unwrap();
            stamp(in_file);
            file.pragma_update(None, "journal_mode", "WAL").unwrap();
            in_log.iter().copied().for_each(stamp);
            let found = has_foreign_log(&path).unwrap();
            assert_eq!(found, foreign, "{in_log:?} beside {in_file}");
        }
    }
}
