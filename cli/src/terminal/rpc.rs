//! The generated clients and messages, seen through traits so that one piece of code serves all.

use std::sync::LazyLock;

use http::uri::PathAndQuery;
use prost::bytes::Bytes;
use prost_reflect::{DescriptorPool, DynamicMessage, MethodDescriptor, ReflectMessage, Value};
use tonic::{Request, Response, Status, transport::Channel};
use umpire_proto::{
    coordinator::v1::coordinator_service_client::CoordinatorServiceClient,
    draw::v1::draw_service_client::DrawServiceClient,
    minesweeper::v1::minesweeper_service_client::MinesweeperServiceClient,
    poker::v1::poker_service_client::PokerServiceClient,
    tennis::v1::tennis_service_client::TennisServiceClient,
};

static DESCRIPTORS: LazyLock<DescriptorPool> = LazyLock::new(|| {
    DescriptorPool::decode(umpire_proto::DESCRIPTORS).expect("the build checked the descriptors")
});

/// `NO_SIDE_EFFECTS` in `google.protobuf.MethodOptions.IdempotencyLevel`.
const NO_SIDE_EFFECTS: Value = Value::EnumNumber(1);

/// Any of the generated messages.
pub(crate) trait Message: prost::Name + Clone + Default + 'static {
    fn reflect(&self) -> DynamicMessage {
        let descriptor = DESCRIPTORS.get_message_by_name(&Self::full_name());
        let mut message = DynamicMessage::new(descriptor.expect("generated from the descriptors"));
        message
            .transcode_from(self)
            .expect("it fits its own descriptor");
        message
    }

    fn field(&self, name: &str) -> Option<Value> {
        Some(self.reflect().get_field_by_name(name)?.into_owned())
    }

    /// Changes nothing if the message has no such field.
    fn with_field(self, name: &str, value: Value) -> Self {
        let mut message = self.reflect();
        match message.try_set_field_by_name(name, value) {
            Ok(()) => message.transcode_to().expect("it fits its own descriptor"),
            Err(_) => self,
        }
    }
}

impl<M: prost::Name + Clone + Default + 'static> Message for M {}

/// One of the generated clients.
pub(crate) trait Service {}

impl Service for CoordinatorServiceClient<Channel> {}
impl Service for DrawServiceClient<Channel> {}
impl Service for MinesweeperServiceClient<Channel> {}
impl Service for PokerServiceClient<Channel> {}
impl Service for TennisServiceClient<Channel> {}

/// A method of the generated client `S`, which takes `Q` and returns `R`.
pub(crate) trait Method<S, Q, R>:
    AsyncFn(&mut S, Request<Q>) -> tonic::Result<Response<R>>
{
}

impl<S, Q, R, F: AsyncFn(&mut S, Request<Q>) -> tonic::Result<Response<R>>> Method<S, Q, R> for F {}

pub(super) fn decode<R: Message>(reply: Bytes) -> Result<R, Status> {
    R::decode(reply).map_err(|error| Status::internal(error.to_string()))
}

/// Each RPC has a request message of its own, so the message finds the RPC.
fn method_of(request: &DynamicMessage) -> MethodDescriptor {
    let takes_it = |method: &MethodDescriptor| method.input() == request.descriptor();
    let method = (DESCRIPTORS.services()).find_map(|service| service.methods().find(takes_it));
    method.expect("a generated client has a method that takes it")
}

pub(super) fn path(request: &DynamicMessage) -> PathAndQuery {
    let method = method_of(request);
    let path = format!("/{}/{}", method.parent_service().full_name(), method.name());
    path.parse().expect("the names in a proto are plain")
}

/// Makes the request safe to send twice, and says whether that could be done.
pub(super) fn make_repeatable(request: &mut DynamicMessage) -> bool {
    let options = method_of(request).options();
    if options.get_field_by_name("idempotency_level").as_deref() == Some(&NO_SIDE_EFFECTS) {
        return true;
    }
    let retry_key = DESCRIPTORS.get_extension_by_name("umpire.options.v1.retry_key");
    let field = options.get_extension(&retry_key.expect("the options are among the descriptors"));
    let Some(Value::String(key)) =
        (field.as_str()).and_then(|it| request.get_field_by_name_mut(it))
    else {
        return false;
    };
    if key.is_empty() {
        // The key may be a game's token, so it has to be impossible to guess.
        *key = format!("{:032x}", rand::random::<u128>());
    }
    true
}
