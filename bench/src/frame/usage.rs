//! CPU time and memory, as Linux accounts for them in `/proc`.

use std::{fs, time::Duration};

use anyhow::{Context, Result};

/// `USER_HZ`, the unit of `/proc/PID/stat`, is 100 on every architecture that Rust supports.
const TICK: Duration = Duration::from_millis(10);

/// The CPU time so far of a process and all its descendants, ended ones included.
///
/// With this process's own id, it takes in the peers that were run as commands.
pub(crate) fn cpu(pid: u32) -> Result<Duration> {
    let everyone: Vec<Account> = fs::read_dir("/proc")?
        .filter_map(|entry| Account::read(entry.ok()?.file_name().to_str()?.parse().ok()?).ok())
        .collect();
    Ok(TICK * Account::read(pid)?.ticks_with_descendants(&everyone))
}

/// The CPU time so far of a process alone.
pub(crate) fn own_cpu(pid: u32) -> Result<Duration> {
    Ok(TICK * Account::read(pid)?.own_ticks)
}

/// The bytes of memory that a process has resident now.
pub(crate) fn memory(pid: u32) -> Result<f64> {
    status_bytes(pid, "VmRSS:")
}

/// The most bytes of memory that a process has ever had resident.
pub(crate) fn peak_memory(pid: u32) -> Result<f64> {
    status_bytes(pid, "VmHWM:")
}

fn status_bytes(pid: u32, label: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status"))?;
    let line = status.lines().find_map(|line| line.strip_prefix(label));
    let kibibytes = line.with_context(|| format!("process {pid} has no {label}"))?;
    Ok(kibibytes.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0)
}

struct Account {
    pid: u32,
    parent: u32,
    own_ticks: u32,
    ended_children_ticks: u32,
}

impl Account {
    fn read(pid: u32) -> Result<Self> {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
        // The name, in brackets, may hold spaces. proc(5) numbers the field after it 3.
        let (_, fields) = stat.rsplit_once(')').context("a process has a name")?;
        let field = |number: usize| {
            let text = fields.split_whitespace().nth(number - 3);
            text.unwrap_or_default().parse::<u32>()
        };
        Ok(Self {
            pid,
            parent: field(4)?,
            own_ticks: field(14)? + field(15)?,
            ended_children_ticks: field(16)? + field(17)?,
        })
    }

    fn ticks_with_descendants(&self, everyone: &[Self]) -> u32 {
        let children = everyone.iter().filter(|other| other.parent == self.pid);
        let living = children.map(|child| child.ticks_with_descendants(everyone));
        self.own_ticks + self.ended_children_ticks + living.sum::<u32>()
    }
}
