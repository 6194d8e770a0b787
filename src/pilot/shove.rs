//! Gets groups to their stations at a load, and has them push, pull or turn it.

use super::sight::{Id, Sight};
use super::walker::Walker;
use crate::level::limits::GROUPS;
use crate::math::{self, UP, Vec3};
use crate::sim::{Act, GRAVITY, GroupInput, HZ, Input, PERSON_RADIUS, RUN_SPEED};

/// A group waits this many metres from a face until the others are ready, and is there when within this of that spot.
const STAND_OFF: f32 = PERSON_RADIUS + 0.45;
const THERE: f32 = 0.22;
/// Metres of a face that a person takes up.
const SHOULDERS: f32 = 0.74;
/// The cosines of the widest angles between a face and the way to go at which it takes a face, and keeps one.
const TAKE_FACE: f32 = 0.69;
const KEEP_FACE: f32 = 0.66;
/// It walks up to the face afresh if nobody has had hold for this long.
const SLIPPED_TICKS: u32 = HZ * 2 / 3;
/// The speed, in m/s, that a full tilt of the stick is reckoned to give a load.
const FULL_PACE: f32 = 3.2;
/// The least tilt of the stick that keeps hold.
const FEATHER: f32 = 0.07;
/// Keys are let go when the load would slide this share of what is left.
const COASTING: f32 = 0.8;

/// Where a group stands at a load.
#[derive(Clone, Copy)]
pub struct Station {
    /// The face's outward normal.
    pub out: Vec3,
    /// Metres along the face, anticlockwise from above.
    pub offset: f32,
}

impl Station {
    fn spot(&self, sight: &Sight, load: Id) -> Vec3 {
        let beside = sight.foot(load)
            + self.out * (sight.extent(load, self.out) + STAND_OFF)
            + UP.cross(&self.out) * self.offset;
        let floor = sight.floor(beside, 1.0, 1.0);
        Vec3::new(beside.x, floor.unwrap_or(beside.y), beside.z)
    }

    fn is_open(&self, sight: &Sight, load: Id) -> bool {
        let spot = self.spot(sight, load);
        sight.floor(spot, 0.1, 0.1).is_some() && sight.is_roomy(spot, PERSON_RADIUS)
    }

    /// The same station after the load has turned a little.
    pub fn follow(&mut self, sight: &Sight, load: Id, wanted: Vec3) {
        let faces = sight.faces(load, wanted).into_iter();
        self.out = faces.max_by(|a, b| a.dot(&self.out).total_cmp(&b.dot(&self.out))).unwrap_or(self.out);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Push,
    Pull,
    /// Anticlockwise from above, or not.
    Turn(bool),
}

#[derive(Default)]
pub struct Shove {
    walkers: [Walker; GROUPS],
    stations: [Option<Station>; GROUPS],
    aim: Option<Aim>,
    /// They have all been at their stations, and have stepped up to the load.
    engaged: bool,
    idle_ticks: u32,
    waiting_ticks: u32,
}

impl Shove {
    pub fn is_lost(&self) -> bool {
        self.walkers.iter().any(|walker| walker.lost_ticks > 8 * HZ)
    }

