//! Reads the entrants from the file that a club's secretary really has.
//!
//! A file becomes rows of cells ([`text`], [`workbook`]), a header says which cells are the name
//! and the seed ([`header`]), and the rows under it become the list ([`roll`]). Where a file can be
//! read in two ways it is refused, with the row and the cause.

mod encoding;
mod error;
mod header;
mod roll;
mod row;
mod text;
mod title;
mod workbook;

use umpire_kit::Name;

pub(crate) use self::error::FileError;

/// A file's entrants, in the order that a draw takes them.
#[derive(Debug)]
pub(crate) struct Entrants {
    /// Those with a seed first, by seed, then the rest in the file's order.
    pub(crate) names: Vec<Name>,
    /// How many of them had a seed.
    pub(crate) seeded: u32,
}

/// Tells a file's kind by its content, since a name's extension is often wrong.
pub(crate) fn parse(file: &[u8]) -> Result<Entrants, FileError> {
    let rows = match file {
        [b'P', b'K', 3, 4, ..] => workbook::rows(file)?,
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err(FileError::Kind(
                "an old .xls or .doc file, or one with a password",
            ));
        }
        [b'%', b'P', b'D', b'F', ..] => return Err(FileError::Kind("a PDF")),
        [b'{', b'\\', b'r', b't', b'f', ..] => {
            return Err(FileError::Kind("a rich text (RTF) file"));
        }
        _ => text::rows(&encoding::decode(file)?)?,
    };
    roll::call(&rows)
}

#[cfg(test)]
mod tests;
