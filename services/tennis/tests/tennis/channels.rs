use super::*;

struct Owner {
    client: Client,
    id: String,
    token: String,
}

impl Owner {
    async fn of_new(client: &Client) -> Self {
        let mut client = client.clone();
        let created = client
            .create_channel(CreateChannelRequest::default())
            .await
            .unwrap()
            .into_inner();
        Self {
            client,
            id: created.channel.unwrap().channel_id,
            token: created.token,
        }
    }

    async fn show(
        &self,
        match_id: &str,
        token: &str,
    ) -> Result<Response<SetChannelMatchResponse>, Status> {
        let request = SetChannelMatchRequest {
            channel_id: self.id.clone(),
            match_id: match_id.to_owned(),
            ..Default::default()
        };
        self.client
            .clone()
            .set_channel_match(authorized(request, token))
            .await
    }

    async fn watch(&self) -> Streaming<WatchChannelResponse> {
        let request = WatchChannelRequest {
            channel_id: self.id.clone(),
        };
        self.client
            .clone()
            .watch_channel(request)
            .await
            .unwrap()
            .into_inner()
    }
}

async fn next_call(watch: &mut Streaming<WatchChannelResponse>) -> Option<String> {
    Some(watch.message().await.unwrap().unwrap().scoreboard?.call)
}

#[tokio::test]
async fn a_channel_follows_its_owners_matches_across_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let (server, client) = start_on(Storage::sqlite(folder.path())).await;
    let owner = Owner::of_new(&client).await;
    let mut watch = owner.watch().await;
    assert_eq!(next_call(&mut watch).await, None);

    let first = Scorer::of_new(&client, singles("", "11")).await;
    owner.show(&first.id, &owner.token).await.unwrap();
    assert_eq!(next_call(&mut watch).await.unwrap(), "Thirty-Love");
    first.point(1).await.unwrap();
    assert_eq!(next_call(&mut watch).await.unwrap(), "Forty-Love");

    let second = Scorer::of_new(&client, singles("", "")).await;
    owner.show(&second.id, &owner.token).await.unwrap();
    assert_eq!(next_call(&mut watch).await.unwrap(), "Love-All");
    first.point(1).await.unwrap();
    second.point(2).await.unwrap();
    assert_eq!(next_call(&mut watch).await.unwrap(), "Love-Fifteen");
    server.stop().await;
    assert_refused(watch.message().await, Code::Unavailable, "");

    let (_server, client) = start_on(Storage::sqlite(folder.path())).await;
    let mut watch = Owner {
        client: client.clone(),
        ..owner
    }
    .watch()
    .await;
    assert_eq!(next_call(&mut watch).await.unwrap(), "Love-Fifteen");
    Scorer { client, ..second }.delete().await.unwrap();
    assert_eq!(next_call(&mut watch).await, None);
}

#[tokio::test]
async fn only_its_owner_changes_or_deletes_a_channel() {
    let (_server, mut client) = start().await;
    let owner = Owner::of_new(&client).await;
    let scorer = Scorer::of_new(&client, singles("", "")).await;
    assert_refused(
        owner.show(&scorer.id, &scorer.token).await,
        Code::PermissionDenied,
        "",
    );
    assert_refused(
        owner.show("nothing", &owner.token).await,
        Code::NotFound,
        "there is no match",
    );
    let channel = client
        .get_channel(GetChannelRequest {
            channel_id: owner.id.clone(),
        })
        .await
        .unwrap();
    assert_eq!(channel.into_inner().channel.unwrap().version, 1);

    let mut watch = owner.watch().await;
    assert_eq!(next_call(&mut watch).await, None);
    let delete = |token| {
        authorized(
            DeleteChannelRequest {
                channel_id: owner.id.clone(),
            },
            token,
        )
    };
    assert_refused(
        client.delete_channel(delete(&scorer.token)).await,
        Code::PermissionDenied,
        "",
    );
    client.delete_channel(delete(&owner.token)).await.unwrap();
    assert_refused(watch.message().await, Code::NotFound, "there is no channel");
}
