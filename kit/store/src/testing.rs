//! Scratch PostgreSQL schemas, for tests.

/// The URL of a new, empty schema in the PostgreSQL database that `UMPIRE_TEST_POSTGRES` names.
///
/// # Panics
/// If the variable is not set, or the database does not answer.
pub async fn postgres_url() -> String {
    let url = std::env::var("UMPIRE_TEST_POSTGRES").expect("UMPIRE_TEST_POSTGRES holds a URL");
    let schema = format!("test_{}", rand::random::<u64>());
    postgres_execute(&url, &format!("CREATE SCHEMA {schema}")).await;
    let joint = if url.contains('?') { '&' } else { '?' };
    format!("{url}{joint}options=-csearch_path%3D{schema}")
}

/// Runs `sql` in the PostgreSQL database at `url`.
///
/// # Panics
/// If it fails.
pub async fn postgres_execute(url: &str, sql: &str) {
    let connected = tokio_postgres::connect(url, tokio_postgres::NoTls).await;
    let (client, connection) = connected.expect("PostgreSQL answers");
    tokio::spawn(connection);
    client.batch_execute(sql).await.expect("the SQL runs");
}
