//! `sarsen import`

use super::Exit;

#[derive(clap::Args)]
pub struct Import {}

impl Import {
    pub fn run(self) -> anyhow::Result<Exit> {
        anyhow::bail!("not built yet")
    }
}
