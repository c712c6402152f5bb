//! Compares a reply with the one that a release gave to the same call.

use std::collections::HashSet;

use serde_json::{Value, json};

/// A field of a service's replies: the service, the name of the field that holds it, and its own.
type Field<'a> = (&'a str, &'a str, &'a str);

/// The fields that a release is known to have had, since they are in its `whole` replies.
///
/// A later release may add fields, but those that were there stay as they were. JSON leaves out a
/// field at its default, so one of these that a whole reply lacked must still be absent.
pub(super) struct KnownFields<'a>(HashSet<Field<'a>>);

impl<'a> KnownFields<'a> {
    pub(super) fn of(calls: &'a [Value]) -> Self {
        let mut known = Self(HashSet::new());
        for call in calls.iter().filter(|call| call["whole"] == true) {
            known.note(service(call), "", &call["reply"]);
        }
        known
    }

    fn note(&mut self, service: &'a str, holder: &'a str, value: &'a Value) {
        match value {
            Value::Object(fields) => {
                for (name, value) in fields {
                    self.0.insert((service, holder, name));
                    self.note(service, name, value);
                }
            }
            Value::Array(items) => items.iter().for_each(|it| self.note(service, holder, it)),
            _ => {}
        }
    }

    /// Gives the first way in which `reply` departs from that of `call`.
    pub(super) fn compare(&self, reply: &Value, call: &Value) -> Result<(), String> {
        let is_known = |holder: &str, name: &str| {
            call["whole"] == true && self.0.contains(&(service(call), holder, name))
        };
        compare(reply, &call["reply"], "", &is_known)
    }
}

fn service(call: &Value) -> &str {
    call["rpc"].as_str().unwrap().split_once('/').unwrap().0
}

fn compare(
    now: &Value,
    then: &Value,
    holder: &str,
    is_known: &impl Fn(&str, &str) -> bool,
) -> Result<(), String> {
    match (now, then) {
        (Value::Object(fields), Value::Object(were)) => {
            let known = fields.keys().filter(|name| is_known(holder, name));
            let mut names = (were.keys()).chain(known.filter(|name| !were.contains_key(*name)));
            names.try_for_each(|name| {
                compare(&now[name], &then[name], name, is_known)
                    .map_err(|rest| format!(".{name}{rest}"))
            })
        }
        (Value::Array(items), Value::Array(were)) if items.len() == were.len() => {
            (items.iter().zip(were).enumerate()).try_for_each(|(index, (now, then))| {
                compare(now, then, holder, is_known).map_err(|rest| format!("[{index}]{rest}"))
            })
        }
        (Value::Number(now), Value::Number(then))
            if (now.as_f64().unwrap() - then.as_f64().unwrap()).abs() < 1e-6 =>
        {
            Ok(())
        }
        _ if now == then => Ok(()),
        _ => Err(format!(" was {then}, and is {now}")),
    }
}

#[test]
fn a_reply_may_gain_only_fields_that_the_release_did_not_have() {
    let call =
        |whole, draw| json!({"rpc": "draw/GetDraw", "whole": whole, "reply": {"draw": draw}});
    let calls = [
        call(true, json!({"paused": true})),
        call(true, json!({"version": 2})),
        call(false, json!({"version": 2})),
    ];
    let known = KnownFields::of(&calls);
    let compare = |draw, call| known.compare(&json!({"draw": draw}), call);

    assert_eq!(compare(json!({"version": 2, "new": 1}), &calls[1]), Ok(()));
    assert_eq!(
        compare(json!({"version": 3}), &calls[1]).unwrap_err(),
        ".draw.version was 2, and is 3"
    );
    let paused = json!({"version": 2, "paused": true});
    assert_eq!(compare(paused.clone(), &calls[2]), Ok(()));
    assert_eq!(
        compare(paused, &calls[1]).unwrap_err(),
        ".draw.paused was null, and is true"
    );
}
