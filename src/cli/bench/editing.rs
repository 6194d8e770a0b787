//! Opening and editing a very large level: a million cells of ground and 5,000 props.

use std::fmt::Write;
use std::time::Duration;

use super::{Figure, figure, median, timed};
use crate::edit::{Document, Fragment, Kind, Motion, Refusal, terrain};
use crate::level::Material;
use crate::math::Vec3;
use crate::store;
use crate::ui::editor::Work;

/// Cells along the level's side, and along each of its terraces.
const SIDE: i32 = 1000;
const TERRACE: i32 = 20;
const PROPS: usize = 5000;
const ROUNDS: usize = 60;
/// Edits fall within this many metres of the middle, where they are in view.
const NEAR: i32 = 40;

/// One prop in twenty spins.
pub fn terraced_level(side: i32, props: usize, rng: &mut fastrand::Rng) -> anyhow::Result<String> {
    let mut text = "version = 1\nname = \"Vast\"\n\n[crew]\nat = [0, 2, 8]\n".to_owned();
    text += "\n[[stone]]\nat = [0, 2, 4]\ntarget = { at = [0, 2, -8] }\n";
    let starts = || (-side / 2..side / 2).step_by(TERRACE as usize);
    for (x, z) in starts().flat_map(|x| starts().map(move |z| (x, z))) {
        let (top, material) = (rng.i32(0..3), ["grass", "sand", "rock"][rng.usize(..3)]);
        let (far_x, far_z) = (x + TERRACE, z + TERRACE);
        write!(
            text,
            "\n[[ground]]\nfrom = [{x}, -3, {z}]\nto = [{far_x}, {top}, {far_z}]\nmaterial = \"{material}\"\n"
        )?;
    }
    for index in 0..props {
        let what = ["model = \"oak\"", "model = \"rock\"", "size = [2, 1, 3]", "model = \"fence\""][index % 4];
        let behaviour = if index % 20 == 0 { "spins = {}\n" } else { "" };
        let [x, z] = [0; 2].map(|_| rng.i32(-side / 2..side / 2));
        write!(text, "\n[[prop]]\n{what}\nat = [{x}, 2, {z}]\n{behaviour}")?;
    }
    Ok(text)
}

/// Up to a scene in which nothing in reach of the view is out of date.
pub fn ready_to_draw(work: &mut Work) {
    work.catch_up();
    work.build_for(Duration::MAX);
    std::hint::black_box(work.scene(0.0, None));
}

pub fn measure() -> anyhow::Result<Vec<Figure>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let text = terraced_level(SIDE, PROPS, &mut rng)?;
    let (work, opening) = timed(|| {
        let mut work = Work::new(Document::parse("vast", &text)?);
        ready_to_draw(&mut work);
        anyhow::Ok(work)
    });
    let (mut work, mut edits, mut undos) = (work?, Vec::new(), Vec::new());
    let tree = Fragment::parse("prop = [{ model = 'oak', at = [0, 0, 0] }]")?;
    for round in 0..ROUNDS {
        let cell = [0; 2].map(|_| rng.i32(-NEAR..NEAR));
        let (at, any_prop) = (terrain::middle(cell, 2.0), Kind::Prop.at(rng.usize(..PROPS)).into());
        let material = if round % 2 == 0 { Material::Path } else { Material::Air };
        let edit = |document: &mut Document| -> Result<(), Refusal> {
            match round % 5 {
                0 | 1 => document.build(&terrain::block(cell, cell.map(|at| at + 5), [-1.0, 2.0], material)).map(drop),
                2 => document.paste(&tree, at, 0.0, None).map(drop),
                3 => document
                    .transform(&[Kind::Prop.at(document.level().props.len() - 1).into()], &Motion::shift(Vec3::x())),
                _ => document.delete(&[any_prop]),
            }
        };
        let (made, seconds) = timed(|| (work.step(edit), ready_to_draw(&mut work)).0);
        anyhow::ensure!(made.is_some(), "an edit was refused");
        edits.push(seconds * 1e3);
    }
    undos.extend((0..ROUNDS).map(|_| timed(|| (work.document.undo(), ready_to_draw(&mut work))).1 * 1e3));
    let slowest = edits.iter().chain(&undos).copied().fold(0.0, f64::max);
    let mut figures = vec![
        figure("editor_open_ms", opening * 1e3, "from the text of a million cells and 5,000 props to a whole scene"),
        figure("editor_edit_ms", median(edits), "an edit of it, until it is ready to draw: the median"),
        figure("editor_undo_ms", median(undos), "an undo, likewise"),
        figure("editor_slowest_ms", slowest, "the slowest of those 120"),
    ];
    figures.extend(
        store::peak_memory_bytes().map(|bytes| figure("editor_memory_mb", bytes as f64 / 1e6, "the process's peak")),
    );
    Ok(figures)
}
