//! Protobuf's JSON mapping, driven by the descriptors.

use bytes::Bytes;
use prost::Message;
use prost_reflect::{DynamicMessage, EnumDescriptor, Kind, MessageDescriptor};
use serde::Deserializer;
use serde_path_to_error::{Path, Segment};
use tonic::Status;
use umpire_core::error;
use umpire_net::{MAX_REQUEST_BYTES, Method, frame};

/// Reads a method's request from JSON text. No text at all is the empty request.
///
/// The parser goes no deeper than the message's own fields do, which bounds nesting.
pub(crate) fn parse(method: &Method, text: &[u8]) -> Result<DynamicMessage, Status> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let text = if text.trim_ascii().is_empty() {
        b"{}"
    } else {
        text
    };
    let mut json = serde_json::Deserializer::from_slice(text);
    let request = read(method, &mut json)?;
    json.end()
        .map_err(|cause| error::invalid("request", cause))?;
    Ok(request)
}

/// Reads a method's request, and refuses a field that it does not have.
pub(crate) fn read<'a>(
    method: &Method,
    json: impl Deserializer<'a>,
) -> Result<DynamicMessage, Status> {
    let input = method.descriptor().input();
    let mut track = serde_path_to_error::Track::new();
    let tracked = serde_path_to_error::Deserializer::new(json, &mut track);
    DynamicMessage::deserialize(input.clone(), tracked).map_err(|cause| {
        let fields: Vec<_> = input.fields().map(|it| it.json_name().to_owned()).collect();
        let path = track.path();
        match path.iter().len() {
            0 => error::invalid(
                "request",
                format!("{cause}; its fields are {}", fields.join(", ")),
            ),
            _ => match enum_at(&input, &path) {
                Some(values) => {
                    let names: Vec<_> = values.values().map(|it| it.name().to_owned()).collect();
                    let problem = format!("{cause}; its values are {}", names.join(", "));
                    error::invalid(&path.to_string(), problem)
                }
                None => error::invalid(&path.to_string(), cause),
            },
        }
    })
}

/// The enum that a path into a message leads to, if it leads to one.
fn enum_at(message: &MessageDescriptor, path: &Path) -> Option<EnumDescriptor> {
    let mut kind = Kind::Message(message.clone());
    for segment in path {
        if let Segment::Map { key } = segment {
            let message = kind.as_message()?;
            let field = message.get_field_by_json_name(key);
            kind = field.or_else(|| message.get_field_by_name(key))?.kind();
        }
    }
    kind.as_enum().cloned()
}

/// A request as the frame that its service reads.
pub(crate) fn framed(request: &DynamicMessage) -> Result<Bytes, Status> {
    match request.encode_to_vec() {
        message if message.len() > MAX_REQUEST_BYTES => Err(error::invalid(
            "request",
            "may be 4 MiB at most as protobuf",
        )),
        message => Ok(frame::wrap(&message)),
    }
}

/// Writes one framed reply of a method as JSON.
pub(crate) fn write(method: &Method, reply: &[u8]) -> Result<Vec<u8>, Status> {
    let unreadable = |cause: &dyn std::error::Error| {
        Status::internal(format!("the service's reply cannot be read: {cause}"))
    };
    let reply = DynamicMessage::decode(method.descriptor().output(), frame::message(reply))
        .map_err(|cause| unreadable(&cause))?;
    serde_json::to_vec(&reply).map_err(|cause| unreadable(&cause))
}
