//! Names a court for each job, once all the times are settled.

use super::{Booking, Minutes, Plan, Problem, Unplaced, calendar::Time, model::Model, pass::Pass};

/// Goes through the jobs by their starts. A pool never has more jobs at once than it has courts,
/// so one of them is always free.
pub(super) fn assign(problem: &Problem, model: &Model, pass: &Pass) -> Plan {
    let mut courts: Vec<_> = problem.jobs.iter().map(|job| job.fixed_court()).collect();
    let mut pooled: Vec<_> = (pass.slots.iter().enumerate())
        .filter_map(|(job, slot)| slot.ok().and_then(|slot| Some((job, slot, slot.pool?))))
        .collect();
    pooled.sort_by_key(|&(_, slot, _)| slot.start);

    let mut free_from = vec![Time::MIN; problem.courts.len()];
    for together in pooled.chunk_by(|(_, one, _), (_, next, _)| one.start == next.start) {
        // Those whose planned courts are free take them before the others choose.
        for any_court in [false, true] {
            for &(job, slot, pool) in together {
                let planned = problem.jobs[job].planned.map(|at| at.court);
                let suits = |&court: &usize| {
                    free_from[court] <= slot.start && (any_court || Some(court) == planned)
                };
                if courts[job].is_none()
                    && let Some(court) = model.pools[pool].courts.iter().copied().find(suits)
                {
                    (courts[job], free_from[court]) = (Some(court), slot.end);
                }
            }
        }
    }

    let minutes = |time| Minutes::try_from(time).unwrap_or(Minutes::MAX);
    let bookings = pass.slots.iter().zip(courts).map(|(&slot, court)| {
        Ok(Booking {
            start: minutes(slot?.start),
            court: court.ok_or(Unplaced::NoRoom)?,
        })
    });
    Plan {
        bookings: bookings.collect(),
        end: minutes(pass.end()),
    }
}
