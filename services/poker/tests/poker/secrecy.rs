//! Plays whole evenings, keeps all that each viewer is sent, and searches it for every card and seed.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Debug,
    fs::{self, File},
};

use futures::StreamExt;
use tonic::{Status, Streaming};
use umpire_proto::poker::v1::*;

use crate::room::{Room, SPECTATOR, game};

/// The viewers of one table, by token.
struct Evening {
    room: Room,
    viewers: BTreeMap<String, Viewer>,
}

struct Viewer {
    /// Open since the viewer arrived.
    live: Streaming<WatchTableResponse>,
    received: Vec<String>,
}

/// A hand's cards, told apart from the same cards in another hand.
type Cards = BTreeSet<(u32, String)>;

impl Evening {
    async fn admit(&mut self, token: &str) {
        let live = call!(self.room, token, watch_table, WatchTableRequest).unwrap();
        let received = Vec::new();
        self.viewers.insert(token.into(), Viewer { live, received });
    }

    /// Has every viewer ask for all that it can, at this point of play.
    async fn pry(&mut self) {
        let room = &self.room;
        let version = room.table(SPECTATOR).await.version;
        for (token, Viewer { live, received }) in &mut self.viewers {
            let mut keep = |reply: &dyn Debug| received.push(format!("{reply:?}"));
            keep(&call!(room, token, get_table, GetTableRequest));
            keep(&call!(room, token, list_hands, ListHandsRequest));
            keep(&call!(room, token, get_hand, GetHandRequest { number: 1 }));
            keep(&call!(room, token, get_hand, GetHandRequest { number: 9 }));
            keep(&call!(room, token, fold, FoldRequest { seat: Some(9) }));
            keep(&call!(
                room,
                token,
                close_table,
                CloseTableRequest {
                    expected_version: Some(1)
                }
            ));
            // Everyone uses the same ids, so each is a repeat of one's own command or of another's.
            keep(&call!(
                room,
                token,
                sit_out,
                SitOutRequest {
                    sitting_out: Some(false),
                    request_id: "1".into()
                }
            ));
            match call!(
                room,
                token,
                watch_table,
                WatchTableRequest {
                    after_version: Some(0)
                }
            ) {
                Ok(mut replay) => read_up_to(version, &mut replay, &mut keep).await,
                Err(refusal) => keep(&refusal),
            }
            read_up_to(version, live, &mut keep).await;
        }
    }

    /// The cards that a seat's token is shown of the hand in play.
    async fn own_cards(&self, token: &str) -> Cards {
        let table = self.room.table(token).await;
        let hand = table.hand.unwrap();
        let own = hand
            .players
            .into_iter()
            .find(|player| Some(player.seat) == table.your_seat);
        own.unwrap()
            .cards
            .into_iter()
            .map(|card| (hand.number, card))
            .collect()
    }
}

async fn read_up_to(
    version: u32,
    stream: &mut Streaming<WatchTableResponse>,
    keep: &mut impl FnMut(&dyn Debug),
) {
    loop {
        let update: Result<_, Status> = stream.next().await.unwrap();
        keep(&update);
        if update.unwrap().version == version {
            return;
        }
    }
}

/// Every card that is named anywhere in the texts, with the number of the hand last named before it.
fn cards_in(texts: &[String]) -> Cards {
    let deck = umpire_poker::Card::deck().map(|card| card.to_string());
    let mut found = Cards::new();
    for text in texts {
        let mut hand = 0;
        let mut words = text.split([' ', '"', ',']).filter(|word| !word.is_empty());
        while let Some(word) = words.next() {
            if word == "number:" {
                hand = words.next().unwrap().parse().unwrap();
            } else if word.len() == 2 && deck.iter().any(|card| card == word) {
                found.insert((hand, word.into()));
            }
        }
    }
    found
}

