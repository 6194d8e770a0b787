//! What is wrong with a level, and where.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Problem {
    /// Counted from 1.
    pub line: usize,
    /// The object and key, such as `stone.0.target`. It is empty where the text could not be read that far.
    pub path: String,
    /// The cause, then the remedy.
    pub message: String,
}

/// Every problem of one file. It prints as a `file:line: message` line for each.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct Problems {
    pub file: String,
    pub list: Vec<Problem>,
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines = self.list.iter().map(|problem| format!("{}:{}: {}", self.file, problem.line, problem.message));
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}
