//! Films scripted subjects, and measures the film.

use sarsen::camera::{Camera, Design, Input, OpenAir, Person, Pose, Report, Rig, Settings, Sphere};
use sarsen::level::Level;
use sarsen::math::{Vec2, Vec3};
use sarsen::run::Course;

pub use sarsen::run::ASPECTS;
pub const DT: f32 = 1.0 / 60.0;

pub fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

pub fn design(toml: &str) -> Design {
    toml::from_str(toml).unwrap()
}

/// A floor at height 0 and these boxes on it.
pub fn course(boxes: &[[[i32; 3]; 2]]) -> Course {
    let mut text =
        "version = 1\nname = \"Studio\"\n[crew]\nat = [0, 0, 3]\n[[stone]]\nname = \"a\"\nsize = [2, 2, 2]\n\
        at = [0, 0, 0]\ntarget = { at = [0, 0, -55] }\n[[ground]]\nfrom = [-40, -12, -60]\nto = [40, 0, 30]\n"
            .to_owned();
    text.extend(boxes.iter().map(|[from, to]| format!("[[ground]]\nfrom = {from:?}\nto = {to:?}\n")));
    Course::new(Level::parse("studio.toml", &text).unwrap())
}

/// A stone at the origin with four people behind it, and a target far off along -Z.
#[derive(Clone)]
pub struct Studio {
    pub design: Design,
    pub settings: Settings,
    pub course: Option<Course>,
    pub dt: f32,
    pub input: Input,
    pub camera: Camera,
}

impl Studio {
    pub fn new(camera_table: &str) -> Self {
        let stone = Sphere { at: v(0.0, 1.5, 0.0), radius: 1.5 };
        let input = Input { target: v(0.0, 1.5, -500.0), stone, ..Input::default() };
        let (design, settings) = (design(camera_table), Settings::default());
        let mut studio = Self { design, settings, course: None, dt: DT, input, camera: Camera::default() };
        studio.crew(4);
        studio
    }

    pub fn crew(&mut self, count: u32) {
        let place = |id: u32| self.input.stone.at + v(0.7 * (id % 4) as f32 - 1.05, -0.9, 2.0 + 0.1 * (id / 4) as f32);
        self.input.people = (0..count).map(|id| Person { id, at: place(id), radius: 0.6 }).collect();
    }

    pub fn rig(&self) -> Rig<'_> {
        let open = Rig { design: &self.design, settings: self.settings, obstacles: &OpenAir, dt: self.dt };
        self.course.as_ref().map_or(open, |course| Rig { obstacles: &*course.ground, ..open })
    }

    /// Films for `seconds`. Before each tick, `act` gets the time since this call and moves the subjects.
    pub fn film(&mut self, seconds: f32, mut act: impl FnMut(f32, &mut Input)) -> Film {
        let mut camera = std::mem::take(&mut self.camera);
        let stills = (0..(seconds / self.dt).round() as u32).map(|tick| {
            act(tick as f32 * self.dt, &mut self.input);
            let pose = camera.step(&self.rig(), &self.input);
            let still = Still { pose, report: camera.report().clone(), input: self.input.clone() };
            self.input.cut = false;
            still
        });
        let stills = stills.collect();
        self.camera = camera;
        Film { stills, dt: self.dt, aspect: self.settings.aspect }
    }

    pub fn wait(&mut self, seconds: f32) -> Film {
        self.film(seconds, |_, _| {})
    }

    /// The stone and its crew travel together.
    pub fn push(&mut self, seconds: f32, velocity: Vec3) -> Film {
        let step = velocity * self.dt;
        self.film(seconds, |_, input| carry(input, step))
    }

    /// The first person runs.
    pub fn run(&mut self, seconds: f32, velocity: Vec3) -> Film {
        let step = velocity * self.dt;
        self.film(seconds, |_, input| input.people[0].at += step)
    }
}

pub fn carry(input: &mut Input, step: Vec3) {
    input.stone.at += step;
    input.people.iter_mut().for_each(|person| person.at += step);
}

#[derive(Clone, Debug, PartialEq)]
pub struct Still {
    pub pose: Pose,
    pub report: Report,
    pub input: Input,
}

pub struct Film {
    pub stills: Vec<Still>,
    pub dt: f32,
    pub aspect: f32,
}

impl Film {
    pub fn then(mut self, next: Self) -> Self {
        self.stills.extend(next.stills);
        self
    }

    pub fn last(&self) -> &Still {
        self.stills.last().unwrap()
    }

    pub fn most(&self, of: impl Fn(&Still) -> f32) -> f32 {
        self.stills.iter().map(of).fold(f32::MIN, f32::max)
    }

    pub fn least(&self, of: impl Fn(&Still) -> f32) -> f32 {
        -self.most(|still| -of(still))
    }

    /// The least safe margin, measured afresh from the poses.
    pub fn margin(&self) -> f32 {
        self.least(|Still { pose, input, .. }| {
            let people = input.people.iter().map(|person| Sphere { at: person.at, radius: person.radius });
            let stones = input.other_stones.iter().map(|stone| stone.1).chain([input.stone]);
            people.chain(stones).map(|sphere| pose.margin(sphere, self.aspect)).fold(f32::MAX, f32::min)
        })
    }

    /// Where the stone ends up on the screen.
    pub fn stone_on_screen(&self) -> Vec2 {
        self.last().pose.project(self.last().input.stone.at, self.aspect).unwrap()
    }

    /// Degrees a second.
    pub fn fastest_turn(&self) -> f32 {
        let pairs = self.stills.windows(2).filter(|pair| !pair[1].report.cut);
        pairs
            .map(|pair| (pair[1].pose.forward() - pair[0].pose.forward()).norm().to_degrees() / self.dt)
            .fold(0.0, f32::max)
    }

    /// The eye's, in m/s².
    pub fn accelerations(&self) -> impl Iterator<Item = f32> {
        let bend = |s: &[Still]| ((s[2].pose.eye - s[1].pose.eye) - (s[1].pose.eye - s[0].pose.eye)).norm();
        self.stills.windows(3).map(move |stills| bend(stills) / (self.dt * self.dt))
    }

    pub fn hardest_acceleration(&self) -> f32 {
        self.accelerations().fold(0.0, f32::max)
    }

    pub fn cuts(&self) -> usize {
        self.stills.iter().skip(1).filter(|still| still.report.cut).count()
    }
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_below(value: f32, limit: f32) {
    assert!(value < limit, "{value} is not below {limit}");
}

#[track_caller]
pub fn assert_above(value: f32, limit: f32) {
    assert!(value > limit, "{value} is not above {limit}");
}