/// Hand 1 has a fold, a removal, a reissue and a showdown. Hand 2 is won uncontested.
async fn check_an_evening_of(variant: Variant) -> (Room, Vec<Hand>) {
    let room = Room::open(game(variant), 4).await;
    let (dealer, invite, seats) = (room.dealer.clone(), room.invite.clone(), room.seats.clone());
    let viewers = BTreeMap::new();
    let mut evening = Evening { room, viewers };
    let mut own = BTreeMap::<String, Cards>::new();
    for token in [SPECTATOR, &dealer, &invite]
        .into_iter()
        .chain(seats.iter().map(|s| &**s))
    {
        evening.admit(token).await;
    }

    evening.room.deal().await;
    for token in &seats {
        own.insert(token.clone(), evening.own_cards(token).await);
    }
    evening.pry().await;
    let room = &evening.room;
    call!(room, seats[0], fold, FoldRequest).unwrap();
    call!(room, dealer, remove_seat, RemoveSeatRequest { seat: 2 }).unwrap();
    let newcomer = room.join(&invite, "Player 2").await.unwrap().token;
    let reissued = call!(room, dealer, reissue_seat, ReissueSeatRequest { seat: 3 }).unwrap();
    evening.admit(&reissued.invite_token).await;
    let new_phone = evening
        .room
        .join(&reissued.invite_token, "")
        .await
        .unwrap()
        .token;
    evening.admit(&newcomer).await;
    evening.admit(&new_phone).await;
    // From here on the two revoked tokens are owed nothing, not even their own cards.
    evening.pry().await;
    for (token, viewer) in &mut evening.viewers {
        let seen = cards_in(&viewer.received);
        assert_eq!(seen, own.get(token).cloned().unwrap_or_default());
        viewer.received.clear();
    }
    own.retain(|token, _| *token == seats[0] || *token == seats[3]);

    let shown = evening.room.show_down().await;
    let face_up = shown.players[2..]
        .iter()
        .flat_map(|player| &player.cards)
        .chain(&shown.board);
    let public: Cards = face_up.map(|card| (1, card.clone())).collect();
    evening.room.deal().await;
    for token in [&seats[0], &newcomer, &new_phone, &seats[3]] {
        let cards = evening.own_cards(token).await;
        assert!(cards.len() >= 2);
        own.entry(token.clone()).or_default().extend(cards);
    }
    for seat in 1..=3 {
        evening.room.fold(seat).await;
    }
    evening.pry().await;

    evening.room.close().await;
    let hands = evening.room.hands(SPECTATOR).await;
    for (token, viewer) in &evening.viewers {
        assert_eq!(
            cards_in(&viewer.received),
            &public | &own.remove(token).unwrap_or_default()
        );
        let all = viewer.received.concat();
        assert!(hands.iter().all(|hand| !all.contains(&hand.seed)));
        assert!(evening.viewers.keys().all(|other| other.is_empty()
            || !all.contains(other)
            || (*token == dealer && *other == invite)));
    }
    (evening.room, hands)
}

#[tokio::test]
async fn no_viewer_and_no_log_is_sent_a_card_that_is_not_theirs() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let logger = tracing_subscriber::fmt().with_env_filter("umpire=trace");
    let logger = logger
        .with_writer(File::create(log.path()).unwrap())
        .with_ansi(false);
    // The test and its server share this thread.
    let _logging = tracing::subscriber::set_default(logger.finish());
    tracing::info!(target: "umpire", "the log is being kept");

    for variant in [
        Variant::Holdem,
        Variant::Omaha,
        Variant::FiveCardStud,
        Variant::Simple,
    ] {
        let (room, hands) = check_an_evening_of(variant).await;
        let logged = fs::read_to_string(log.path()).unwrap();
        assert!(logged.contains("the log is being kept"));
        let seeds = hands.iter().map(|hand| &hand.seed);
        let mut secrets = seeds.chain(&room.seats).chain([&room.dealer, &room.invite]);
        assert!(secrets.all(|secret| !logged.contains(secret)));
        assert_eq!(cards_in(&[logged]), Cards::new());
    }
}

#[tokio::test]
async fn a_seed_is_out_only_once_its_time_has_come() {
    for (reveal, after_the_hand) in [(SeedReveal::Unspecified, 0), (SeedReveal::AfterEachHand, 1)] {
        let request = CreateTableRequest {
            seed_reveal: reveal.into(),
            ..game(Variant::Holdem)
        };
        let room = Room::open(request, 2).await;
        let seeds_out = async || {
            let hands = room.hands(&room.dealer).await;
            hands
                .iter()
                .filter(|hand| hand.seed.len() + hand.deck.len() > 0)
                .count()
        };
        room.deal().await;
        assert_eq!(seeds_out().await, 0);
        room.fold(1).await;
        room.deal().await;
        assert_eq!(seeds_out().await, after_the_hand);
        room.fold(1).await;
        room.close().await;
        assert_eq!(seeds_out().await, 2);
        let hands = room.hands(SPECTATOR).await;
        assert_ne!(hands[0].seed, hands[1].seed);
    }
}
