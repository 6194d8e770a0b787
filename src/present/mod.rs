//! Turns a level and its frames into a [`Scene`]: dressing, animation, signs and particles.
//!
//! Nothing here reaches the simulation, so it is free to use the platform's trigonometry.

mod dice;
mod effects;
mod judging;
mod kit;
mod land;
mod moment;
mod particles;
mod peepholes;
mod people;
mod props;
mod secrets;
mod sketch;
pub mod sound;
mod stones;
mod theme;

use std::sync::Arc;

use self::effects::Effects;
use self::judging::Judging;
pub use self::judging::{JUDGING_SECONDS, VERDICT_SECONDS};
use self::land::{Land, Site};
use self::moment::Moment;
use self::peepholes::Peepholes;
use self::people::Crew;
pub use self::people::{Hat, Hats};
use self::props::Props;
use self::secrets::Secrets;
pub use self::sketch::{Sketch, ghosted, glass_box, specimen};
use self::stones::Stones;
pub use self::theme::GROUP_COLOURS;
use crate::camera::Pose;
use crate::ground::Ground;
use crate::level::Level;
use crate::scene::{Finish, Line, Scene, View};
use crate::sim::Frame;

/// After a seek, observing this many ticks before the one shown brings back every particle and gesture.
pub const MEMORY_TICKS: u32 = 480;

/// The least metres to a view's focus.
const NEAREST_FOCUS: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// Two consecutive frames of another run of the level, which is drawn as a ghost.
    pub ghost: Option<(&'a Frame, &'a Frame)>,
    pub lines: &'a [Line],
    /// As in `camera::Report::open_blockers`.
    pub open_blockers: u64,
    /// Leaves out the targets' ghosts and the signs over stones, for a title screen or a postcard.
    pub hide_guides: bool,
    /// Goes straight to the monument, with no judge.
    pub admiring: bool,
    pub hats: Hats,
}

/// One level's picture. It keeps what lasts longer than a frame: meshes, particles and gestures.
pub struct Presenter {
    site: Site,
    land: Land,
    crew: Crew,
    stones: Stones,
    props: Props,
    secrets: Secrets,
    effects: Effects,
    peepholes: Peepholes,
    judging: Option<Judging>,
    last: Option<Frame>,
    scene: Scene,
}

impl Presenter {
    pub fn new(level: Arc<Level>, ground: Arc<Ground>) -> Self {
        let site = Site::new(level, ground);
        let (props, fixtures) = Props::new(&site);
        Self {
            land: Land::new(&site, fixtures),
            crew: Crew::default(),
            stones: Stones::new(&site),
            props,
            secrets: Secrets::new(&site),
            effects: Effects::default(),
            peepholes: Peepholes::new(&site),
            judging: None,
            last: None,
            scene: Scene { light: site.palette.light, ..Scene::default() },
            site,
        }
    }

    /// Takes in one tick. Call it for each frame in order; one that does not follow the last is taken as a seek.
    pub fn observe(&mut self, frame: &Frame) {
        match &self.last {
            Some(last) if last == frame => return,
            Some(last) if last.tick + 1 != frame.tick => self.reset(),
            _ => {}
        }
        let tick = Moment::new(self.last.as_ref().unwrap_or(frame), frame, 1.0);
        self.crew.observe(&tick);
        self.effects.observe(&self.site, &tick);
        self.judging.take_if(|_| !frame.won);
        if frame.won {
            let judging = self.judging.get_or_insert_with(|| Judging::new(&self.site, &tick));
            judging.observe(&tick, &mut self.effects.particles);
        }
        self.last = Some(frame.clone());
    }

    /// Forgets all that was observed, as after a seek or a restart.
    pub fn reset(&mut self) {
        (self.crew, self.effects, self.judging, self.last) = Default::default();
    }

    /// What to draw `share` of the way from `before` to `after`, which are the last two frames observed.
    pub fn scene(&mut self, before: &Frame, after: &Frame, share: f32, pose: &Pose, options: &Options) -> &Scene {
        let now = Moment::new(before, after, share);
        let subject = now.active_stone().map_or(self.site.level.crew.at, |stone| stone.place.at);
        let focus = pose.eye + pose.forward() * (subject - pose.eye).norm().max(NEAREST_FOCUS);
        let view = View { eye: pose.eye, focus, up: pose.up(), fov_y: pose.fov };
        let (site, scene) = (&self.site, &mut self.scene);
        let out = &mut scene.moving;

        out.clear();
        self.props.draw(site, &now, out);
        self.stones.draw(site, &now, out);
        let judging = self.judging.as_ref().filter(|_| !options.admiring);
        self.crew.draw(site, &now, judging.map(|judging| judging.mood(&now)), options.hats, out);
        self.secrets.draw(options.open_blockers, out);
        if let Some(judging) = judging {
            judging.draw(site, &now, &view, out);
        }
        self.effects.particles.draw(share, out);
        self.land.draw(site, &view, now.time, out);
        if !options.hide_guides {
            self.stones.draw_guides(&now, &view, out);
        }
        if let Some((before, after)) = options.ghost {
            let other = Moment::new(before, after, share);
            self.stones.draw_ghost_run(&other, out);
            people::draw_ghost_run(&other, options.hats, out);
        }

        // Once the judge has spoken the monument is the subject, and nobody shows through it.
        let admiring = options.admiring || judging.is_some_and(|judging| judging.is_over(&now));
        for figure in out.iter_mut().filter(|item| admiring && item.finish == Finish::Figure) {
            figure.finish = Finish::Solid;
        }
        scene.peepholes = self.peepholes.update(site, &self.land.islets, &now, view.eye, !after.won);
        scene.still = self.land.clusters.clone();
        scene.lines = options.lines.to_vec();
        (scene.view, scene.time) = (view, now.time);
        scene
    }
}
