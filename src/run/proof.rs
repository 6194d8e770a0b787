//! Everything that programs can tell about a level by playing it: whether it can be won, fairly and in view, and whether
//! it asks for any thought.

use rayon::prelude::*;

use super::{Course, Figures, Filming, Run, Survey, verify};
use crate::camera::Settings;
use crate::math::{self, Vec3};
use crate::pilot::{self, Clumsy, Failure, Pilot};
use crate::replay::{Header, Origin, Outcome, Recording};
use crate::sim::{Frame, GroupInput, Input, Setup, StoneState};

/// The window shapes that the camera is held to: wide, old, very wide, and half a wide one.
pub const ASPECTS: [f32; 4] = [16.0 / 9.0, 4.0 / 3.0, 21.0 / 9.0, 8.0 / 9.0];
/// The clumsy autopilot has this many tries, and must win this many.
pub const CLUMSY_TRIES: u64 = 10;
const CLUMSY_WINS: usize = 8;
/// Friction in per cent and a nudge in centimetres, under which a plan must still earn three stars.
const DISTURBANCES: [(i8, [i8; 2]); 3] = [(0, [0, 0]), (5, [20, -15]), (-5, [-15, 20])];
/// The turns, in degrees, along which the groups are sent apart.
const PARTINGS: [f32; 8] = [0.0, 30.0, 60.0, 90.0, 120.0, 150.0, 180.0, 270.0];
/// Keys that stay within 22.5° of where they began are one held direction. This is the cosine.
const SAME_KEY: f32 = 0.924;
/// The straight solver gives up after trying to place this many stones, which is every order of five.
const MOST_PLACINGS: u32 = 325;

/// One run by a program.
pub struct Attempt {
    /// The options with which `sarsen solve` repeats it.
    pub name: String,
    pub outcome: Outcome,
    pub failure: Option<Failure>,
    /// How often it went back to a checkpoint.
    pub times_back: u32,
    /// What was wrong with its film.
    pub camera_faults: Vec<String>,
}

/// Ticks in which the player does nothing new.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lull {
    pub ticks: u32,
    pub start: u32,
}

pub struct Proof {
    /// The autopilot: as the level is, and then disturbed.
    pub exact: Vec<Attempt>,
    pub clumsy: Vec<Attempt>,
    /// Of the first run: whether its recording verifies, whether it finds a secret, and its longest lulls.
    pub verifies: bool,
    pub finds_secret: bool,
    pub longest_hold: Lull,
    pub longest_wait: Lull,
    /// What was wrong with the films of the groups running opposite ways.
    pub parting_faults: Vec<String>,
    /// An order of the stones in which pushing each straight at its target wins.
    pub straight: Option<Vec<usize>>,
}

impl Proof {
    pub fn of(course: &Course) -> Self {
        let (mut run, mut inputs) = (Run::unattended(course), Vec::new());
        let mut exact = vec![exactly(&mut run, &ASPECTS, &mut inputs)];
        exact.par_extend(DISTURBANCES[1..].par_iter().map(|&(friction_percent, nudge_cm)| {
            let header = Header::new(Origin::Autopilot, Setup { friction_percent, nudge_cm, ..Setup::default() }, 0);
            exactly(&mut Run::new(course, header, Settings::default()), &[], &mut Vec::new())
        }));
        // A plan that does not work when it is carried out well says nothing of how fair the level is.
        let tries = if exact[0].failure.is_none() { CLUMSY_TRIES } else { 0 };
        let finds_secret = run.view().open_blockers != 0;
        let recording = Recording::open(run.finish()).ok();
        Self {
            exact,
            clumsy: (1..=tries).into_par_iter().map(|seed| clumsily(course, seed)).collect(),
            verifies: recording
                .is_some_and(|it| verify(&it, course, |step: &mut dyn FnMut()| step()).departure.is_none()),
            finds_secret,
            longest_hold: longest_lull(&inputs, true),
            longest_wait: longest_lull(&inputs, false),
            parting_faults: PARTINGS.par_iter().flat_map_iter(|&heading| parted(course, heading)).collect(),
            straight: straight(&Run::unattended(course), &mut 0),
        }
    }

    pub fn clumsy_wins(&self) -> impl Iterator<Item = &Attempt> {
        self.clumsy.iter().filter(|attempt| attempt.outcome.stars > 0)
    }

    /// The middle time of the clumsy wins, which stands for a person's.
    pub fn usual_ticks(&self) -> Option<u32> {
        let mut times: Vec<_> = self.clumsy_wins().filter_map(|attempt| attempt.outcome.won_at).collect();
        times.sort_unstable();
        times.get(times.len() / 2).copied()
    }

    /// What no finished level should have, a line each.
    pub fn faults(&self) -> Vec<String> {
        let mut faults: Vec<_> = self.exact.iter().filter(|it| it.outcome.stars < 3).map(Attempt::to_string).collect();
        if self.clumsy_wins().count() < CLUMSY_WINS {
            faults.extend(self.clumsy.iter().filter(|it| it.outcome.stars == 0).map(Attempt::to_string));
        }
        faults.extend((!self.verifies).then(|| "the autopilot's recording does not verify".to_owned()));
        faults.extend(self.camera_faults().cloned());
        faults
    }

    pub fn camera_faults(&self) -> impl Iterator<Item = &String> {
        self.exact.iter().chain(&self.clumsy).flat_map(|attempt| &attempt.camera_faults).chain(&self.parting_faults)
    }
}

