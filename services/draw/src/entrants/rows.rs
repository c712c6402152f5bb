//! Tells the rows that enter someone from titles, headings, totals and those who are not playing.

use super::{
    Meaning,
    columns::Layout,
    header::is_seeds_heading,
    heading::Heading,
    marks::{self, ListMarks},
    notes::Notes,
    sheet::{Row, Sheet},
    words::{self, TitleLike, title_like},
};

/// A row that enters someone.
pub(super) struct Line<'a> {
    pub(super) row: &'a Row,
    /// Who it names, without a list's mark. Empty where each event's column holds its own names.
    pub(super) name: String,
    /// The event that its sheet, or the heading above it, names.
    pub(super) event: Option<&'a str>,
    /// Whether it stands under a heading such as "Seeds".
    pub(super) is_seeded: bool,
}

/// The part of a list that a heading begins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section<'a> {
    Entrants,
    Seeds,
    /// "Waiting list".
    NotPlaying(&'a str),
}

struct Sifter<'a, 'b> {
    layout: &'b Layout<'a>,
    marks: ListMarks,
    section: Section<'a>,
    event: Option<&'a str>,
}

/// The rows to take. `event` is the one that the whole sheet is for.
pub(super) fn sift<'a>(
    sheet: &'a Sheet,
    layout: &Layout<'a>,
    event: Option<&'a str>,
    notes: &mut Notes,
) -> Vec<Line<'a>> {
    let names: Vec<String> = sheet.rows.iter().map(|row| name(layout, row)).collect();
    let first = sheet.rows.len() - layout.body.len();
    let listed: Vec<&str> = names[first..].iter().map(String::as_str).collect();
    let mut sifter = Sifter {
        layout,
        marks: if layout.columns.len() == 1 {
            ListMarks::of(&listed)
        } else {
            ListMarks::None
        },
        section: Section::Entrants,
        event,
    };
    if sifter.marks == ListMarks::Numbers {
        notes.note(
            0,
            "the numbers before the names were taken for a list's, and not for seeds",
        );
    }
    let titles = first + sifter.titles(&listed, notes);
    let footer = first + sifter.footer();
    let mut lines = Vec::new();
    for (index, (row, name)) in sheet.rows.iter().zip(&names).enumerate() {
        let name = sifter.marks.strip(name).unwrap_or(name);
        let is_header = layout
            .header
            .is_some_and(|header| header.filled().eq(row.filled()));
        let skip = match row.chosen {
            Some(true) => None,
            Some(false) => continue,
            None if layout
                .header
                .is_some_and(|header| header.number == row.number) =>
            {
                continue;
            }
            // A printed table repeats its header on each page.
            None if is_header => Some("it repeats the header".into()),
            None => (sifter.heading(row, event.is_none(), index < titles))
                .or_else(|| (index < first).then(|| "it is above the header".into()))
                .or_else(|| (index < titles).then(|| "it reads like a title".into()))
                .or_else(|| {
                    (index >= footer).then(|| "it reads like a total or a note at the end".into())
                })
                .or_else(|| sifter.not_playing(row, name)),
        };
        if index == 0 && row.chosen.is_none() && is_run_together(row) {
            let advice = "put commas, tabs or two spaces between the columns";
            notes.problem(
                row.number,
                format_args!(
                    "row {} ({name:?}) reads like headings that have run together: {advice}",
                    row.number
                ),
            );
            continue;
        }
        // A sheet's lines are often numbered further down than they are filled in.
        let is_unused = name.is_empty()
            && layout.has(Meaning::is_name)
            && !row
                .filled()
                .any(|(_, cell)| cell.contains(char::is_alphabetic))
            && layout
                .with(|it| it == Meaning::Seed)
                .all(|seed| row.cell(seed.index).is_empty());
        match skip {
            Some(why) => notes.skipped(
                row.number,
                &if name.is_empty() || index < first {
                    row.summary()
                } else {
                    name.to_owned()
                },
                why,
            ),
            None if is_unused => notes.skipped(row.number, &row.summary(), "it has no name"),
            None => lines.push(Line {
                row,
                name: name.to_owned(),
                event: sifter.event,
                is_seeded: sifter.section == Section::Seeds,
            }),
        }
    }
    lines
}

