//! Why a file of entrants could not be read at all.

use super::sheet::MOST_ROWS;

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
    #[error("this is no readable .xlsx, .xls or .ods workbook ({0}): save it again, or as CSV")]
    Workbook(String),
    #[error("row {0} opens a quotation mark that does not close on that row")]
    OpenQuote(usize),
    /// A choice of the organiser's, in this field, does not fit the file.
    #[error("{1}")]
    Choice(&'static str, String),
}

impl FileError {
    pub(super) fn workbook(cause: impl std::fmt::Display) -> Self {
        Self::Workbook(cause.to_string().chars().take(200).collect())
    }
}