impl std::fmt::Display for Attempt {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}: {}", self.name, self.outcome)?;
        self.failure.iter().try_for_each(|failure| write!(f, "; {failure}"))
    }
}

/// Plays up to the win or a failure, and films that at each of some window shapes.
fn attempt(
    name: String,
    run: &mut Run,
    aspects: &[f32],
    mut steer: impl FnMut(&Run) -> Result<Input, Failure>,
) -> Attempt {
    let mut frames = vec![run.frame().clone()];
    let failure = loop {
        match steer(run) {
            Ok(input) if !run.frame().won => frames.push(run.advance(&input).clone()),
            result => break result.err(),
        }
    };
    let camera_faults = camera_faults(&name, run.course(), &frames, aspects);
    Attempt { name, outcome: run.outcome(), failure, times_back: 0, camera_faults }
}

fn exactly(run: &mut Run, aspects: &[f32], inputs: &mut Vec<Input>) -> Attempt {
    let name = match run.header().setup {
        Setup { friction_percent: 0, .. } => "solve".to_owned(),
        Setup { friction_percent, nudge_cm: [x, z], .. } => {
            format!("solve --friction {friction_percent} --nudge {x} {z}")
        }
    };
    let mut pilot = Pilot::new(run.course().level.clone(), run.course().ground.clone());
    attempt(name, run, aspects, |run| pilot.steer(run.frame()).inspect(|input| inputs.push(*input)))
}

fn clumsily(course: &Course, seed: u64) -> Attempt {
    let mut pilot = Clumsy::new(course.level.clone(), course.ground.clone(), seed);
    let steer = |run: &Run| pilot.steer(run.frame(), run.view().pose.yaw);
    let attempt = attempt(format!("solve --clumsy {seed}"), &mut Run::unattended(course), &ASPECTS[..1], steer);
    Attempt { times_back: pilot.times_back, ..attempt }
}

fn parted(course: &Course, turn_deg: f32) -> Vec<String> {
    let mut run = Run::unattended(course);
    let frames: Vec<_> = pilot::apart(turn_deg).map(|input| run.advance(&input).clone()).collect();
    camera_faults(&format!("solve --apart {turn_deg}"), course, &frames, &ASPECTS)
}

fn camera_faults(name: &str, course: &Course, frames: &[Frame], aspects: &[f32]) -> Vec<String> {
    let at_shape = |&aspect: &f32| {
        let (mut survey, mut filming, mut worst) = (Survey::default(), Filming::new(course), (f32::MAX, 0));
        let mut buried = None;
        for frame in frames {
            let view = filming.step(frame, Settings { aspect, ..Settings::default() });
            buried = buried.or(course.ground.is_solid(view.pose.eye).then_some(frame.tick));
            if !view.scripted && view.margin < worst.0 {
                worst = (view.margin, frame.tick);
            }
            survey.add(frame, &view);
        }
        let Figures { lost_percent, unsafe_percent, fastest_turn, .. } = survey.figures();
        let cause = match buried {
            Some(tick) => format!("the eye is in the ground at tick {tick}"),
            None if lost_percent > 0.0 => format!("someone is off the screen, worst at tick {}", worst.1),
            None if unsafe_percent > 0.5 => format!("{unsafe_percent:.1}% of ticks are unsafe, worst at {}", worst.1),
            None if fastest_turn > 45.0 => format!("the view turns at {fastest_turn:.0}°/s"),
            None => return None,
        };
        Some(format!("{name}: in a window {aspect:.2} times as wide as high, {cause}"))
    };
    aspects.iter().filter_map(at_shape).collect()
}

/// The longest stretch with the same keys down: some if `holding`, and otherwise none.
fn longest_lull(inputs: &[Input], holding: bool) -> Lull {
    let way = |group: &GroupInput| math::flat_unit(group.way() + Vec3::new(group.stick().x, 0.0, group.stick().y));
    let same_keys = |(a, b): (&GroupInput, &GroupInput)| {
        let same_way = way(a).zip(way(b)).map_or(way(a) == way(b), |(a, b)| a.dot(&b) > SAME_KEY);
        same_way && (a.jump, a.action) == (b.jump, b.action)
    };
    let (mut longest, mut start) = (Lull::default(), 0);
    for (tick, input) in inputs.iter().enumerate() {
        if input.set || !input.groups.iter().zip(&inputs[start].groups).all(same_keys) {
            start = tick;
        }
        if input.groups.iter().any(|group| way(group).is_some()) == holding {
            longest = longest.max(Lull { ticks: (tick - start + 1) as u32, start: start as u32 });
        }
    }
    longest
}

/// Tries each stone that is left as the next. Orders that begin alike share that much of a run.
fn straight(run: &Run, placings: &mut u32) -> Option<Vec<usize>> {
    if run.frame().won {
        return Some(Vec::new());
    }
    let Course { level, ground } = run.course();
    let is_set = |run: &Run, stone: usize| run.frame().stones[stone].state == StoneState::Set;
    (0..level.stones.len()).filter(|&stone| level.stones[stone].target.is_some() && !is_set(run, stone)).find_map(
        |stone| {
            *placings = Some(*placings + 1).filter(|&count| count <= MOST_PLACINGS)?;
            let (mut run, mut pilot) = (run.clone(), Pilot::straight(level.clone(), ground.clone(), stone));
            while !is_set(&run, stone) {
                run.advance(&pilot.steer(run.frame()).ok()?);
            }
            Some([vec![stone], straight(&run, placings)?].concat())
        },
    )
}
