//! Entrants files, as ParseEntrants reads them: text, CSV and workbooks.
//!
//! A zip's checksums would stop nearly every mutation, so XML is packed here. An input that starts
//! with `<row` is the rows of an .xlsx sheet, then its strings and its styles, each after a zero
//! byte. One that starts with `<office` is the content of an .ods file.

#![no_main]

use std::{
    io::{Cursor, Write},
    sync::LazyLock,
};

use libfuzzer_sys::fuzz_target;
use tokio::runtime::Runtime;
use tokio_util::sync::CancellationToken;
use tonic::{Code, service::Routes};
use umpire_kit::{Context, Storage};
use umpire_proto::draw::v1::{ParseEntrantsRequest, draw_service_client::DrawServiceClient};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

static SERVICE: LazyLock<Routes> = LazyLock::new(|| {
    RUNTIME.block_on(async {
        let context = Context::new(Storage::memory(), CancellationToken::new());
        umpire_draw::service(&context).await.unwrap().routes()
    })
});

fuzz_target!(|input: &[u8]| {
    let file = match input {
        _ if input.starts_with(b"<row") => xlsx(input),
        _ if input.starts_with(b"<office") => zipped(&[("content.xml", input)]),
        _ => input.to_vec(),
    };
    let mut draws = DrawServiceClient::new(SERVICE.clone());
    let request = ParseEntrantsRequest {
        preview: input.len() % 2 == 0,
        file,
        ..Default::default()
    };
    match RUNTIME.block_on(draws.parse_entrants(request)) {
        Ok(reply) => {
            for name in reply.into_inner().entrants {
                assert!(umpire_core::Name::new(&name).is_ok(), "{name:?}");
            }
        }
        Err(refusal) => assert_eq!(refusal.code(), Code::InvalidArgument, "{refusal}"),
    }
});

fn xlsx(input: &[u8]) -> Vec<u8> {
    let mut parts = input.split(|&byte| byte == 0);
    let [rows, strings, styles] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let links = ["worksheet", "sharedStrings", "styles"].map(|kind| {
        format!(r#"<Relationship Id="{kind}" Type="{RELATIONSHIPS}/{kind}" Target="{kind}.xml"/>"#)
    });
    let links = format!("<Relationships>{}</Relationships>", links.concat());
    let sheets = r#"<sheets><sheet name="Entries" sheetId="1" r:id="worksheet"/></sheets>"#;
    let book = format!(r#"<workbook xmlns:r="{RELATIONSHIPS}">{sheets}</workbook>"#);
    let sheet = [b"<worksheet><sheetData>", rows, b"</sheetData></worksheet>"].concat();
    zipped(&[
        ("xl/workbook.xml", book.as_bytes()),
        ("xl/_rels/workbook.xml.rels", links.as_bytes()),
        ("xl/worksheet.xml", &sheet),
        ("xl/sharedStrings.xml", strings),
        ("xl/styles.xml", styles),
    ])
}

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in parts {
        zip.start_file(*path, stored).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
