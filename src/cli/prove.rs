//! `sarsen prove`

use std::path::PathBuf;

use super::Exit;
use super::output::{plain, print_lines};
use crate::level::Level;
use crate::replay::Clock;
use crate::run::{Course, Lull, Proof};
use crate::sim::DT;
use crate::store;

/// Have programs play a level in many ways, and say whether it is winnable, fair and well filmed
///
/// Exits with 1 if any level has a fault. Each fault names the `sarsen solve` options that repeat its run.
#[derive(clap::Args)]
pub struct Prove {
    /// Built-in ids or .toml files
    #[arg(required = true)]
    levels: Vec<PathBuf>,
}

impl Prove {
    pub fn run(self) -> anyhow::Result<Exit> {
        let mut exit = Exit::Fine;
        for path in &self.levels {
            let course = Course::new(store::load_level(path)?);
            let proof = Proof::of(&course);
            let faults = proof.faults();
            exit = exit.max(if faults.is_empty() { Exit::Fine } else { Exit::CheckFailed });
            let verdict = format!("{}: {}", path.display(), if faults.is_empty() { "proved" } else { "not proved" });
            let lines =
                findings(&course.level, &proof).into_iter().chain(faults.iter().map(|it| format!("fault: {it}")));
            print_lines([verdict].into_iter().chain(lines.map(|line| format!("  {line}"))).map(plain))?;
        }
        Ok(exit)
    }
}

fn findings(level: &Level, proof: &Proof) -> [String; 4] {
    let (wins, tries) = (proof.clumsy_wins().count(), proof.clumsy.len());
    let usual = proof.usual_ticks().map(|ticks| format!(", typically in {}", Clock(ticks))).unwrap_or_default();
    let backs: u32 = proof.clumsy.iter().map(|attempt| attempt.times_back).sum();
    let name = |&stone: &usize| level.stones[stone].name.clone().unwrap_or_else(|| format!("stone {}", stone + 1));
    let straight = match &proof.straight {
        Some(order) => format!("wins, in the order {}", order.iter().map(name).collect::<Vec<_>>().join(", ")),
        None => "loses".to_owned(),
    };
    let lull = |lull: Lull| format!("{:.1} s from tick {}", lull.ticks as f32 * DT, lull.start);
    [
        format!(
            "autopilot: {}{}",
            proof.exact[0].outcome,
            if proof.finds_secret { ", and found a secret" } else { "" }
        ),
        format!("clumsy: won {wins} of {tries}{usual}, and went back {backs} times in all"),
        format!("pushing straight: {straight}"),
        format!("longest held direction: {}; longest wait: {}", lull(proof.longest_hold), lull(proof.longest_wait)),
    ]
}
