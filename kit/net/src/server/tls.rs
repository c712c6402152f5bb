//! The server's certificate.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use rustls::{
    ServerConfig,
    pki_types::{
        CertificateDer, PrivateKeyDer,
        pem::{self, PemObject},
    },
};
use tokio::net::TcpStream;
use tokio_rustls::{TlsAcceptor, server::TlsStream};

/// A certificate chain with its key.
#[derive(Clone)]
pub struct Tls(TlsAcceptor);

/// Why a certificate cannot be served.
#[derive(Debug, thiserror::Error)]
pub enum TlsError {
    /// A file is missing, or holds nothing of the kind.
    #[error("cannot read a PEM {0} from {1}")]
    Unreadable(&'static str, PathBuf, #[source] pem::Error),
    /// The key does not fit the certificate, or is of an unsupported kind.
    #[error("the certificate and key cannot be used together")]
    Unusable(#[from] rustls::Error),
}

impl Tls {
    /// Reads a PEM certificate chain, the server's own first, and its PEM key.
    pub fn load(chain: &Path, key: &Path) -> Result<Self, TlsError> {
        let certificates = CertificateDer::pem_file_iter(chain)
            .and_then(|certificates| certificates.collect::<Result<Vec<_>, _>>())
            .and_then(|all| {
                (!all.is_empty())
                    .then_some(all)
                    .ok_or(pem::Error::NoItemsFound)
            })
            .map_err(|error| TlsError::Unreadable("certificate", chain.into(), error))?;
        let key = PrivateKeyDer::from_pem_file(key)
            .map_err(|error| TlsError::Unreadable("private key", key.into(), error))?;
        #[expect(deprecated, reason = "ring builds with nothing but a C compiler")]
        let provider = rustls::crypto::ring::default_provider();
        let mut config = ServerConfig::builder_with_provider(Arc::new(provider))
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(certificates, key)?;
        config.alpn_protocols = vec![b"h2".into(), b"http/1.1".into()];
        Ok(Self(Arc::new(config).into()))
    }

    pub(super) async fn accept(&self, socket: TcpStream) -> io::Result<TlsStream<TcpStream>> {
        self.0.accept(socket).await
    }
}
