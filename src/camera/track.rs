//! Tracks: subjects tick by tick as JSON Lines, so that the camera can film anything. docs/camera.md gives the format.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::problems::{ANGLE, DISTANCE, REACH};
use super::{Camera, Design, Input, OpenAir, Person, Pose, Rig, Settings, Sphere, direct};
use crate::math::Vec3;

/// The most that a track may hold.
pub const MAX_BYTES: usize = 512 << 20;
pub const MAX_LINE_BYTES: usize = 1 << 20;
pub const MAX_TICKS: usize = 2_000_000;
/// In one tick, and by name in the whole track.
pub const MAX_PEOPLE: usize = 1024;
pub const MAX_NAMES: usize = 100_000;
const RADIUS: RangeInclusive<f32> = 0.0..=100.0;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Error {
    /// Counted from 1.
    pub line: usize,
    pub message: String,
}

/// A track's first line. Angles are degrees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a header such as {\"hz\":60,\"aspect\":1.78,\"fov\":50,...}")]
pub struct Header {
    pub hz: f32,
    pub aspect: f32,
    pub fov: f32,
    pub distance: f32,
    pub pitch: f32,
    pub stone_radius: f32,
    pub person_radius: f32,
}

impl Header {
    pub fn new(rig: &Rig, stone_radius: f32, person_radius: f32) -> Self {
        let (Settings { aspect, fov_deg: fov, .. }, design) = (rig.settings, rig.design);
        let hz = (1.0 / rig.dt).round();
        Self { hz, aspect, fov, distance: design.distance, pitch: design.angle, stone_radius, person_radius }
    }

    /// The header as a line of a track, with no line ending.
    pub fn line(&self) -> String {
        json(self)
    }

    fn check(&self) -> Result<(), String> {
        within("hz", self.hz, 10.0..=1000.0)?;
        within("aspect", self.aspect, 0.1..=10.0)?;
        within("fov", self.fov, 5.0..=140.0)?;
        within("distance", self.distance, DISTANCE)?;
        within("pitch", self.pitch, ANGLE)?;
        within("stone_radius", self.stone_radius, RADIUS)?;
        within("person_radius", self.person_radius, RADIUS)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a tick such as {\"target\":[0,1,-9],\"stone\":[0,1,0],\"people\":{}}")]
struct TickLine {
    target: [f32; 3],
    stone: [f32; 3],
    stone_radius: Option<f32>,
    #[serde(default)]
    people: BTreeMap<String, [f32; 3]>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    cut: bool,
    #[serde(skip_deserializing)]
    camera: PoseLine,
    #[serde(skip_deserializing, skip_serializing_if = "std::ops::Not::not")]
    scripted: bool,
}

#[derive(Default, Serialize)]
struct PoseLine {
    eye: [f32; 3],
    forward: [f32; 3],
    fov: f32,
}

impl From<&Pose> for PoseLine {
    fn from(pose: &Pose) -> Self {
        Self { eye: pose.eye.into(), forward: pose.forward().into(), fov: pose.fov.to_degrees() }
    }
}

/// A pose as `sarsen shoot` prints it, with no line ending.
pub fn pose_line(pose: &Pose) -> String {
    json(&PoseLine::from(pose))
}

/// One tick of a real run as a line of a track, with no line ending. The rest is how the camera filmed `input`.
pub fn tick_line(input: &Input, pose: &Pose, cut: bool, scripted: bool) -> String {
    json(&TickLine {
        target: input.target.into(),
        stone: input.stone.at.into(),
        stone_radius: Some(input.stone.radius),
        people: input.people.iter().map(|person| (format!("p{}", person.id), person.at.into())).collect(),
        cut,
        camera: PoseLine::from(pose),
        scripted,
    })
}

#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub header: Header,
    pub ticks: Vec<Input>,
}

impl Track {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let at = |line: usize| move |message: String| Error { line, message };
        if text.len() > MAX_BYTES {
            return Err(at(1)(format!("the track is over {} MB; split it", MAX_BYTES >> 20)));
        }
        let mut lines =
            (1..).zip(text.trim_start_matches('\u{feff}').lines()).filter(|(_, line)| !line.trim().is_empty());
        let (number, line) = lines.next().ok_or_else(|| at(1)("the track is empty; start it with a header".into()))?;
        let header: Header = read(line).map_err(at(number))?;
        header.check().map_err(at(number))?;
        if let Some((number, _)) = lines.clone().nth(MAX_TICKS) {
            return Err(at(number)(format!("the track has over {MAX_TICKS} ticks; split it")));
        }
        let (mut ticks, mut ids) = (Vec::new(), BTreeMap::new());
        for (number, line) in lines {
            ticks.push(read(line).and_then(|line| input(line, &header, &mut ids)).map_err(at(number))?);
        }
        Ok(Self { header, ticks })
    }

    /// One pose a tick from the game's camera, or with `foresight` from the director's.
    pub fn film(&self, foresight: bool) -> Vec<Pose> {
        let Header { hz, aspect, fov, distance, pitch, .. } = self.header;
        let design = Design { distance, angle: pitch, ..Design::default() };
        let settings = Settings { aspect, fov_deg: fov, ..Settings::default() };
        let rig = Rig { design: &design, settings, obstacles: &OpenAir, dt: 1.0 / hz };
        if foresight {
            return direct(&rig, &self.ticks);
        }
        let mut camera = Camera::default();
        self.ticks.iter().map(|input| camera.step(&rig, input)).collect()
    }
}

fn input(line: TickLine, header: &Header, ids: &mut BTreeMap<String, u32>) -> Result<Input, String> {
    if line.people.len() > MAX_PEOPLE {
        return Err(format!("the tick has {} people; use at most {MAX_PEOPLE}", line.people.len()));
    }
    if ids.len() > MAX_NAMES {
        return Err(format!("the track has had over {MAX_NAMES} people; keep each one's name from tick to tick"));
    }
    let stone = Sphere { at: point("stone", line.stone)?, radius: line.stone_radius.unwrap_or(header.stone_radius) };
    within("stone_radius", stone.radius, RADIUS)?;
    let people = line.people.into_iter().map(|(name, at)| {
        let (at, next) = (point(&name, at)?, ids.len() as u32);
        Ok(Person { id: *ids.entry(name).or_insert(next), at, radius: header.person_radius })
    });
    let people = people.collect::<Result<_, String>>()?;
    Ok(Input { target: point("target", line.target)?, stone, people, cut: line.cut, ..Input::default() })
}

fn point(name: &str, point: [f32; 3]) -> Result<Vec3, String> {
    point.iter().try_for_each(|x| within(name, *x, -REACH..=REACH)).map(|()| point.into())
}

fn within(name: &str, value: f32, range: RangeInclusive<f32>) -> Result<(), String> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("{name:?} has {value}; use {} to {}", range.start(), range.end()))
}

fn read<T: DeserializeOwned>(line: &str) -> Result<T, String> {
    if line.len() > MAX_LINE_BYTES {
        return Err(format!("the line is over {} MB long; give each tick a line of its own", MAX_LINE_BYTES >> 20));
    }
    serde_json::from_str(line).map_err(|error| {
        let what = error.to_string().replace(" at line 1 column ", " at column ");
        format!("{what}; a track is a header and then ticks, one JSON object a line")
    })
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("numbers and names always make JSON")
}
