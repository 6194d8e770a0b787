//! `sarsen tune`

use super::Exit;

#[derive(clap::Args)]
pub struct Tune {}

impl Tune {
    pub fn run(self) -> anyhow::Result<Exit> {
        anyhow::bail!("not built yet")
    }
}
