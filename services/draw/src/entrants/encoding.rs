//! Turns a text file's bytes into text, with LF for every line end.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::FileError;

pub(super) fn decode(file: &[u8]) -> Result<String, FileError> {
    let encoding = Encoding::for_bom(file).map_or_else(|| guess(file), |(encoding, _)| encoding);
    let (text, _) = encoding.decode_with_bom_removal(file);
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{2028}'], "\n");
    let garbled = |line: &str| {
        line.contains(char::REPLACEMENT_CHARACTER)
            || (encoding == WINDOWS_1252 && is_not_western(line))
    };
    match text.lines().position(garbled) {
        Some(index) => Err(FileError::Encoding(index + 1)),
        None => Ok(text),
    }
}

fn guess(file: &[u8]) -> &'static Encoding {
    // In UTF-16, every other byte of Latin text is zero.
    let mostly_zero = |offset| {
        let zeros = file
            .iter()
            .skip(offset)
            .step_by(2)
            .filter(|&&byte| byte == 0);
        zeros.count() > file.len() / 4
    };
    if mostly_zero(1) {
        UTF_16LE
    } else if mostly_zero(0) {
        UTF_16BE
    } else if str::from_utf8(file).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

/// Any bytes can be read as Windows-1252. Cyrillic or Chinese comes out as a run of accented letters
/// that no Western name has, and a line of UTF-8 as pairs such as "Ã©".
fn is_not_western(line: &str) -> bool {
    let (bytes, ..) = WINDOWS_1252.encode(line);
    let accented_run = bytes
        .split(|&byte| byte.is_ascii() || byte == 0xa0)
        .any(|run| run.len() >= 4);
    accented_run || (!bytes.is_ascii() && str::from_utf8(&bytes).is_ok())
}
