//! The link that invites a player to a table.

use crate::terminal::{Client, Screen, safe};

/// What stands between the server's address and the table's id.
pub(super) const PAGE: &str = "/poker/table#";

/// Prints a link that a browser and `umpire poker join` both take.
pub(super) fn print(
    client: &Client,
    screen: Screen,
    id: &str,
    invite: &str,
    reissued: Option<u32>,
) -> anyhow::Result<()> {
    let seat = reissued
        .map(|seat| format!("&seat={seat}"))
        .unwrap_or_default();
    let link = format!(
        "{}{PAGE}id={id}&invite={invite}{seat}",
        client.site().unwrap_or_default()
    );
    screen
        .json_value(&serde_json::json!({ "tableId": id, "inviteToken": invite, "link": link }))?;
    screen.line(format_args!("Invite: {}", safe(&link)))
}
