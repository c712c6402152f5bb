//! Lists of entrants. The server reads each file, so the page and the terminal agree on it.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, ensure};
use umpire_proto::draw::v1::{
    Entry, ParseEntrantsRequest, ParseEntrantsResponse, draw_service_client::DrawServiceClient,
};

use crate::terminal::{Client, note, safe};

/// The most that the page can send too: as base64, little more would fit in a request.
const MOST_BYTES: u64 = 5 << 19;

/// What stands between the two names of a pair.
const JOINERS: [&str; 4] = ["/", " & ", " + ", " and "];

pub(super) async fn read(client: &Client, path: &Path) -> anyhow::Result<ParseEntrantsResponse> {
    let about_file = || path.display().to_string();
    let file = bytes(path).with_context(about_file)?;
    let parsed = client.call(
        DrawServiceClient::parse_entrants,
        ParseEntrantsRequest {
            file,
            ..Default::default()
        },
    );
    parsed.await.with_context(about_file)
}

/// A list is one of pairs if most of its lines name two people, so that the one `Smith & Sons`
/// among teams stays whole. The organiser is told of each line that is read unlike the others.
pub(super) fn entries(names: Vec<String>) -> Vec<Entry> {
    let are_pairs = 2 * names.iter().filter(|name| pair(name).is_some()).count() > names.len();
    let entries = names.into_iter().map(|name| {
        if pair(&name).is_some() != are_pairs {
            note(safe(&format!(
                "{name:?} is taken for one person or team, not for a pair."
            )));
        }
        Entry {
            players: players(name, are_pairs),
            name: String::new(),
        }
    });
    entries.collect()
}

/// The people of one entrant.
pub(super) fn players(name: String, may_be_a_pair: bool) -> Vec<String> {
    match pair(&name).filter(|_| may_be_a_pair) {
        Some(pair) => pair.map(str::to_owned).into(),
        None => vec![name],
    }
}

fn pair(name: &str) -> Option<[&str; 2]> {
    let joiner = JOINERS.into_iter().find(|joiner| name.contains(joiner))?;
    let names: [&str; 2] = name
        .split(joiner)
        .map(str::trim)
        .collect::<Vec<_>>()
        .try_into()
        .ok()?;
    Some(names).filter(|names| !names.contains(&""))
}

fn bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let mut file = Vec::new();
    source.take(MOST_BYTES + 1).read_to_end(&mut file)?;
    ensure!(
        file.len() as u64 <= MOST_BYTES,
        "the file is over 2.5 MiB: save just the entrants"
    );
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_split_only_in_a_list_of_pairs() {
        for (list, expected) in [
            (
                "Ann Lee/Bo Ng;Cy & Dee;Ed and Flo;Gus /",
                "Ann Lee|Bo Ng;Cy|Dee;Ed|Flo;Gus /",
            ),
            (
                "Smith & Sons;Rovers;AC/DC;Anderson",
                "Smith & Sons;Rovers;AC/DC;Anderson",
            ),
            ("A/B/C;D/E/F", "A/B/C;D/E/F"),
        ] {
            let read = entries(list.split(';').map(str::to_owned).collect());
            let read: Vec<_> = read.iter().map(|entry| entry.players.join("|")).collect();
            assert_eq!(read.join(";"), expected);
        }
    }
}
