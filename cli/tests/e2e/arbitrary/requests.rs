//! Arbitrary messages, built from their descriptors.

use prost_reflect::{
    DynamicMessage, FieldDescriptor, Kind, MessageDescriptor, MethodDescriptor, Value,
};
use rand::prelude::*;

use super::scene::{Scene, examples};

const EDGES: [i64; 16] = [
    -1,
    0,
    5,
    11,
    53,
    65,
    255,
    1000,
    1001,
    1025,
    65_536,
    262_145,
    i32::MAX as i64,
    i32::MIN as i64,
    i64::MAX,
    i64::MIN,
];

const AWKWARD: [&str; 24] = [
    "",
    " ",
    "\0",
    "\r\n",
    "\u{202e}",
    "é",
    "e\u{301}",
    "ß",
    "İ",
    "🎾",
    "%",
    "%ff",
    "-1",
    "0",
    "1e9",
    "4294967296",
    "../..",
    "'\"\\",
    "<b>",
    "*",
    "6-7(5) 4-1",
    "AD-40",
    "SET999-S:0/TB0@0",
    "10h",
];

/// A good request with some fields spoilt, or one made up entirely.
pub(super) fn request(
    method: &MethodDescriptor,
    scene: &Scene,
    rng: &mut StdRng,
) -> DynamicMessage {
    let example = examples()
        .into_iter()
        .filter(|(name, _)| *name == method.name())
        .choose(rng);
    match example {
        Some((_, json)) if rng.random_bool(0.8) => {
            let mut message = scene.example(method, json);
            for field in method
                .input()
                .fields()
                .sample(rng, 2)
                .into_iter()
                .take(rng.random_range(0..=2))
            {
                let value = value(&field, Some(&message.get_field(&field)), scene, rng);
                message.set_field(&field, value);
            }
            message
        }
        _ => message(&method.input(), scene, rng),
    }
}

/// Awkward text, or `base` with awkward text in place of a part.
pub(super) fn spoil(base: &str, rng: &mut StdRng) -> String {
    let awkward = AWKWARD.choose(rng).unwrap();
    let mut letters: Vec<char> = base.chars().collect();
    let start = rng.random_range(0..=letters.len());
    let end = (start + rng.random_range(0..3)).min(letters.len());
    match rng.random_range(0..8) {
        0 => return awkward.repeat(*[22, 201, 30_000].choose(rng).unwrap()),
        1 | 2 => return (*awkward).to_owned(),
        3 => letters.truncate(start),
        _ => drop(letters.splice(start..end, awkward.chars())),
    }
    letters.into_iter().collect()
}

fn message(descriptor: &MessageDescriptor, scene: &Scene, rng: &mut StdRng) -> DynamicMessage {
    let mut message = DynamicMessage::new(descriptor.clone());
    for field in descriptor.fields() {
        let chance = match field.name() {
            // These refuse nearly every call that has them.
            "expected_version" | "after_version" | "page_token" | "token" | "request_id" => 0.1,
            name if name.ends_with("_id") => 0.97,
            _ => 0.7,
        };
        if !field.is_map() && rng.random_bool(chance) {
            message.set_field(&field, value(&field, None, scene, rng));
        }
    }
    message
}

fn value(field: &FieldDescriptor, good: Option<&Value>, scene: &Scene, rng: &mut StdRng) -> Value {
    if !field.is_list() {
        return item(field, good, scene, rng);
    }
    let mut items = good.and_then(Value::as_list).unwrap_or_default().to_vec();
    if !items.is_empty() && rng.random() {
        let index = rng.random_range(..items.len());
        items[index] = item(field, Some(&items[index]), scene, rng);
    } else {
        let length = *[0, 1, 2, 2, 2, 2, 3, 4, 11, 70].choose(rng).unwrap();
        items.resize_with(length, || item(field, None, scene, rng));
    }
    Value::List(items)
}

fn item(field: &FieldDescriptor, good: Option<&Value>, scene: &Scene, rng: &mut StdRng) -> Value {
    let kind = field.kind();
    let recalled = scene
        .recall(field.name(), rng)
        .filter(|value| value.is_valid(&kind));
    let trust = if field.name().ends_with("_id") {
        0.95
    } else {
        0.5
    };
    if let Some(value) = recalled
        .clone()
        .filter(|_| good.is_none() && rng.random_bool(trust))
    {
        return value;
    }
    let is_tame = good.is_none() && rng.random_bool(0.7);
    let base = good.or(recalled.as_ref());
    let number = if is_tame {
        rng.random_range(1..=2)
    } else {
        *EDGES.choose(rng).unwrap()
    };
    match kind {
        Kind::Bool => Value::Bool(rng.random()),
        Kind::Int32 | Kind::Sint32 | Kind::Sfixed32 => Value::I32(number as i32),
        Kind::Uint32 | Kind::Fixed32 => Value::U32(number as u32),
        Kind::Int64 | Kind::Sint64 | Kind::Sfixed64 => Value::I64(number),
        Kind::Uint64 | Kind::Fixed64 => Value::U64(number as u64),
        Kind::Float => Value::F32(fraction(rng) as f32),
        Kind::Double => Value::F64(fraction(rng)),
        Kind::Enum(values) => {
            Value::EnumNumber(rng.random_range(-1..=values.values().len() as i32))
        }
        Kind::String if is_tame => Value::String(format!("{:032x}", rng.random::<u128>())),
        Kind::String => Value::String(spoil(base.and_then(Value::as_str).unwrap_or_default(), rng)),
        Kind::Bytes => {
            let mut bytes = base
                .and_then(Value::as_bytes)
                .map(|bytes| bytes.to_vec())
                .unwrap_or_default();
            for _ in 0..4 {
                bytes.insert(rng.random_range(0..=bytes.len()), rng.random());
            }
            Value::Bytes(bytes.into())
        }
        Kind::Message(inner) => Value::Message(message(&inner, scene, rng)),
    }
}

fn fraction(rng: &mut StdRng) -> f64 {
    *[0.0, 0.01, 0.5, 0.99, 1.0, -1.0, f64::NAN, f64::INFINITY]
        .choose(rng)
        .unwrap()
}
