//! Why a file of entrants was refused. Rows count from 1, as a spreadsheet or an editor shows them.

use super::row::MOST_ROWS;

#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error("the file holds no entrants: give a name a line, or a table with a Name column")]
    Empty,
    #[error("this is {0}: save it as .xlsx, CSV or plain text")]
    Kind(&'static str),
    #[error(
        "the file has over {MOST_ROWS} rows, or is too large in some other way: save just the entrants"
    )]
    TooLarge,
    #[error("this is no readable .xlsx workbook ({0}): save it again, or as CSV")]
    Workbook(String),
    #[error("the entrants could be on sheet {0:?} or on sheet {1:?}: keep one, or save it as CSV")]
    WhichSheet(String, String),
    #[error(
        "row {0} is not in the UTF-8, UTF-16 or Windows-1252 of the rest: save the file as UTF-8"
    )]
    Encoding(usize),
    #[error("row {0} opens a quotation mark that does not close on that row")]
    OpenQuote(usize),
    #[error(
        "row {0} has several columns, but no header says which holds the name: add one with Name \
         (or First name and Last name) and perhaps Seed, or put quotes around a name with a comma"
    )]
    NoHeader(usize),
    #[error("row {0} has more columns than the header: put quotes around a name with a comma")]
    TooWide(usize),
    #[error("row {0} could name \"{1}\" or \"{1}, {2}\": put quotes around the name")]
    SplitName(usize, String, String),
    #[error(
        "the header on row {0} has both {1:?} and {2:?}: rename the column that is not to be read"
    )]
    WhichColumn(usize, String, String),
    #[error(
        "row {0} ({1:?}) looks like a title, a heading or a note: remove it, or put Name alone above the names"
    )]
    StrayHeading(usize, String),
    #[error("row {0} has no name: fill it in, or remove the row")]
    NoName(usize),
    #[error("row {0} has the name {1:?}: {2}")]
    BadName(usize, String, String),
    #[error("row {0} has the seed {1:?}: a seed is a whole number from 1, or blank")]
    BadSeed(usize, String),
    #[error("{0}: names must differ, and so must seeds")]
    Repeats(String),
}