impl<'a> Sifter<'a, '_> {
    const LONGEST_FOOTER: usize = 20;

    /// If `row` is a heading, begins its section and says what it was taken for.
    fn heading(&mut self, row: &'a Row, may_name_event: bool, is_title: bool) -> Option<String> {
        let line = row
            .lone()
            .filter(|line| self.marks.strip(line).is_none() && self.layout.has(Meaning::is_name))?;
        let text = line.trim_matches(|c: char| "#*_=-:–— ".contains(c));
        let bare = text.split('(').next().unwrap_or(text).trim();
        // "Out" and "MS" are too short to be sure of.
        let is_long = bare.len() > 3 || text != line;
        if text.is_empty() {
            Some("it is only a line".into())
        } else if is_long && words::is_not_playing(bare) && !is_title {
            self.section = Section::NotPlaying(text);
            Some("it is a heading, of those who are not playing".into())
        } else if is_seeds_heading(text) {
            self.section = Section::Seeds;
            Some("it is a heading, and those under it were seeded in their order".into())
        } else if (is_long || bare == "Men") && words::names_an_event(text) && may_name_event {
            (self.section, self.event) = (Section::Entrants, Some(bare));
            Some("it is a heading, and those under it were entered in that event".into())
        } else if line.ends_with(':')
            || line.starts_with("# ")
            || Heading::stands_alone(text)
            || words::is_in(
                "unseeded others rest confirmed maindraw",
                &words::words(text).concat(),
            )
        {
            self.section = Section::Entrants;
            Some("it reads like a heading".into())
        } else {
            None
        }
    }

    /// How many of the first `lines` of a list with no header are its title.
    fn titles(&self, lines: &[&str], notes: &mut Notes) -> usize {
        let rows = self.layout.body;
        if self.layout.header.is_some() || lines.len() < 2 {
            return 0;
        }
        if self.marks != ListMarks::None {
            return lines
                .iter()
                .take_while(|line| self.marks.strip(line).is_none())
                .count();
        }
        if rows.iter().filter(|row| row.lone().is_some()).count() * 2 < rows.len() {
            return rows
                .iter()
                .take_while(|row| {
                    row.lone()
                        .is_some_and(|line| title_like(line) > TitleLike::No)
                })
                .count();
        }
        let (first, rest) = (lines[0], &lines[1..]);
        let length = |line: &str| {
            line.split(' ')
                .filter(|word| word.contains(char::is_alphabetic))
                .count()
        };
        let after_gap = |index: usize| rows[index].number > rows[index - 1].number + 1;
        let is_set_apart = after_gap(1) && rest.len() > 1 && !after_gap(2);
        let is_underlined = rest[0].len() > 2 && !rest[0].contains(|c| !"-=_*".contains(c));
        // In a list of clubs, every name may sound like an event.
        let alike = rest
            .iter()
            .take(30)
            .filter(|line| title_like(line) > TitleLike::No && !words::names_an_event(line));
        let stands_out = alike.count() < rest.len().min(30).div_ceil(3).max(1);
        let likeness = title_like(first);
        if is_underlined
            || (likeness == TitleLike::Surely && stands_out)
            || (is_set_apart && likeness > TitleLike::No)
            || (is_set_apart
                && length(first) > 2
                && rest.iter().all(|line| length(line) < length(first)))
        {
            return 1 + rest
                .iter()
                .take_while(|line| stands_out && title_like(line) == TitleLike::Surely)
                .count();
        }
        let is_odd =
            length(first) == 1 && rest.len() > 2 && rest.iter().all(|line| length(line) > 1);
        let is_plain =
            rows[0].chosen.is_none() && !words::names_an_event(first) && !is_seeds_heading(first);
        if is_plain && (is_odd || is_set_apart || (likeness > TitleLike::No && stands_out)) {
            let row = rows[0].number;
            notes.note(
                row,
                format_args!(
                    "row {row} ({first:?}) was taken for an entrant, though it could be a title"
                ),
            );
        }
        0
    }

    /// The index in the body at which its totals and closing notes begin.
    fn footer(&self) -> usize {
        let rows = self.layout.body;
        let is_unnamed =
            |row: &Row| self.layout.has(Meaning::is_name) && name(self.layout, row).is_empty();
        // A team may be called anything, so in a plain list a sentence is a note only after a gap.
        let last_gap = rows
            .array_windows()
            .rposition(|[a, b]| b.number > a.number + 1);
        let is_apart =
            |index| self.layout.columns.len() > 1 || last_gap.is_some_and(|gap| index > gap);
        let is_remark = |(index, row): (usize, &Row)| {
            row.lone()
                .filter(|line| self.marks.strip(line).is_none())
                .is_some_and(|line| {
                    (is_unnamed(row) && line.contains(char::is_alphabetic))
                        || (self.marks != ListMarks::None && line.split(' ').count() > 3)
                        || reads_like_a_note(line, is_apart(index))
                })
        };
        let ending = rows.iter().enumerate().rev().take(Self::LONGEST_FOOTER);
        let start = rows.len()
            - ending
                .take_while(|&(index, row)| is_total(row) || is_remark((index, row)))
                .count();
        // Where the entrants' own names read like notes, only a total is one.
        if start == 0
            || rows[..start]
                .iter()
                .enumerate()
                .take(20)
                .filter(|&row| is_remark(row))
                .count()
                > 1
        {
            return rows.len() - usize::from(rows.last().is_some_and(is_total));
        }
        start
    }

    /// Why the row enters nobody, if it does not.
    fn not_playing(&self, row: &Row, name: &str) -> Option<String> {
        let layout = self.layout;
        let is_struck = layout
            .with(Meaning::is_name)
            .any(|column| row.is_struck(column.index));
        let remark = marks::remark(name).filter(|(_, remark)| words::is_not_playing(remark));
        let status = layout.columns.iter().find(|column| {
            let (cell, heading) = (row.cell(column.index), &column.heading);
            match column.meaning {
                Meaning::Status if words::is_not_playing(heading) => {
                    words::answer(cell) == Some(true) || words::is_not_playing(cell)
                }
                Meaning::Status => {
                    let is_no =
                        words::answer(cell) == Some(false) && cell.contains(char::is_alphanumeric);
                    is_no
                        || words::is_not_playing(cell.split(['(', '-', ',']).next().unwrap_or(cell))
                }
                // "WD" is an event too.
                Meaning::Ignored | Meaning::Seed => cell.len() > 3 && words::is_not_playing(cell),
                _ => false,
            }
        });
        Some(if let Section::NotPlaying(heading) = self.section {
            format!("it is under {heading:?}")
        } else if row.hidden {
            "the row is hidden, or filtered out".into()
        } else if is_struck || marks::is_struck_out(name) {
            "it is struck out".into()
        } else if words::is_nobody(name) {
            "it names nobody; a draw makes its own byes".into()
        } else if let Some((_, remark)) = remark {
            format!("it is marked {remark:?}")
        } else {
            let column = status?;
            format!("{:?} says {:?}", column.label(), row.cell(column.index))
        })
    }
}

