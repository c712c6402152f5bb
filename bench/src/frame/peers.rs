//! Installing peers from Debian and PyPI, and running them as commands.

use std::{env, path::PathBuf, process::Stdio};

use anyhow::{Context, Result, ensure};
use tokio::process::Command;

/// Installs those of the Debian packages that are missing, which takes root.
pub(crate) async fn debian(packages: &[&str]) -> Result<()> {
    output(Command::new(script("apt-install")).args(packages)).await?;
    Ok(())
}

/// Installs PyPI requirements in an environment beside this binary, and returns its Python.
pub(crate) async fn pypi(requirements: &[&str]) -> Result<PathBuf> {
    let environment = env::current_exe()?.with_file_name("bench-python");
    let python = environment.join("bin/python");
    if !python.exists() {
        output(
            Command::new("python3")
                .args(["-m", "venv"])
                .arg(environment),
        )
        .await?;
    }
    output(
        Command::new(&python)
            .args(["-m", "pip", "install"])
            .args(requirements),
    )
    .await?;
    Ok(python)
}

/// Runs a command to its end and returns what it printed, or an error with what it complained of.
pub(crate) async fn output(command: &mut Command) -> Result<String> {
    let program = command.as_std().get_program().display().to_string();
    let output = command
        .stdin(Stdio::null())
        .kill_on_drop(true)
        .output()
        .await;
    let output = output.with_context(|| format!("cannot run {program}"))?;
    ensure!(
        output.status.success(),
        "{program} ended with {}: {}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The path of a script that the benchmarks share with CI.
pub(crate) fn script(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "..", ".ci", name]
        .iter()
        .collect()
}
