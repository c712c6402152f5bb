//! The `grpc-timeout` header, and what happens when it runs out.

use std::time::Duration;

use http::HeaderValue;
use tokio::time::{Instant, sleep_until, timeout_at};
use tonic::{Code, Status};

use crate::{Reply, messages};

/// The header allows eight digits.
const MAX_COUNT: u128 = 99_999_999;

pub(crate) fn parse(timeout: &HeaderValue) -> Option<Duration> {
    let text = timeout.to_str().ok()?;
    let (digits, unit) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let unit = match unit {
        "H" => Duration::from_secs(3600),
        "M" => Duration::from_secs(60),
        "S" => Duration::from_secs(1),
        "m" => Duration::from_millis(1),
        "u" => Duration::from_micros(1),
        "n" => Duration::from_nanos(1),
        _ => return None,
    };
    unit.checked_mul(digits.parse().ok()?)
}

/// Rounds up, so that the next hop never gives up before this one.
pub(crate) fn format(left: Duration) -> HeaderValue {
    let (count, unit) = [(1_000, 'u'), (1_000_000, 'm'), (1_000_000_000, 'S')]
        .into_iter()
        .map(|(nanos, unit)| (left.as_nanos().div_ceil(nanos), unit))
        .find(|&(count, _)| count <= MAX_COUNT)
        .unwrap_or((MAX_COUNT, 'S'));
    HeaderValue::try_from(format!("{count}{unit}")).expect("digits and a letter")
}

/// Ends the work, or the stream that it gives, with `DEADLINE_EXCEEDED` when time is up.
pub(crate) async fn enforce(
    deadline: Option<Instant>,
    work: impl Future<Output = Result<Reply, Status>>,
) -> Result<Reply, Status> {
    let Some(deadline) = deadline else {
        return work.await;
    };
    match timeout_at(deadline, work).await {
        Err(_) => Err(exceeded()),
        // This is how tonic's own server reports a deadline.
        Ok(Err(status)) if status.code() == Code::Cancelled && Instant::now() >= deadline => {
            Err(exceeded())
        }
        Ok(outcome) => Ok(outcome?.map_stream(|stream| {
            messages::until(stream, async move {
                sleep_until(deadline).await;
                exceeded()
            })
        })),
    }
}

fn exceeded() -> Status {
    Status::deadline_exceeded("the call's deadline passed before it finished")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn timeouts_parse_in_every_unit() {
        let millis = |text| parse(&HeaderValue::from_static(text)).map(|it| it.as_millis());
        assert_eq!(millis("2H"), Some(7_200_000));
        assert_eq!(millis("2M"), Some(120_000));
        assert_eq!(millis("2S"), Some(2_000));
        assert_eq!(millis("2m"), Some(2));
        assert_eq!(millis("2000u"), Some(2));
        assert_eq!(millis("2000000n"), Some(2));
        for bad in ["", "S", "2", "-2S", "2 S", "99999999999S"] {
            assert_eq!(millis(bad), None, "{bad}");
        }
    }

    #[test]
    fn what_is_left_is_rounded_up_to_eight_digits() {
        assert_eq!(format(Duration::from_nanos(1_001)), "2u");
        assert_eq!(format(Duration::from_secs(100)), "100000m");
        assert_eq!(format(Duration::from_secs(1 << 40)), "99999999S");
    }
}
