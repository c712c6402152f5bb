//! Real games and what has been said of them, so that requests get past the door.

use std::collections::BTreeMap;

use prost_reflect::{DynamicMessage, MethodDescriptor, ReflectMessage, Value};
use rand::prelude::*;
use serde_json::json;
use tonic::{Request, transport::Channel};

use crate::reflective;

/// Good requests, which set a scene and which arbitrary requests often start from.
pub(super) fn examples() -> Vec<(&'static str, serde_json::Value)> {
    let hands = json!([{"cards": ["Ah", "Kh"]}, {"cards": ["10d", "9c"]}]);
    let knockout = json!({"numberOfTeams": 4, "teamsPerMatch": 2, "seed": 7});
    let players = ["Alice", "Bob", "Carol", "Dan"];
    vec![
        (
            "CreateMatch",
            json!({"players": players, "format": "SET3-S:6/TB7-F:TB10", "points": "1121"}),
        ),
        ("CreateChannel", json!({})),
        ("CreateTournament", knockout.clone()),
        ("RunKnockout", knockout),
        (
            "CreateDraw",
            json!({"entrants": players, "courts": ["One", "Two"], "thirdPlace": true}),
        ),
        (
            "CreateDraw",
            json!({"entrants": players, "courts": ["One"], "tennisFormat": "SET1-S:4/TB7"}),
        ),
        (
            "CreateDraw",
            json!({"entrants": players[..3], "format": "DRAW_FORMAT_DOUBLE_ELIMINATION"}),
        ),
        (
            "ParseEntrants",
            json!({"file": "TmFtZSxTZWVkCkFsaWNlLDEKQm9iLDIK"}),
        ),
        ("Deal", json!({"players": 3, "seed": 7})),
        (
            "Showdown",
            json!({"hands": hands, "board": ["2c", "7s", "Qh"], "scoring": "SCORING_STANDARD"}),
        ),
        (
            "GetEquity",
            json!({"hands": hands, "board": ["2c", "7s", "Qh"]}),
        ),
        ("CreateTable", json!({"variant": "VARIANT_HOLDEM"})),
        (
            "CreateSession",
            json!({"width": 9, "height": 9, "mines": 10, "seed": 7}),
        ),
        ("CreateSession", json!({"layout": ["..*.", "....", "*..*"]})),
    ]
}

#[derive(Default)]
pub(super) struct Scene {
    /// The games, each as the name of its id field and its id.
    games: Vec<(String, Value)>,
    /// The tokens that came in a reply with each id.
    tokens: BTreeMap<String, Vec<String>>,
    /// What each field has held, by its name.
    heard: BTreeMap<String, Vec<Value>>,
}

impl Scene {
    /// Makes the example calls of those services that `methods` belong to.
    pub(super) async fn set(channel: &Channel, methods: &[MethodDescriptor]) -> Self {
        let mut scene = Self::default();
        for (name, json) in examples() {
            let method = reflective::method(name);
            if methods
                .iter()
                .any(|other| super::service_of(other) == super::service_of(&method))
            {
                let request = DynamicMessage::deserialize(method.input(), json).unwrap();
                let replies = reflective::open(channel, &method, Request::new(request)).await;
                let reply = replies.unwrap().message().await.unwrap().unwrap();
                scene.games.extend(
                    leaves(&reply)
                        .into_iter()
                        .find(|(name, _)| name.ends_with("_id")),
                );
                scene.learn(&reply);
            }
        }
        scene
    }

    pub(super) fn learn(&mut self, reply: &DynamicMessage) {
        let leaves = leaves(reply);
        let tokens = leaves
            .iter()
            .filter(|(name, _)| name.ends_with("token") && !name.contains("page"));
        let tokens = tokens.filter_map(|(_, token)| token.as_str().map(str::to_owned));
        if let Some(id) = game_id(reply) {
            let known = self.tokens.entry(id).or_default();
            for token in tokens {
                if !known.contains(&token) {
                    known.push(token);
                }
            }
        }
        for (name, value) in leaves {
            self.heard.entry(name).or_default().push(value);
        }
    }

    /// One of the scene's games, or else something that a field with a like name has held.
    pub(super) fn recall(&self, field: &str, rng: &mut StdRng) -> Option<Value> {
        let games = self.games.iter().filter(|(name, _)| name == field);
        if let Some((_, id)) = games.choose(rng) {
            return Some(id.clone());
        }
        let alike = self
            .heard
            .iter()
            .filter(|(name, _)| name.contains(field) || field.contains(*name));
        alike.choose(rng)?.1.choose(rng).cloned()
    }

    /// Mostly a token of the game that `request` names, sometimes a wrong one or none.
    pub(super) fn token(&self, request: &DynamicMessage, rng: &mut StdRng) -> Option<String> {
        match rng.random_range(0..20) {
            0 => None,
            1 => Some("a-token-that-nobody-was-given".into()),
            2..10 => self.tokens.get(&game_id(request)?)?.choose(rng).cloned(),
            _ => self.tokens.get(&game_id(request)?)?.last().cloned(),
        }
    }
}

fn game_id(message: &DynamicMessage) -> Option<String> {
    let (_, id) = leaves(message)
        .into_iter()
        .find(|(name, _)| name.ends_with("_id"))?;
    id.as_str().map(str::to_owned)
}

/// The scalars in a message, with their fields' names. Long lists give only their first few.
fn leaves(message: &DynamicMessage) -> Vec<(String, Value)> {
    let mut found = Vec::new();
    for field in message
        .descriptor()
        .fields()
        .filter(|field| message.has_field(field))
    {
        let value = message.get_field(&field);
        for item in value
            .as_list()
            .unwrap_or(std::slice::from_ref(&value))
            .iter()
            .take(8)
        {
            match item.as_message() {
                Some(inner) => found.extend(leaves(inner)),
                None => found.push((field.name().to_owned(), item.clone())),
            }
        }
    }
    found
}
