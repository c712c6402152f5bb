//! The words that clubs use on their sheets, for events, for answers and for those who are not playing.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

const SINGLES: &str =
    "singles single einzel herreneinzel dameneinzel simple simples enkel ms ws ls bs gs";
const DOUBLES: &str = "doubles double mixed pairs doppel herrendoppel damendoppel dubbel gemengd \
    dobles mixte md wd ld xd mx mxd bd gd";
/// Who an event is for. Any of these can be its whole name.
const PLAYERS: &str = "men mens women womens ladies boys girls gents gentlemen gentlemens juniors \
    seniors veterans vets herren damen heren dames hommes messieurs";
const OTHER_EVENT_WORDS: &str = "open under over junior senior veteran adult adults main plate \
    social handicap division div grade level draw event entries and a b c d";
/// A line with any of these is hardly a name.
const TITLE_WORDS: &str = "championship championships champs competition cup doubles entrants \
    entries entry league list participants players roster signup signups singles tennis tournament \
    trophy turnier meisterschaft tournoi torneo toernooi";
/// These are in titles, and in people's and teams' names too.
const OTHER_TITLE_WORDS: &str = "club draw event juniors ladder ladies men mens mixed night open \
    padel social women womens spring summer autumn fall winter evening morning annual monday \
    tuesday wednesday thursday friday saturday sunday";

/// Whole phrases, with `_` for a space.
const NOT_PLAYING: &str = "withdrawn withdrew withdrawals withdrawal wd w_d out pulled_out \
    dropped_out dropped cancelled canceled scratched injured declined rejected refunded apologies \
    not_playing not_attending not_going cant_make_it cant_play no_show waiting waiting_list \
    wait_list waitlist waitlisted reserve reserves reserve_list standby stand_by substitutes subs \
    alternate alternates abgemeldet abgesagt warteliste forfait liste_dattente afgemeld wachtlijst";
const NOBODY: &str = "bye byes tbc tbd tba vacant empty none nobody n_a na freilos";
const YES: &str = "yes y x true 1 ja oui si ok checked yes_please";
const NO: &str = "no n false 0 nein non nee n_a na none unchecked no_thanks";

/// In lower case, without accents or apostrophes.
pub(super) fn words(text: &str) -> Vec<String> {
    let is_kept = |&c: &char| !matches!(c, '\'' | '’' | '`');
    let plain: String = if text.is_ascii() {
        text.chars().filter(is_kept).collect()
    } else {
        text.nfkd()
            .filter(|c| is_kept(c) && !is_combining_mark(*c))
            .collect()
    };
    let plain = plain.to_lowercase();
    let words = plain.split(|c: char| !c.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

pub(super) fn is_in(list: &str, word: &str) -> bool {
    // The first test is much the quicker, and nearly always fails.
    list.contains(word) && list.split(' ').any(|known| known == word)
}

pub(super) fn has_any(list: &str, words: &[String]) -> bool {
    words.iter().any(|word| is_in(list, word))
}

fn is_phrase(list: &str, text: &str) -> bool {
    text.len() < 32 && is_in(list, &words(text).join("_"))
}

/// "Withdrawn", "Waiting list".
pub(super) fn is_not_playing(text: &str) -> bool {
    is_phrase(NOT_PLAYING, text)
}

/// "BYE", "Bye 2", "TBC".
pub(super) fn is_nobody(text: &str) -> bool {
    is_phrase(NOBODY, text.trim_end_matches(|c: char| c.is_ascii_digit()))
        // Na is a name too.
        && text != "Na"
}

/// What a tick box or a question was answered, if it is plain.
pub(super) fn answer(text: &str) -> Option<bool> {
    if text.starts_with(['✓', '✔', '✅', '☑', '☒', '√']) || is_phrase(YES, text) {
        Some(true)
    } else if is_phrase(NO, text) || !text.contains(char::is_alphanumeric) {
        Some(false)
    } else {
        None
    }
}

/// "U12", "O45", "40".
fn is_age(word: &str) -> bool {
    let number = word
        .trim_start_matches(['u', 'o'])
        .trim_end_matches(['s', 'u']);
    number.len() <= 4 && number.parse::<u16>().is_ok()
}

/// "Men's singles (£10)", "Ladies", "U14 girls".
pub(super) fn names_an_event(text: &str) -> bool {
    let words = words(text.split('(').next().unwrap_or_default());
    let says_which = |word: &String| {
        [SINGLES, DOUBLES, PLAYERS]
            .iter()
            .any(|list| is_in(list, word))
            || (word.starts_with('u') && is_age(word))
    };
    words.iter().any(says_which)
        && (words.iter())
            .all(|word| says_which(word) || is_age(word) || is_in(OTHER_EVENT_WORDS, word))
}

/// Whether an event is for pairs, if its name tells.
pub(super) fn is_doubles(event: &str) -> Option<bool> {
    let words = words(event);
    if has_any(SINGLES, &words) {
        return Some(false);
    }
    has_any(DOUBLES, &words).then_some(true)
}

/// The words in a heading such as "Mixed doubles partner" that say which events it is for.
pub(super) fn event_words(text: &str) -> Vec<String> {
    let spelt_out = |word: String| match &*word {
        "ms" => vec!["mens".into(), "singles".into()],
        "ws" | "ls" => vec!["womens".into(), "singles".into()],
        "md" => vec!["mens".into(), "doubles".into()],
        "wd" | "ld" => vec!["womens".into(), "doubles".into()],
        "xd" | "mx" | "mxd" | "mixed" => vec!["mixed".into(), "doubles".into()],
        "men" | "gents" => vec!["mens".into()],
        "women" | "ladies" => vec!["womens".into()],
        "single" | "double" => vec![word + "s"],
        _ => vec![word],
    };
    let about_events = |word: &String| {
        [SINGLES, DOUBLES, PLAYERS]
            .iter()
            .any(|list| is_in(list, word))
    };
    words(text)
        .into_iter()
        .filter(about_events)
        .flat_map(spelt_out)
        .collect()
}

/// How much a line sounds like a title.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TitleLike {
    No,
    /// "Sunday Okafor", "Hill Club".
    Perhaps,
    /// "Harbour Cup", "Tuesday night", "12/06/2026".
    Surely,
}

pub(super) fn title_like(line: &str) -> TitleLike {
    let words = words(line);
    let is_year = |word: &String| {
        word.parse()
            .is_ok_and(|year: u32| (2000..2100).contains(&year))
    };
    let weak = words
        .iter()
        .filter(|word| is_in(OTHER_TITLE_WORDS, word))
        .count();
    if has_any(TITLE_WORDS, &words) || words.iter().any(is_year) || weak > 1 {
        TitleLike::Surely
    } else if weak > 0 {
        TitleLike::Perhaps
    } else {
        TitleLike::No
    }
}
