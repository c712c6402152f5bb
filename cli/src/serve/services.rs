//! The list of services, and starting or finding each.

use futures::future::LocalBoxFuture;
use tokio_util::sync::CancellationToken;
use umpire_coordinator::Upstreams;
use umpire_kit::{
    Context, Service, StartError, Storage,
    net::{Address, Upstream},
    operator::Rules,
};

type Start = fn(&Context) -> LocalBoxFuture<'_, Result<Service, StartError>>;

/// Each game, under the name in its package `umpire.NAME.v1`.
const GAMES: &[(&str, Start)] = &[
    ("tennis", |it| Box::pin(umpire_tennis::service(it))),
    ("tournament", |it| Box::pin(umpire_tournament::service(it))),
    ("draw", |it| Box::pin(umpire_draw::service(it))),
    ("poker", |it| Box::pin(umpire_poker::service(it))),
    ("minesweeper", |it| {
        Box::pin(umpire_minesweeper::service(it))
    }),
];

pub(super) const COORDINATOR: &str = "coordinator";

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|&(name, _)| name).chain([COORDINATOR])
}

/// The rules of every kind of game that a store can hold.
pub(crate) async fn rules() -> Result<Vec<Rules>, StartError> {
    let context = Context::new(Storage::memory(), CancellationToken::new());
    let mut rules = Vec::new();
    for (_, start) in GAMES {
        rules.extend(start(&context).await?.rules());
    }
    Ok(rules)
}

pub(super) struct Services<'a> {
    context: Context,
    internal_key: String,
    addresses: &'a [(&'static str, Address)],
}

impl<'a> Services<'a> {
    pub(super) fn new(
        context: Context,
        internal_key: String,
        addresses: &'a [(&'static str, Address)],
    ) -> Self {
        Self {
            context,
            internal_key,
            addresses,
        }
    }

    /// Every service, wherever `--upstream` says that it is.
    pub(super) fn remote(&self) -> Vec<Upstream> {
        names().map(|name| self.find(name)).collect()
    }

    /// Every service, started in this process unless `--upstream` says that it is elsewhere.
    pub(super) async fn start_all(&self) -> Result<Vec<Upstream>, StartError> {
        let mut upstreams = Vec::new();
        for name in names() {
            let mut upstream = self.find(name);
            if !upstream.is_configured() {
                upstream = Upstream::started(name, self.start(name, &upstreams).await?);
            }
            upstreams.push(upstream);
        }
        Ok(upstreams)
    }

    /// One service, and the upstreams that it depends on.
    pub(super) async fn start_alone(
        &self,
        name: &str,
    ) -> Result<(Service, Vec<Upstream>), StartError> {
        let needs = match name {
            COORDINATOR => ["tournament", "tennis", "draw"]
                .map(|it| self.find(it))
                .into(),
            _ => Vec::new(),
        };
        Ok((self.start(name, &needs).await?, needs))
    }

    async fn start(&self, name: &str, others: &[Upstream]) -> Result<Service, StartError> {
        if let Some((_, start)) = GAMES.iter().find(|(game, _)| *game == name) {
            return start(&self.context).await;
        }
        let named = |name| {
            let found = others.iter().find(|it| it.name() == name).cloned();
            found.unwrap_or_else(|| Upstream::absent(name))
        };
        let upstreams = Upstreams {
            tournament: named("tournament"),
            tennis: named("tennis").with_internal_key(&self.internal_key),
            draw: named("draw").with_internal_key(&self.internal_key),
        };
        Ok(umpire_coordinator::service(&self.context, upstreams))
    }

    fn find(&self, name: &str) -> Upstream {
        let given = self.addresses.iter().filter(|(of, _)| *of == name);
        Upstream::remote(name, given.map(|(_, address)| address.clone()).collect())
    }
}
