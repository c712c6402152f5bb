//! Files in shapes that people really give them.

use std::{collections::BTreeMap, env, fs, path::Path};

use serde_json::Value;

use super::{Choices, names, parse, said};

#[test]
#[ignore = "needs UMPIRE_CORPUS"]
fn every_file_of_the_corpus_is_read_rightly_or_its_trouble_is_named() {
    let folder = Path::new(&env::var("UMPIRE_CORPUS").unwrap()).join("entrants");
    let expected = fs::read(folder.join("expected.json")).unwrap();
    let expected: BTreeMap<String, Value> = serde_json::from_slice(&expected).unwrap();
    assert!(expected.len() >= 36);
    for (file, expected) in expected {
        let reading = parse(&fs::read(folder.join(&file)).unwrap(), &Choices::default());
        if let Some(word) = expected["mentions"].as_str() {
            let told = reading.map_or_else(
                |refusal| refusal,
                |reading| {
                    let events = reading.events.iter().map(|event| event.name.as_str());
                    said(&reading.notes) + &events.collect::<String>()
                },
            );
            assert!(told.contains(word), "{file}: {told:?} lacks {word:?}");
        } else {
            let events = reading
                .unwrap_or_else(|refusal| panic!("{file}: {refusal}"))
                .events;
            let found: Vec<_> = events.iter().flat_map(names).collect();
            assert_eq!(Value::from(found), expected["entrants"], "{file}");
        }
    }
}
