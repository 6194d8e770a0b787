//! Opening and editing a very large level.

use super::Figure;

pub fn measure() -> anyhow::Result<Vec<Figure>> {
    Ok(Vec::new())
}
