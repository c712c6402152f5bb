//! Walks through XML by the local names of its elements, whatever their namespaces are called.

use quick_xml::{
    Reader,
    escape::{resolve_predefined_entity, unescape},
    events::{BytesStart, Event},
};

use crate::entrants::FileError;

pub(super) enum Node<'a> {
    Open(&'a str, Attributes<'a>),
    Close(&'a str),
    Text(&'a str),
}

#[derive(Clone, Copy)]
pub(super) struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    pub(super) fn get(self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        // The check for a repeated attribute takes time by the square of their number.
        let mut attributes = attributes.with_checks(false).map_while(Result::ok);
        let found = attributes.find(|attribute| attribute.key.local_name().as_ref() == name)?;
        Some(unescape(&found.value).ok()?.into_owned())
    }

    pub(super) fn number(self, name: &str) -> Option<usize> {
        self.get(name)?
            .parse::<u32>()
            .ok()
            .map(|number| number as usize)
    }

    pub(super) fn is(self, name: &str, values: &[&str]) -> bool {
        self.get(name)
            .is_some_and(|value| values.contains(&&*value))
    }
}

pub(super) fn walk(
    xml: &str,
    mut visit: impl FnMut(Node<'_>) -> Result<(), FileError>,
) -> Result<(), FileError> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event().map_err(FileError::workbook)? {
            Event::Start(tag) => visit(Node::Open(tag.local_name().as_ref(), Attributes(&tag)))?,
            Event::End(tag) => visit(Node::Close(tag.local_name().as_ref()))?,
            Event::Text(text) => visit(Node::Text(&text))?,
            Event::CData(text) => visit(Node::Text(&text))?,
            Event::GeneralRef(reference) => {
                match reference.resolve_char_ref().map_err(FileError::workbook)? {
                    Some(character) => visit(Node::Text(character.encode_utf8(&mut [0; 4])))?,
                    None => visit(Node::Text(
                        resolve_predefined_entity(&reference).unwrap_or_default(),
                    ))?,
                }
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// The text of a cell as it is gathered. It stops growing well past the longest that is kept.
#[derive(Default)]
pub(super) struct CellText {
    pub(super) text: String,
    /// Whether any of it is not struck through.
    pub(super) has_plain: bool,
}

impl CellText {
    pub(super) fn push(&mut self, text: &str, is_struck: bool) {
        let room = 2048_usize.saturating_sub(self.text.len());
        let text = &text[..text.floor_char_boundary(room)];
        self.text.push_str(text);
        self.has_plain |= !is_struck && !text.trim().is_empty();
    }
}
