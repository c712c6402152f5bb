//! Stands in for a store that cannot be read, so that the other kinds of game can be served.

use async_trait::async_trait;

use crate::{Append, Cursor, Error, Head, Listed, Micros, Records, Store};

/// Answers everything with the reason why the store did not open.
pub(super) struct Unreadable(pub Error);

#[async_trait]
impl Store for Unreadable {
    async fn append(&self, _: Append) -> Result<(), Error> {
        Err(self.0.clone())
    }

    async fn read(&self, _: &str, _: u32) -> Result<Option<Records>, Error> {
        Err(self.0.clone())
    }

    async fn heads(&self, _: Vec<String>) -> Result<Vec<Head>, Error> {
        Ok(Vec::new())
    }

    async fn list(&self, _: Option<u8>, _: &Cursor, _: usize) -> Result<Vec<Listed>, Error> {
        Err(self.0.clone())
    }

    async fn idle(&self, _: Micros, _: &str) -> Result<Vec<Head>, Error> {
        Ok(Vec::new())
    }

    async fn alarms(&self, _: usize) -> Result<Vec<(Micros, String)>, Error> {
        Ok(Vec::new())
    }

    async fn delete(&self, _: Head) -> Result<(), Error> {
        Err(self.0.clone())
    }

    async fn erase(&self, _: &str) -> Result<(), Error> {
        Err(self.0.clone())
    }

    async fn count(&self, _: u32) -> Result<u32, Error> {
        Err(self.0.clone())
    }

    async fn probe(&self) -> Result<(), Error> {
        Err(self.0.clone())
    }
}
