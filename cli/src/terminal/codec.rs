//! One codec for every RPC.

use prost::{
    Message,
    bytes::{Buf, Bytes},
};
use prost_reflect::DynamicMessage;
use tonic::{
    Status,
    codec::{Codec, DecodeBuf, Decoder, EncodeBuf, Encoder},
};

/// Encodes any request, and leaves each reply encoded.
#[derive(Clone, Copy)]
pub(super) struct AnyCodec;

impl Codec for AnyCodec {
    type Encode = DynamicMessage;
    type Decode = Bytes;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self
    }

    fn decoder(&mut self) -> Self {
        Self
    }
}

impl Encoder for AnyCodec {
    type Item = DynamicMessage;
    type Error = Status;

    fn encode(&mut self, request: DynamicMessage, to: &mut EncodeBuf<'_>) -> Result<(), Status> {
        (request.encode(to)).map_err(|error| Status::internal(error.to_string()))
    }
}

impl Decoder for AnyCodec {
    type Item = Bytes;
    type Error = Status;

    fn decode(&mut self, reply: &mut DecodeBuf<'_>) -> Result<Option<Bytes>, Status> {
        Ok(Some(reply.copy_to_bytes(reply.remaining())))
    }
}