    /// Takes a load toward a point, easing off for it unless it is only `passing`. `None` if no face will serve.
    pub fn move_to(
        &mut self,
        sight: &Sight,
        groups: &[usize],
        load: Id,
        to: Vec3,
        pull: bool,
        passing: bool,
    ) -> Option<Input> {
        let gap = math::flat(to - sight.place(load).at);
        let way = math::flat_unit(gap).unwrap_or(Vec3::z());
        self.stations.iter_mut().flatten().for_each(|station| station.follow(sight, load, -way));
        let station = self.stations[groups[0]];
        let suits = match (self.aim, station) {
            (Some(Aim::Push), Some(station)) => -station.out.dot(&way) > KEEP_FACE,
            (Some(Aim::Pull), Some(station)) => station.out.dot(&way) > -0.5,
            _ => false,
        };
        if !suits {
            let mut faces = sight.faces(load, -way);
            faces.sort_by(|a, b| a.dot(&way).total_cmp(&b.dot(&way)));
            let pushes = faces.iter().filter(|out| !pull && -out.dot(&way) > TAKE_FACE).map(|out| (Aim::Push, *out));
            let pulls = faces.iter().rev().filter(|out| out.dot(&way) > -0.4).map(|out| (Aim::Pull, *out));
            let (aim, out) = pushes.chain(pulls).find(|&(_, out)| Station { out, offset: 0.0 }.is_open(sight, load))?;
            self.begin(aim, abreast(sight, groups, load, out));
        }

        // The speed from which friction alone, with some to spare, stops it there.
        let stopping = (2.0 * sight.friction(load, way) * GRAVITY * gap.norm()).sqrt() * 0.6;
        let speed = if passing { FULL_PACE } else { stopping.min(2.2 * gap.norm()) };
        let tilt = (speed / FULL_PACE * if self.aim == Some(Aim::Pull) { 1.8 } else { 1.0 }).clamp(FEATHER, 1.0);
        // Keys are held until the load would slide the rest of the way.
        let pace = sight.velocity(load).dot(&way).max(0.0);
        let coasts = !passing && pace * pace > 2.0 * sight.friction(load, way) * GRAVITY * gap.norm() * COASTING;
        let tilt = if sight.terrain.by_keys { f32::from(!coasts) } else { tilt };
        Some(self.work(sight, load, |_| way * tilt))
    }

    /// Turns a load by an angle, with groups on opposite faces where there is room, so that it stays where it is.
    pub fn turn_by(&mut self, sight: &Sight, groups: &[usize], load: Id, angle: f32) -> Option<Input> {
        self.stations.iter_mut().flatten().for_each(|station| station.follow(sight, load, station.out));
        let aim = Aim::Turn(angle > 0.0);
        let blocked = !self.engaged && self.stations.iter().flatten().any(|station| !station.is_open(sight, load));
        if self.aim != Some(aim) || blocked {
            let at_end = |out: Vec3| Station { out, offset: angle.signum() * end_of(sight, groups[0], load, out) };
            let mut ends: Vec<_> =
                sight.faces(load, Vec3::z()).into_iter().map(at_end).filter(|end| end.is_open(sight, load)).collect();
            let has_opposite =
                |end: &Station, ends: &[Station]| ends.iter().any(|other| other.out.dot(&end.out) < -0.9);
            let open = ends.clone();
            let worth =
                |end: &Station| sight.extent(load, UP.cross(&end.out)) + 100.0 * f32::from(has_opposite(end, &open));
            ends.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
            ends.truncate(groups.len());
            let mut stations = [None; GROUPS];
            for end in ends {
                let far =
                    |group: &usize| sight.middle(*group).map_or(f32::MAX, |at| (at - end.spot(sight, load)).norm());
                let free = groups.iter().copied().filter(|&group| stations[group].is_none());
                stations[free.min_by(|a, b| far(a).total_cmp(&far(b)))?] = Some(end);
            }
            stations.iter().flatten().next()?;
            self.begin(aim, stations);
        }
        let tilt = if sight.terrain.by_keys { 1.0 } else { (angle.abs() * 3.0).clamp(FEATHER, 1.0) };
        Some(self.work(sight, load, |station| -station.out * tilt))
    }

    /// Has one group push straight into a face, at a station of its own choosing.
    pub fn push_at(&mut self, sight: &Sight, group: usize, load: Id, station: Station, tilt: f32) -> GroupInput {
        self.stations[group] = Some(station);
        self.aim = Some(Aim::Push);
        self.work(sight, load, |station| -station.out * tilt).groups[group]
    }

    fn begin(&mut self, aim: Aim, stations: [Option<Station>; GROUPS]) {
        *self = Self { aim: Some(aim), stations, ..Self::default() };
    }