/// Who a row is about: a person, or else a team.
fn name(layout: &Layout<'_>, row: &Row) -> String {
    let part = |meaning| {
        layout
            .with(move |it| it == meaning)
            .map(|it| row.cell(it.index))
            .find(|cell| !cell.is_empty())
    };
    let given = [part(Meaning::GivenName), part(Meaning::MiddleName)]
        .into_iter()
        .flatten();
    let halves = whole_name(
        &given.collect::<Vec<_>>().join(" "),
        part(Meaning::Surname).unwrap_or(""),
    );
    match part(Meaning::Name) {
        Some(name) => name.to_owned(),
        None if halves.is_empty() => part(Meaning::Team).unwrap_or("").to_owned(),
        None => halves,
    }
}

/// Joins two halves, unless one already is the whole: "Name" may stand beside "Surname" either way.
pub(super) fn whole_name(given: &str, surname: &str) -> String {
    if given.ends_with(&format!(" {surname}")) {
        given.to_owned()
    } else if surname.starts_with(&format!("{given} ")) {
        surname.to_owned()
    } else {
        format!("{given} {surname}").trim().to_owned()
    }
}

/// "Name Seed", above rows that could be cut anywhere.
fn is_run_together(row: &Row) -> bool {
    let Some(line) = row.lone() else { return false };
    let is_heading = |word| Heading::stands_alone(word);
    Heading::read(line) == Some(Heading::Seed)
        && line.contains(' ')
        && line.split(' ').all(is_heading)
        && !is_seeds_heading(line)
}

/// "Total: 3", "Total 4" and "12 entries" are. "Sum, Mei" and "Total Eclipse" are not.
fn is_total(row: &Row) -> bool {
    let words: Vec<_> = row
        .filled()
        .take(8)
        .flat_map(|(_, cell)| words::words(cell))
        .collect();
    let (numbers, words): (Vec<_>, Vec<_>) = words
        .into_iter()
        .partition(|word| word.parse::<u32>().is_ok());
    let totals = "total totals sum count gesamt summe totaal";
    let counted = "entrants entries players teams pairs participants people";
    let is_known = |word: &String| {
        [totals, counted, "grand number of in so far"]
            .iter()
            .any(|list| words::is_in(list, word))
    };
    let has_label =
        words::has_any("total totals", &words) || (!numbers.is_empty() && !words.is_empty());
    has_label && words.iter().all(is_known)
}

/// "Updated 3 May by Sue", "Please pay on the night".
fn reads_like_a_note(line: &str, is_apart: bool) -> bool {
    let (words, has_digit) = (
        words::words(line),
        line.contains(|c: char| c.is_ascii_digit()),
    );
    let telling =
        "updated printed generated exported please contact thanks deadline closes http https www";
    let is_sentence = words.len() > 3 && words::has_any("is are be to on by at for", &words);
    let is_dated =
        has_digit && title_like(line) == TitleLike::Surely && marks::remark(line).is_none();
    (words.len() > 2 && words::has_any(telling, &words)) || (is_apart && (is_sentence || is_dated))
}
