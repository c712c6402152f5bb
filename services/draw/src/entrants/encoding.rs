//! Turns a text file's bytes into text, with LF for every line end.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{FileError, notes::Notes};

/// The upper half of code page 850, in which Excel writes "CSV (MS-DOS)". No browser reads it, so
/// encoding_rs does not.
const DOS: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§÷¸°¨·¹³²■\u{a0}";
/// More text than this makes the detector no surer, only slower.
const SAMPLE_BYTES: usize = 32 << 10;

#[derive(Clone, Copy, PartialEq)]
enum Charset {
    Web(&'static Encoding),
    Dos,
}

impl Charset {
    fn named(label: &str) -> Result<Self, FileError> {
        match label.trim().to_lowercase().as_str() {
            "ibm850" | "cp850" | "dos" => Ok(Self::Dos),
            label => (Encoding::for_label_no_replacement(label.as_bytes()).map(Self::Web)).ok_or_else(|| {
                let problem = format!("{label:?} is none that is known: try utf-8, windows-1252, windows-1250 or macintosh");
                FileError::Choice("encoding", problem)
            }),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Web(encoding) => encoding.name(),
            Self::Dos => "IBM850",
        }
    }

    fn decode(self, file: &[u8]) -> String {
        let text = match self {
            Self::Web(encoding) => encoding.decode_with_bom_removal(file).0.into_owned(),
            Self::Dos => {
                let all: Vec<char> = ('\0'..='\x7f').chain(DOS.chars()).collect();
                file.iter().map(|&byte| all[usize::from(byte)]).collect()
            }
        };
        text.replace("\r\n", "\n").replace(['\r', '\u{2028}'], "\n")
    }
}

/// The text, and the name of its encoding: the `chosen` one, or else the one that fits.
pub(super) fn decode(
    file: &[u8],
    chosen: Option<&str>,
    notes: &mut Notes,
) -> Result<(String, &'static str), FileError> {
    let known = chosen
        .map(Charset::named)
        .transpose()?
        .or_else(|| unicode(file));
    let charset = known.unwrap_or_else(|| guess(file));
    let (text, name) = (charset.decode(file), charset.name());
    let is_utf8 = |line: &[u8]| !line.is_ascii() && str::from_utf8(line).is_ok();
    let garbled = text.lines().position(|line| {
        line.contains(char::REPLACEMENT_CHARACTER)
            // Lines that were pasted in from elsewhere come out as pairs such as "Ã©".
            || (known.is_none() && charset == Charset::Web(WINDOWS_1252) && is_utf8(&WINDOWS_1252.encode(line).0))
    });
    if let Some(row) = garbled.map(|index| index + 1) {
        let advice = "choose another encoding, or save the file as UTF-8";
        notes.problem(
            row,
            format_args!("row {row} is not in the {name} of the rest: {advice}"),
        );
    } else if known.is_none() {
        let example = text
            .split(|c: char| c.is_whitespace() || ",;\"".contains(c))
            .find(|word| !word.is_ascii());
        let example: String = example.unwrap_or_default().chars().take(40).collect();
        notes.note(0, format_args!(
            "the file is not UTF-8, so it was read as {name}: if {example:?} is misspelt, choose another encoding"
        ));
    }
    Ok((text, name))
}

fn unicode(file: &[u8]) -> Option<Charset> {
    // In UTF-16, every other byte of Latin text is zero.
    let mostly_zero = |offset| {
        let bytes = file.iter().skip(offset).step_by(2);
        bytes.filter(|&&byte| byte == 0).count() > file.len() / 4
    };
    Some(Charset::Web(match Encoding::for_bom(file) {
        Some((encoding, _)) => encoding,
        None if mostly_zero(1) => UTF_16LE,
        None if mostly_zero(0) => UTF_16BE,
        None => str::from_utf8(file).ok().map(|_| UTF_8)?,
    }))
}

/// The detector knows the encodings of the web, which those of an old Mac and of DOS are not. And
/// it was trained on prose, so on a few names from many countries Western text keeps its lead.
fn guess(file: &[u8]) -> Charset {
    let lines = file.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
    let sample: Vec<u8> = (lines
        .filter(|line| !line.is_ascii())
        .flatten()
        .copied()
        .take(SAMPLE_BYTES))
    .collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, sample.len() < SAMPLE_BYTES);
    let detected = detector.guess(None, Utf8Detection::Deny);
    let candidates = [detected, WINDOWS_1252, MACINTOSH]
        .map(Charset::Web)
        .into_iter()
        .chain([Charset::Dos]);
    let best = candidates.min_by_key(|charset| oddities(&charset.decode(&sample)));
    best.unwrap_or(Charset::Web(detected))
}

/// Counts what no name has: a sign, a capital or another alphabet's letter in the middle of a word.
fn oddities(text: &str) -> usize {
    let characters: Vec<char> = format!(" {text} ").chars().collect();
    let is_odd = |[before, it, after]: [char; 3]| {
        let touches_latin = before.is_ascii_alphabetic() || after.is_ascii_alphabetic();
        match it {
            '\0'..='\x7f' | '’' | '´' | '\u{a0}' | '–' | '—' => false,
            '\u{80}'..='\u{9f}' | char::REPLACEMENT_CHARACTER => true,
            '‘' | '“' => before.is_alphabetic(),
            '”' => after.is_alphabetic(),
            'À'..='\u{24f}' | '\u{1e00}'..='\u{1eff}' if it.is_alphabetic() => {
                it.is_uppercase()
                    && (before.is_lowercase() || (before.is_alphabetic() && after.is_lowercase()))
            }
            _ => touches_latin,
        }
    };
    characters
        .array_windows()
        .filter(|&&window| is_odd(window))
        .count()
}
