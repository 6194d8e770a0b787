//! The command line, with a file for each command. docs/commands.md is the reference.

mod bench;
mod booth;
mod check;
mod clip;
mod completions;
mod edit;
mod import;
mod levels;
mod monkey;
mod options;
mod output;
mod play;
mod prove;
mod render;
mod replay;
mod report;
mod shoot;
mod solve;
mod soundtrack;
mod trace;
mod tune;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::output::{is_broken_pipe, say};
use crate::ui::Go;

const AFTER_HELP: &str = "\
With no command, Sarsen opens its title screen.

LEVEL is a built-in id or a .toml file, and - reads standard input. Data goes to standard output and messages to \
standard error. Exit 0: fine. 1: a check failed. 2: unusable input. SARSEN_HOME moves all user data to one folder.";

#[derive(Parser)]
#[command(name = "sarsen", version, about, after_help = AFTER_HELP, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: play::Window,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Levels(levels::Levels),
    Check(check::Check),
    Solve(solve::Solve),
    Prove(prove::Prove),
    Monkey(monkey::Monkeys),
    Verify(verify::Verify),
    Trace(trace::Trace),
    Shoot(shoot::Shoot),
    Render(render::Render),
    Replay(replay::Replay),
    Report(report::Report),
    Edit(edit::Edit),
    Import(import::Import),
    Tune(tune::Tune),
    Bench(bench::Bench),
    Completions(completions::Completions),
}

/// How a command ended. Of several, the last here wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    #[default]
    Fine = 0,
    CheckFailed = 1,
    Unusable = 2,
}

pub fn main() -> ExitCode {
    let Arguments { command, window } = Arguments::parse();
    let result = match command {
        None => window.open(Go::Title),
        Some(Command::Play(command)) => command.run(),
        Some(Command::Replay(command)) => command.run(),
        Some(Command::Levels(command)) => command.run(),
        Some(Command::Check(command)) => command.run(),
        Some(Command::Solve(command)) => command.run(),
        Some(Command::Prove(command)) => command.run(),
        Some(Command::Monkey(command)) => command.run(),
        Some(Command::Verify(command)) => command.run(),
        Some(Command::Trace(command)) => command.run(),
        Some(Command::Render(command)) => command.run(),
        Some(Command::Report(command)) => command.run(),
        Some(Command::Edit(command)) => command.run(),
        Some(Command::Import(command)) => command.run(),
        Some(Command::Tune(command)) => command.run(),
        Some(Command::Bench(command)) => command.run(),
        Some(Command::Completions(command)) => command.run(),
        Some(Command::Shoot(command)) => command.run(),
    };
    let exit = result.unwrap_or_else(|error| {
        // The reader has all that it wants, as with `| head`.
        if is_broken_pipe(&error) {
            return Exit::Fine;
        }
        say(format_args!("error: {error:#}"));
        Exit::Unusable
    });
    ExitCode::from(exit as u8)
}
