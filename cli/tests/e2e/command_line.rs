//! What every command has in common: help, completions and exit statuses.

use crate::harness::{Output, Process, User};

fn umpire(args: &[&str]) -> Output {
    Process::spawn(&mut User::new().command(args)).finish()
}

#[test]
fn every_command_has_help_with_examples() {
    let help = umpire(&["--help"]).succeeded().stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = listed
        .take_while(|line| !line.is_empty())
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .filter(|command| *command != "help")
        .collect();
    assert!(commands.contains(&"completions"), "{help}");
    for command in commands {
        let help = umpire(&[command, "--help"]).succeeded().stdout;
        assert!(help.contains("Examples:"), "{command} has no examples");
    }
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        let script = umpire(&["completions", shell]).succeeded().stdout;
        assert!(script.contains("completions"), "{shell}: {script}");
    }
}

#[test]
fn an_unknown_command_is_a_usage_error() {
    let output = umpire(&["cricket"]);
    assert_eq!((output.code, output.stdout.as_str()), (Some(2), ""));
    assert!(output.stderr.contains("cricket"));
}
