//! `sarsen completions`

use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Arguments, Exit};
use crate::store;

/// Print a script with which a shell completes Sarsen's commands and options
#[derive(clap::Args)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> anyhow::Result<Exit> {
        // Into memory, since it would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "sarsen", &mut script);
        store::save(Path::new(store::STANDARD), &script)?;
        Ok(Exit::Fine)
    }
}
