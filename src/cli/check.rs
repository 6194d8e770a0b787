//! `sarsen check`

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Exit;
use super::output::{plain, print_json, print_lines, say};
use crate::level::Solid;
use crate::math::Bounds;
use crate::present::Options;
use crate::run::{Course, Run};
use crate::scene::moved_bounds;
use crate::store;
use crate::ui::Stage;

/// Find the problems in levels and glTF models, each with its line and a remedy
///
/// Exits with 1 if there is any problem.
#[derive(clap::Args)]
pub struct Check {
    /// A built-in id, a level's .toml file, or a .gltf or .glb model
    #[arg(required = true, value_name = "LEVEL-or-MODEL")]
    files: Vec<PathBuf>,
    /// Print a list with `triangles`, `bounds` and `problems` for each
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Finding {
    file: String,
    triangles: usize,
    bounds: Option<[[f32; 3]; 2]>,
    problems: Vec<Problem>,
    #[serde(skip)]
    exit: Exit,
}

#[derive(Serialize)]
struct Problem {
    line: Option<usize>,
    path: String,
    message: String,
}

impl Check {
    pub fn run(self) -> anyhow::Result<Exit> {
        let findings: Vec<_> = self.files.iter().map(|file| Finding::of(file)).collect();
        if self.json {
            print_json(&findings)?;
        } else {
            print_lines(findings.iter().filter(|finding| finding.exit != Exit::Unusable).flat_map(Finding::lines))?;
        }
        Ok(findings.iter().map(|finding| finding.exit).max().unwrap_or_default())
    }
}

impl Finding {
    fn of(path: &Path) -> Self {
        let blank = Self { file: path.display().to_string(), ..Self::default() };
        let whole_file = |message: String| vec![Problem { line: None, path: String::new(), message }];
        let (problems, exit) = match measure(path) {
            Ok((triangles, Bounds { min, max })) => {
                return Self { triangles, bounds: Some([min.into(), max.into()]), ..blank };
            }
            Err(store::Error::Level(problems)) => {
                let list = problems.list.into_iter().map(|own| Problem {
                    line: Some(own.line),
                    path: own.path,
                    message: own.message,
                });
                (list.collect(), Exit::CheckFailed)
            }
            Err(store::Error::Model { cause, .. }) => (whole_file(cause.to_string()), Exit::CheckFailed),
            Err(error) => {
                say(format_args!("error: {error}"));
                (whole_file(error.to_string()), Exit::Unusable)
            }
        };
        Self { problems, exit, ..blank }
    }

    fn lines(&self) -> Vec<String> {
        let line = |problem: &Problem| match problem.line {
            Some(line) => plain(format_args!("{}:{line}: {}", self.file, problem.message)),
            None => plain(format_args!("{}: {}", self.file, problem.message)),
        };
        match self.problems.is_empty() {
            true => vec![plain(format_args!("{}: no problems, {} triangles", self.file, self.triangles))],
            false => self.problems.iter().map(line).collect(),
        }
    }
}

/// The triangles that are drawn, and the box round them. A level's are those of its first scene, in view or not, and its
/// box leaves out the sea, sky and scenery that the game adds.
fn measure(path: &Path) -> Result<(usize, Bounds), store::Error> {
    if store::has_extension(path, &["gltf", "glb"]) {
        let model = store::load_model(path)?;
        return Ok((model.drawn_triangles(), model.bounds()));
    }
    let course = Course::new(store::load_level(path)?);
    let (level, ground) = (&course.level, &course.ground);
    let solids = level
        .stones
        .iter()
        .map(|stone| level.stone_solid(stone))
        .chain(level.props.iter().map(|prop| level.prop_solid(prop)));
    let placed =
        |solid: Solid| moved_bounds(&Bounds::around([-solid.size / 2.0, solid.size / 2.0]), &solid.start.matrix());
    let bounds = solids.map(placed).fold(ground.bounds(), |all, own| all.union(&own));

    let (run, mut stage) = (Run::unattended(&course), Stage::new(&course));
    stage.push(run.frame(), run.view());
    let scene = stage.scene(1.0, &run.view().pose, Options::default());
    let items = scene.still.iter().flat_map(|cluster| &cluster.items).chain(&scene.moving);
    Ok((items.map(|item| item.mesh.triangles().count()).sum(), bounds))
}
