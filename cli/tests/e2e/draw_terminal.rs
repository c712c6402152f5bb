//! `umpire draw`, as an organiser types it.

mod tournament;

use std::fs;

use crate::harness::{Output, Server, User};

struct Organiser {
    user: User,
    server: Server,
}

impl Organiser {
    fn new() -> Self {
        Self {
            user: User::new(),
            server: Server::start(&[]),
        }
    }

    fn draw(&self, args: &[&str]) -> Output {
        self.user.run(&self.server, &[&["draw"], args].concat(), "")
    }

    fn create(&self, file: &[u8], flags: &[&str]) -> Output {
        let path = self.user.home().join("entrants.csv");
        fs::write(&path, file).unwrap();
        self.draw(&[&["create", "--entrants", path.to_str().unwrap()], flags].concat())
    }

    fn create_id(&self, file: &str) -> String {
        let reply = self
            .create(file.as_bytes(), &["--json"])
            .succeeded()
            .json_lines();
        reply[0]["draw"]["drawId"].as_str().unwrap().to_owned()
    }
}

#[test]
fn create_needs_only_a_file_and_prints_its_reply_on_one_line() {
    let file = b"Spring Cup\r\n\r\nSEED;Name\r\n;Zo\xeb\r\n1;\"Ng, Bo\"\r\n";
    let lines = Organiser::new()
        .create(file, &["--json"])
        .succeeded()
        .json_lines();
    let [reply] = &lines[..] else {
        panic!("{lines:?}")
    };
    let slots = &reply["draw"]["matches"][0]["slots"];
    assert_eq!([&slots[0]["name"], &slots[1]["name"]], ["Ng, Bo", "Zoë"]);
    assert!(reply["token"].is_string());
}

#[test]
fn a_bad_file_is_named_with_its_rows() {
    let output = Organiser::new().create(b"Ann\nBo\nann\n", &[]);
    assert_eq!(output.code, Some(2));
    assert!(
        output
            .stderr
            .contains(r#"entrants.csv: "ann" is on rows 1 and 3"#),
        "{output:?}"
    );
}

#[test]
fn a_draw_is_reported_corrected_and_watched_across_a_restart() {
    let mut organiser = Organiser::new();
    let id = organiser.create_id("Ann\nBo\nCy\nDee\n");
    let mut watcher = organiser
        .user
        .spawn(&organiser.server, &["draw", "watch", &id]);
    watcher.wait_for("winner of 1 v winner of 2");

    let stranger = organiser.draw(&["report", &id, "1", "Bo"]);
    assert!(
        stranger.stderr.contains("which is Ann [1] v Dee [4]"),
        "{stranger:?}"
    );
    organiser
        .draw(&["report", &id, "1", "ann", "--score", "6-1"])
        .succeeded();
    organiser.server.restart();
    organiser
        .draw(&["report", &id, "2", "3", "--walkover"])
        .succeeded();
    organiser.draw(&["report", &id, "3", "Cy"]).succeeded();
    watcher.wait_for("Cy is the champion.");
    assert_eq!(watcher.stdout().matches("Ann won 6-1").count(), 1);

    assert_eq!(organiser.draw(&["report", &id, "1", "Dee"]).code, Some(1));
    let corrected = organiser
        .draw(&["report", &id, "1", "Dee", "--cascade"])
        .succeeded();
    let changes = "Match 1 (Semi-final): Ann [1] v Dee [4]: Dee won\nMatch 3 (Final): Dee [4] v Cy [3]: ready\n";
    assert_eq!(corrected.stdout, changes);
    organiser.draw(&["report", &id, "1", "--clear"]).succeeded();
    let shown = organiser.draw(&["show", &id]).succeeded().stdout;
    assert!(
        shown.contains("Cy won by walkover") && shown.contains("winner of 1 v Cy [3]"),
        "{shown}"
    );
}

#[test]
fn an_export_keeps_names_as_text_and_can_be_read_back() {
    let organiser = Organiser::new();
    let names = ["=1+1", "+Bo", "-Cy", "@Dee, \"D\""];
    let id = organiser.create_id("=1+1\n+Bo\n-Cy\n\"@Dee, \"\"D\"\"\"\n");
    organiser
        .draw(&["report", &id, "2", "2", "--score", "=cmd"])
        .succeeded();

    let matches = organiser.draw(&["export", &id]).succeeded().stdout;
    assert_eq!(
        matches.lines().nth(2),
        Some("2,Semi-final,2,'+Bo,3,'-Cy,done,'+Bo,played,'=cmd,")
    );

    let standings = organiser
        .draw(&["export", &id, "--standings", "--format", "excel"])
        .succeeded()
        .stdout;
    assert!(standings.starts_with('\u{feff}') && standings.contains(",'=1+1,"));
    let again = organiser.create_id(&standings);
    let json = organiser
        .draw(&["export", &again, "--format", "json"])
        .succeeded()
        .json_lines();
    let found: Vec<_> = json[0]["standings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| &one["name"])
        .collect();
    assert_eq!(found, names);
}

#[test]
fn printed_links_hold_the_public_address() {
    let organiser = Organiser {
        user: User::new(),
        server: Server::start(&["--public-url", "http://club.example:8765"]),
    };
    let printed = organiser.create(b"Ann\nBo\n", &[]).succeeded().stdout;
    assert!(printed.contains("http://club.example:8765/v/"), "{printed}");
    assert!(!printed.contains(&organiser.server.address), "{printed}");
}
