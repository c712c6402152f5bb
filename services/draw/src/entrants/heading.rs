//! What a column's heading says that it holds.

use super::words::{self, has_any, is_in};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    /// Someone's name, or a part of it.
    Name(Whose, Part),
    Team,
    Seed,
    Rank,
    Rating,
    /// The events that a row enters.
    Events,
    /// One event, such as "Men's singles".
    Event,
    Status,
    /// Something that no draw needs, such as a phone number.
    Detail,
}

/// Whose name it is. The earlier is the likelier to be the entrant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Whose {
    /// "Child's name".
    Child,
    /// "Name".
    Unsaid,
    /// "Player", "Player 1".
    Player,
    /// "Your name", or any other heading with that word in it. They may be entering someone else.
    Sender,
    /// "Partner", "Player 2".
    Partner,
    /// "Parent's name".
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Whole,
    Given,
    Middle,
    Surname,
}

const NAME: &str = "name names fullname nom naam nombre nome";
const PLAYER: &str = "player players entrant entrants participant participants competitor \
    competitors member members athlete attendee pair pairs spieler spielerin teilnehmer joueur \
    jugador speler deelnemer gamertag tag handle nickname nick username alias ign who";
const CHILD: &str = "child childs childrens son sons daughter daughters kid kids junior juniors student students pupil pupils kind enfant";
const PARTNER: &str =
    "partner partners partnerin doppelpartner partenaire pareja teammate teammates";
const OTHER: &str = "parent parents guardian guardians contact emergency captain captains coach \
    coachs club school company event file organiser organizer buyer account venue";
const TEAM: &str = "team teams teamname mannschaft equipe";
const GIVEN: &str = "first firstname firstnames given givenname givennames forename forenames \
    christianname vorname prenom voornaam";
const MIDDLE: &str = "middle middlename tussenvoegsel tussenvoegsels infix voorvoegsel";
const SURNAME: &str = "last lastname surname family familyname nachname achternaam secondname \
    nomdefamille apellido apellidos cognome";
const SEED: &str = "seed seeds seeded seeding seedno seednumber setzung tetedeserie";
const RANK: &str = "rank ranking rang rangliste classement wtn lk";
const RATING: &str = "rating rtg elo utr dupr ntrp dwz mmr";
const EVENTS: &str = "event events konkurrenz konkurrenzen discipline disciplines epreuve epreuves onderdeel onderdelen";
const STATUS: &str = "status withdrawn cancelled canceled attending playing rsvp confirmed";
const DETAIL: &str = "timestamp time date email mail phone mobile tel telephone address id no nr \
    number zeitstempel";

impl Heading {
    /// Blind to letter case, accents, spaces, punctuation and a note in brackets.
    pub(super) fn read(cell: &str) -> Option<Self> {
        Self::exact(cell).or_else(|| Self::loose(cell))
    }

    /// Whether a cell is a heading even with none beside it. "First" and "Nick" may be entrants.
    pub(super) fn stands_alone(cell: &str) -> bool {
        let words = words::words(cell);
        let is_a_name_too = is_in(
            "first last given middle family nick tag who",
            &words.concat(),
        ) || cell.contains(|c: char| c.is_ascii_digit());
        let ends_in_name =
            words.len() < 6 && words.last().is_some_and(|word| word == "name") && words[0] != "no";
        !is_a_name_too
            && (ends_in_name
                || matches!(
                    Self::exact(cell),
                    Some(Self::Name(..) | Self::Team | Self::Seed)
                ))
    }

    /// Whether a row with this heading can be a table's header.
    pub(super) fn is_name(self) -> bool {
        matches!(self, Self::Name(..) | Self::Team)
    }

    /// A heading that is nothing but known words, however they are spaced.
    fn exact(cell: &str) -> Option<Self> {
        let word = words::words(cell.split('(').next()?).concat();
        let word = word.strip_prefix("nameof").unwrap_or(&word);
        if is_in(SEED, word) {
            return Some(Self::Seed);
        }
        if is_in(TEAM, word) {
            return Some(Self::Team);
        }
        let part = |word: &str| {
            let parts = [
                (NAME, Part::Whole),
                (GIVEN, Part::Given),
                (MIDDLE, Part::Middle),
                (SURNAME, Part::Surname),
            ];
            parts
                .into_iter()
                .find(|(list, _)| is_in(list, word))
                .map(|(_, part)| part)
        };
        let owners = [
            (PLAYER, Whose::Player),
            (PARTNER, Whose::Partner),
            ("your whatisyour", Whose::Sender),
        ];
        let owned = |(list, whose): (&str, Whose)| {
            list.split(' ')
                .filter_map(|owner| word.strip_prefix(owner))
                .find_map(|rest| {
                    let (whose, rest) = match rest.split_at_checked(1) {
                        Some(("1", rest)) => (whose, rest),
                        Some(("2", rest)) => (Whose::Partner, rest),
                        _ => (whose, rest),
                    };
                    Some(Self::Name(
                        whose,
                        if rest.is_empty() {
                            Part::Whole
                        } else {
                            part(rest)?
                        },
                    ))
                })
        };
        (part(word).map(|part| Self::Name(Whose::Unsaid, part)))
            .or_else(|| owners.into_iter().find_map(owned))
    }

    /// A heading with a telling word in it, such as a form's question.
    fn loose(cell: &str) -> Option<Self> {
        let words = words::words(cell.split('(').next()?);
        let has = |list| has_any(list, &words);
        let says_name = has(NAME) || has("surname firstname lastname forename");
        let part = match (has(GIVEN), has(MIDDLE), has(SURNAME)) {
            (true, _, false) => Part::Given,
            (false, _, true) => Part::Surname,
            (false, true, false) => Part::Middle,
            _ => Part::Whole,
        };
        let is_second = has("2 two b second 2nd") && (says_name || has("player"));
        let is_number = has(SEED) || has(RANK) || has(RATING);
        Some(if words::names_an_event(event_in(cell)) {
            Self::Event
        } else if !says_name && (has(DETAIL) || has("age club gender")) && (has("id") || !is_number)
        {
            return has(DETAIL).then_some(Self::Detail);
        } else if is_number && (has(PARTNER) || is_second) {
            return None;
        } else if has(SEED) {
            Self::Seed
        } else if has(RANK) {
            Self::Rank
        } else if has(RATING) {
            Self::Rating
        } else if has(PARTNER) || is_second {
            Self::Name(Whose::Partner, part)
        } else if has(EVENTS) && (!says_name || words.len() == 2) {
            Self::Events
        } else if says_name && has(TEAM) && !has(OTHER) && !has("member members player players") {
            Self::Team
        } else if says_name
            || (words.len() <= 2
                && (is_in(CHILD, &words.concat()) || (has("player") && has("a one"))))
        {
            let whose = [
                (OTHER, Whose::Other),
                (CHILD, Whose::Child),
                (PLAYER, Whose::Player),
            ];
            let whose = whose.into_iter().find(|(list, _)| has(list));
            Self::Name(whose.map_or(Whose::Sender, |(_, whose)| whose), part)
        } else if has(STATUS) {
            Self::Status
        } else {
            return None;
        })
    }
}

/// The event in a heading. A form writes a grid of tick boxes as "Events [Men's singles]".
pub(super) fn event_in(heading: &str) -> &str {
    let bracketed = heading
        .strip_suffix(']')
        .and_then(|rest| rest.rsplit_once('['));
    bracketed
        .map_or(heading, |(_, event)| event)
        .trim_end_matches(['?', ':'])
        .trim()
}
