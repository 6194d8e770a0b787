//! One run: a world, its camera and its recorder. Play, the viewer and the command line differ only in where the
//! input comes from.
//!
//! [`Run`] makes a recording. [`verify`] and [`Playback`] simulate one again. [`Survey`] measures one.

mod director;
mod expectations;
mod filming;
mod live;
mod playback;
mod proof;
mod refilm;
mod resim;
mod survey;
mod verify;

use std::sync::Arc;

pub use self::director::Director;
pub use self::filming::{AUDIENCE, Filming, PERSON_SPHERE, Subjects};
pub use self::live::{AFTERMATH_TICKS, Run};
pub use self::playback::Playback;
pub use self::proof::{ASPECTS, Attempt, Lull, Proof};
pub use self::refilm::Refilm;
pub use self::resim::{Departure, Resim};
pub use self::survey::{Figures, Incident, IncidentKind, Sample, Series, Survey};
pub use self::verify::{Around, Verdict, try_on, verify, verify_rewinding};
use crate::camera::{Design, Rig, Settings};
use crate::ground::Ground;
use crate::level::Level;
use crate::sim::{DT, Setup, World};

/// A level with its ground built: all that runs of it share.
#[derive(Clone)]
pub struct Course {
    pub level: Arc<Level>,
    pub ground: Arc<Ground>,
}

impl Course {
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        let level = level.into();
        Self { ground: Arc::new(Ground::new(&level)), level }
    }

    /// The same course under other camera handles.
    pub fn with_camera(&self, camera: Design) -> Self {
        Self { level: Arc::new(Level { camera, ..Level::clone(&self.level) }), ground: self.ground.clone() }
    }

    pub fn rig(&self, settings: Settings) -> Rig<'_> {
        Rig { design: &self.level.camera, settings, obstacles: &*self.ground, dt: DT }
    }

    fn world(&self, setup: &Setup) -> World {
        World::new(self.level.clone(), self.ground.clone(), setup)
    }
}
