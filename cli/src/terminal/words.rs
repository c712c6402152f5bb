//! Reads the value of a flag as people write it: `Round Robin` is `round-robin`.

use std::ffi::OsStr;

use clap::{
    Arg, Command, ValueEnum,
    builder::{EnumValueParser, PossibleValue, TypedValueParser},
};

/// A parser that takes an enum's names and aliases by their letters and digits alone, in any case.
pub(crate) fn loosely<E: ValueEnum + Send + Sync + 'static>() -> impl TypedValueParser<Value = E> {
    Loosely(EnumValueParser::new())
}

#[derive(Clone)]
struct Loosely<E: ValueEnum + Send + Sync + 'static>(EnumValueParser<E>);

impl<E: ValueEnum + Send + Sync + 'static> TypedValueParser for Loosely<E> {
    type Value = E;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<E, clap::Error> {
        let typed = letters(&value.to_string_lossy());
        let is_meant = |variant: &&E| {
            let names = variant.to_possible_value();
            names.is_some_and(|names| {
                names
                    .get_name_and_aliases()
                    .any(|name| letters(name) == typed)
            })
        };
        match E::value_variants().iter().find(is_meant) {
            Some(variant) => Ok(variant.clone()),
            // clap's own parser words the refusal, with the values that there are.
            None => self.0.parse_ref(command, arg, value),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}

/// The letters and digits of a text, in lower case.
pub(crate) fn letters(text: &str) -> String {
    text.to_lowercase()
        .chars()
        .filter(|c| c.is_alphanumeric())
        .collect()
}