    fn work(&mut self, sight: &Sight, load: Id, stick: impl Fn(&Station) -> Vec3) -> Input {
        let mut input = Input::default();
        let posts = || self.stations.iter().enumerate().filter_map(|(group, station)| Some((group, (*station)?)));
        let holds = |group: usize| sight.members(group).any(|person| matches!(person.act, Act::Push | Act::Pull));
        if !self.engaged {
            let mut farthest = 0.0_f32;
            for (group, station) in posts() {
                let (steering, left) = self.walkers[group].steer(sight, group, station.spot(sight, load));
                (input.groups[group], farthest) = (steering, farthest.max(left));
            }
            // A crowd cannot all stand just where it should, so the longer it takes the less exact they are.
            self.waiting_ticks = if farthest < 2.5 { self.waiting_ticks + 1 } else { 0 };
            self.engaged = farthest < THERE + (self.waiting_ticks as f32 / HZ as f32 - 1.0).max(0.0) * 0.5;
            self.idle_ticks = 0;
            return input;
        }
        let pull = self.aim == Some(Aim::Pull);
        if posts().all(|(_, station)| stick(&station) == Vec3::zeros()) && sight.terrain.by_keys {
            posts().for_each(|(group, _)| input.groups[group].action = pull);
            return input;
        }
        let all_hold = posts().all(|(group, _)| holds(group));
        for (group, station) in posts() {
            let way = match holds(group) {
                true if all_hold => stick(&station),
                true if pull => Vec3::zeros(),
                _ if sight.terrain.by_keys && !pull => -station.out,
                true => stick(&station).normalize() * FEATHER,
                false => -station.out * if pull { 0.2 } else { 0.5 } + math::flat(sight.velocity(load)) / RUN_SPEED,
            };
            input.groups[group] = GroupInput { action: pull, ..GroupInput::toward(way) };
        }
        // Or they have hold in the wrong place, and it turns when it should go straight, or the other way about.
        let (spin, speed) = (sight.spin(load).abs(), sight.velocity(load).norm());
        let amiss = match self.aim {
            Some(Aim::Turn(_)) => spin < 0.01 && speed > 0.1,
            _ => spin > 0.2 && !sight.terrain.thing(load).form.rolls() && spin * 1.5 > speed,
        };
        self.idle_ticks = if all_hold && !amiss { 0 } else { self.idle_ticks + 1 };
        if self.idle_ticks > SLIPPED_TICKS {
            (self.engaged, self.waiting_ticks) = (false, 0);
            self.aim = None;
        }
        input
    }
}

/// How far from the middle of a face a group stands to turn the load. One of it must still be in front of the face.
pub fn end_of(sight: &Sight, group: usize, load: Id, out: Vec3) -> f32 {
    let (half, others) = (sight.extent(load, UP.cross(&out)), sight.members(group).skip(1).count());
    (half - 0.35).max(0.75).min(half - 0.12 + others as f32 * SHOULDERS / 2.0)
}

/// Stations side by side about the middle of a face, in the order in which the groups already stand.
fn abreast(sight: &Sight, groups: &[usize], load: Id, out: Vec3) -> [Option<Station>; GROUPS] {
    let along = UP.cross(&out);
    let mut groups = groups.to_vec();
    let side = |group: &usize| sight.middle(*group).map_or(0.0, |middle| middle.dot(&along));
    groups.sort_by(|a, b| side(a).total_cmp(&side(b)));
    let width = |group: usize| sight.members(group).count() as f32 * SHOULDERS;
    let total: f32 = groups.iter().map(|&group| width(group)).sum();
    let squeeze = (2.0 * sight.extent(load, along) / total.max(SHOULDERS)).min(1.0);
    let (mut stations, mut edge) = ([None; GROUPS], -total / 2.0);
    for group in groups {
        stations[group] = Some(Station { out, offset: (edge + width(group) / 2.0) * squeeze });
        edge += width(group);
    }
    stations
}
