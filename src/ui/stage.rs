//! The last two ticks of whatever is being shown, and the scene at any instant between them.

use std::path::Path;
use std::sync::Arc;

use super::Error;
use crate::camera::Pose;
use crate::ground::Ground;
use crate::level::Level;
use crate::math::{self, Vec3};
use crate::present::sound::{Ear, Heard};
use crate::present::{MEMORY_TICKS, Options, Presenter};
use crate::replay::{Reader, Recording, Seen, View};
use crate::run::Course;
use crate::scene::Scene;
use crate::sim::Frame;
use crate::store;

pub struct Stage {
    presenter: Presenter,
    /// The earlier first. They are the same just after a start.
    shown: Option<[Seen; 2]>,
    ground: Arc<Ground>,
    ear: Ear,
}

impl Stage {
    pub fn new(course: &Course) -> Self {
        Self {
            presenter: Presenter::new(course.level.clone(), course.ground.clone()),
            shown: None,
            ground: course.ground.clone(),
            ear: Ear::default(),
        }
    }

    /// Forgets what has been shown. Follow it with a [`push`](Self::push).
    pub fn clear(&mut self) {
        self.presenter.reset();
        self.shown = None;
    }

    /// Moves on a tick.
    pub fn push(&mut self, frame: &Frame, view: &View) {
        self.presenter.observe(frame);
        let seen = Seen { frame: frame.clone(), view: *view };
        self.shown = Some([self.shown.take().map_or_else(|| seen.clone(), |[_, last]| last), seen]);
    }

    /// What the latest tick sounds like. Call it once after a push.
    pub fn hear(&mut self) -> Heard {
        let [before, after] = Self::pair(&self.shown);
        self.ear.hear(&self.ground, &before.frame, &after.frame, &after.view.pose)
    }

    /// Plays on to a tick that is just ahead, and returns the sound of each on the way. A longer way is left to a seek.
    pub fn play_to(&mut self, reader: &mut Reader, tick: u32) -> Vec<Heard> {
        const AUDIBLE_TICKS: u32 = 15;
        let last = self.shown.as_ref().map_or(tick, |[_, last]| last.frame.tick);
        let ticks = (last + 1..=reader.recording().nearest(tick)).filter(|_| tick - last <= AUDIBLE_TICKS);
        let heard = ticks.map(|tick| {
            self.wind_to(reader, tick);
            self.hear()
        });
        heard.collect()
    }

    /// Moves to any tick of a recording, with dust and gestures as if it had been played up to there.
    pub fn wind_to(&mut self, reader: &mut Reader, tick: u32) {
        let tick = reader.recording().nearest(tick);
        let earliest = reader.recording().nearest(tick.saturating_sub(MEMORY_TICKS));
        let last = self.shown.as_ref().map(|[_, last]| last.frame.tick).filter(|last| (earliest..=tick).contains(last));
        if last.is_none() {
            self.clear();
        }
        for next in last.map_or(earliest, |last| last + 1)..=tick {
            let seen = reader.seen(next);
            self.push(&seen.frame, &seen.view);
        }
    }

    pub fn latest(&self) -> &Seen {
        &Self::pair(&self.shown)[1]
    }

    /// The camera of the ticks that were pushed, `share` of the way through the latest.
    pub fn pose(&self, share: f32) -> Pose {
        let [before, after] = Self::pair(&self.shown);
        self.blend(before.view.pose, after.view.pose, share)
    }

    /// Likewise for another camera's poses at the same two ticks.
    pub fn blend(&self, before: Pose, after: Pose, share: f32) -> Pose {
        if self.latest().view.cut { after } else { before.blend(&after, share) }
    }

    pub fn active_stone(&self, share: f32) -> Vec3 {
        let active = usize::from(self.latest().frame.active);
        let [before, after] = Self::pair(&self.shown).each_ref().map(|seen| seen.frame.stones[active].place.at);
        math::lerp(before, after, share)
    }

    pub fn scene(&mut self, share: f32, pose: &Pose, options: Options) -> &Scene {
        let [before, after] = Self::pair(&self.shown);
        let options = Options { open_blockers: after.view.open_blockers, ..options };
        self.presenter.scene(&before.frame, &after.frame, share, pose, &options)
    }

    fn pair(shown: &Option<[Seen; 2]>) -> &[Seen; 2] {
        shown.as_ref().expect("a tick is pushed before anything is shown")
    }
}

/// Another run of the same level, shown tick for tick beside this one.
pub struct Ghost {
    reader: Reader,
    before: Frame,
}

impl Ghost {
    /// `None` if its stones are not the level's.
    pub fn new(recording: &Arc<Recording>, level: &Level) -> Option<Self> {
        let fits = recording.level().stones.len() == level.stones.len();
        fits.then(|| Self { reader: Reader::new(recording), before: Frame::default() })
    }

    pub fn open(path: &Path, level: &Level) -> Result<Self, Error> {
        Self::new(&store::open_recording(path)?, level).ok_or_else(|| Error::OtherLevel(path.to_owned()))
    }

    pub fn recording(&self) -> &Arc<Recording> {
        self.reader.recording()
    }

    /// The frame before a tick's, and that tick's.
    pub fn frames(&mut self, tick: u32) -> (&Frame, &Frame) {
        self.before.clone_from(&self.reader.seen(tick.saturating_sub(1)).frame);
        (&self.before, &self.reader.seen(tick).frame)
    }
}
