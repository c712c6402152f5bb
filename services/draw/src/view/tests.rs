use super::*;
use crate::rules::tests::tournaments::{Step, play};

#[test]
fn the_changes_add_up_to_the_whole_draw_which_stays_within_its_bound() {
    for seed in 400..440 {
        let mut watched = api::Draw::default();
        play(seed, |Step { touched, after, .. }| {
            let version = Version::new("draw", 1, after);
            let whole = View::whole(&version).shown_to(Viewer::Organiser).unwrap();
            let changes = View::changes(&version, touched);
            watched.advance(changes.shown_to(Viewer::Organiser).unwrap());
            assert_eq!(watched, whole);
            assert!(whole.encoded_len() <= after.most_bytes());
        });
    }
}
