//! What the descriptors say of a message or an RPC, so that no command has to repeat it.

use std::sync::LazyLock;

use prost_reflect::{DescriptorPool, DynamicMessage, MethodDescriptor, Value};
use tonic::codegen::http::uri::PathAndQuery;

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

pub(super) struct Rpc(MethodDescriptor);

impl Rpc {
    /// Each RPC has a request and a response message of its own, so the two types name it.
    pub(super) fn between<Q: Message, R: Message>() -> Self {
        let (request, response) = (Q::full_name(), R::full_name());
        let method = DESCRIPTORS.services().find_map(|service| {
            service.methods().find(|method| {
                method.input().full_name() == request && method.output().full_name() == response
            })
        });
        Self(method.unwrap_or_else(|| panic!("no RPC takes {request} and returns {response}")))
    }

    pub(super) fn path(&self) -> PathAndQuery {
        let path = format!("/{}/{}", self.0.parent_service().full_name(), self.0.name());
        path.try_into().expect("protobuf names are safe in a path")
    }

    /// The request in a form that is safe to send twice, or `None` if it has none.
    pub(super) fn repeatable<Q: Message>(&self, request: Q) -> Option<Q> {
        let options = self.0.options();
        if options.get_field_by_name("idempotency_level").as_deref() == Some(&NO_SIDE_EFFECTS) {
            return Some(request);
        }
        let retry_key = DESCRIPTORS.get_extension_by_name("umpire.options.v1.retry_key")?;
        let key = options.get_extension(&retry_key);
        let key = key.as_str()?;
        if !request.field(key)?.as_str()?.is_empty() {
            return Some(request);
        }
        // The key may be a game's token, so it has to be beyond guessing.
        let fresh = format!("{:032x}", rand::random::<u128>());
        Some(request.with_field(key, Value::String(fresh)))
    }
}
