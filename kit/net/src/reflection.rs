//! Server reflection, in both of its versions.

use std::collections::BTreeMap;

use prost_reflect::FileDescriptor;
use tonic::service::Routes;
use tonic_reflection::server::Builder;

use crate::Method;

/// Lists and describes the named services and the standard ones, and no others.
pub(crate) fn routes(services: &[&str]) -> Routes {
    let mut names = Vec::new();
    let mut files = BTreeMap::new();
    for method in Method::all() {
        if method.is_standard() || services.contains(&method.service()) {
            names.push(method.service());
            add_with_imports(method.descriptor().parent_file(), &mut files);
        }
    }
    names.dedup();

    let mut file_set = Vec::new();
    for file in files.values() {
        prost::encoding::bytes::encode(1, file, &mut file_set);
    }
    let builder = || {
        let builder = Builder::configure()
            .include_reflection_service(false)
            .register_encoded_file_descriptor_set(&file_set)
            // No proto imports these, but grpcurl needs them to show an error's details.
            .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET);
        names
            .iter()
            .copied()
            .fold(builder, Builder::with_service_name)
    };
    let valid = "the files come from a valid pool";
    Routes::new(builder().build_v1().expect(valid))
        .add_service(builder().build_v1alpha().expect(valid))
}

fn add_with_imports(file: FileDescriptor, files: &mut BTreeMap<String, Vec<u8>>) {
    if !files.contains_key(file.name()) {
        files.insert(file.name().to_owned(), file.encode_to_vec());
        for import in file.dependencies() {
            add_with_imports(import, files);
        }
    }
}
