//! Chooses which of a workbook's sheets to read.

use std::cmp::Reverse;

use super::{
    FileError, Sheet,
    header::Header,
    notes::{Notes, listed},
    words,
};

const OF_ENTRANTS: &str = "entries entrants entry players participants teams pairs responses \
    signup signups sign registrations meldungen teilnehmer inscriptions";
const OF_OTHERS: &str = "helpers volunteers officials committee staff rota notes instructions \
    info readme results matches schedule summary contacts old waiting reserves withdrawn";

/// The indices of the sheets that the organiser has `chosen`; or else of those that are named after
/// events; or else of the likeliest.
pub(super) fn sheets(
    sheets: &[Sheet],
    chosen: &[String],
    notes: &mut Notes,
) -> Result<Vec<usize>, FileError> {
    let names = |indices: &mut dyn Iterator<Item = usize>| {
        listed(indices.map(|index| sheets[index].name.as_str()))
    };
    let all = || 0..sheets.len();
    let is_named =
        |index: usize, name: &str| sheets[index].name.to_lowercase() == name.trim().to_lowercase();
    if let Some(unknown) = chosen
        .iter()
        .find(|name| !all().any(|index| is_named(index, name)))
    {
        let has = match sheets {
            [only] if only.name.is_empty() => "none".into(),
            _ => names(&mut all()),
        };
        return Err(FileError::Choice(
            "sheets",
            format!("there is no sheet {unknown:?} with anything on it: the file has {has}"),
        ));
    }
    if !chosen.is_empty() {
        return Ok(all()
            .filter(|&index| chosen.iter().any(|name| is_named(index, name)))
            .collect());
    }

    let visible = || all().filter(|&index| !sheets[index].hidden);
    let mut picked: Vec<_> = visible()
        .filter(|&index| words::names_an_event(&sheets[index].name))
        .collect();
    if picked.len() < 2 {
        let likeliest = all().min_by_key(|&index| {
            let (sheet, name) = (&sheets[index], words::words(&sheets[index].name));
            let by_name = (
                !words::has_any(OF_OTHERS, &name),
                words::has_any(OF_ENTRANTS, &name),
            );
            Reverse((
                !sheet.hidden,
                sheet.rows.len() > 1,
                by_name,
                Header::find(&sheet.rows).is_some(),
            ))
        });
        picked = vec![likeliest.ok_or(FileError::Empty)?];
    }
    if picked.len() < sheets.len() {
        let (read, left) = (
            names(&mut picked.iter().copied()),
            names(&mut all().filter(|it| !picked.contains(it))),
        );
        notes.note(
            0,
            format_args!(
                "of the workbook's sheets, the entrants were read from {read}, and not from {left}"
            ),
        );
    }
    Ok(picked)
}
