//! The generated clients and messages, seen through traits so that one piece of code serves all.

use std::sync::LazyLock;

use prost_reflect::{DescriptorPool, DynamicMessage, Value};
use tonic::{Request, Response, transport::Channel};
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
pub(crate) trait Service {
    fn over(channel: Channel) -> Self;
}

macro_rules! services {
    ($($client:ident),*) => {$(
        impl Service for $client<Channel> {
            fn over(channel: Channel) -> Self {
                Self::new(channel)
            }
        }
    )*};
}

services!(
    CoordinatorServiceClient,
    DrawServiceClient,
    MinesweeperServiceClient,
    PokerServiceClient,
    TennisServiceClient
);

/// A method of the generated client `S`, which takes `Q` and returns `R`.
pub(crate) trait Method<S, Q, R>:
    AsyncFn(&mut S, Request<Q>) -> tonic::Result<Response<R>>
{
}

impl<S, Q, R, F: AsyncFn(&mut S, Request<Q>) -> tonic::Result<Response<R>>> Method<S, Q, R> for F {}

/// The request in a form that is safe to send twice, or `None` if it has no such form.
pub(super) fn repeatable<Q: Message>(request: Q) -> Option<Q> {
    // Each RPC has a request message of its own, so the message's name finds the RPC's options.
    let name = Q::full_name();
    let method = DESCRIPTORS.services().find_map(|service| {
        service
            .methods()
            .find(|method| method.input().full_name() == name)
    })?;
    let options = method.options();
    if options.get_field_by_name("idempotency_level").as_deref() == Some(&NO_SIDE_EFFECTS) {
        return Some(request);
    }
    let retry_key = DESCRIPTORS.get_extension_by_name("umpire.options.v1.retry_key")?;
    let key = options.get_extension(&retry_key);
    let key = key.as_str()?;
    if !request.field(key)?.as_str()?.is_empty() {
        return Some(request);
    }
    // The key may be a game's token, so it has to be impossible to guess.
    let fresh = format!("{:032x}", rand::random::<u128>());
    Some(request.with_field(key, Value::String(fresh)))
}
