//! The scene when a level is won. The judge appears, struts up, measures, thinks, and takes the verdict badly or well.

use std::f32::consts::{PI, TAU};

use super::effects::{POOF, STARS};
use super::kit::{self, placed};
use super::land::Site;
use super::moment::Moment;
use super::particles::{Kind, Particles, Spray};
use super::people::{Figure, Posture};
use super::stones::{billboard, star_row};
use super::theme::GROUP_COLOURS;
use crate::level::Solid;
use crate::math::{self, Placement, UP, Vec3, flat, smoothstep};
use crate::run::AUDIENCE;
use crate::scene::{Finish, Item, View};
use crate::sim::{Act, DT, Event};

/// Seconds from the win to each beat of the scene.
const ARRIVES: f32 = 0.6;
const MEASURES: f32 = 1.6;
const THINKS: f32 = 2.9;
/// Seconds from the win until the judge reacts and the first star appears.
pub const VERDICT_SECONDS: f32 = 3.6;
/// Seconds from the win until the scene has played out.
pub const JUDGING_SECONDS: f32 = 5.5;
const STAR_INTERVAL: f32 = 0.3;
/// Metres that the judge walks, and his size beside a person's.
const WALK: f32 = 2.5;
const STATURE: f32 = 1.25;

pub(super) struct Judging {
    won_at: f32,
    stars: u8,
    /// Where the judge stands to measure, and the level unit vector from the stone to there.
    post: Vec3,
    outward: Vec3,
    /// The heading from there to the crew.
    to_crew: f32,
    /// Over the last stone.
    summit: Vec3,
}

/// How the crew takes it.
#[derive(Clone, Copy)]
pub(super) struct Mood {
    pub judge: Vec3,
    /// From 0 to 1: how far they have turned to watch.
    pub attention: f32,
    relief: f32,
    stars: u8,
}

impl Mood {
    pub fn posture(&self, cheering: &Posture, time: f32) -> Posture {
        let after = if self.stars > 1 { *cheering } else { Posture::sheepish(time) };
        cheering.blend(&Posture::anxious(time), self.attention).blend(&after, self.relief)
    }
}

impl Judging {
    pub fn new(site: &Site, tick: &Moment) -> Self {
        let frame = tick.after;
        // After a seek past the win, the scene is over.
        let won_at = tick.time - if frame.events.contains(&Event::Won) { 0.0 } else { JUDGING_SECONDS };

        let solid = site.level.stones.get(usize::from(frame.active)).map(|stone| site.level.stone_solid(stone));
        let place = tick.active_stone().unwrap_or_default().place;
        let reach =
            |way: Vec3| solid.map_or(0.0, |solid| solid.form.extent(solid.size / 2.0, place.rotation.inverse() * way));

        let is_near = |feet: &Vec3| (feet - place.at).norm() < solid.map_or(0.0, |solid| solid.radius()) + AUDIENCE;
        let audience: Vec<_> = frame.people.iter().map(|person| person.feet).filter(is_near).collect();
        let crew = match audience.len() {
            0 => place.at - UP * reach(UP),
            count => audience.iter().sum::<Vec3>() / count as f32,
        };
        let stones =
            site.level.stones.iter().zip(&frame.stones).map(|(own, now)| (site.level.stone_solid(own), now.place));
        let props = site.level.props.iter().filter(|prop| prop.is_solid() && !prop.is_live());
        let solids: Vec<_> =
            stones.chain(props.map(|prop| site.level.prop_solid(prop)).map(|it| (it, it.start))).collect();
        let is_taken = |feet: Vec3| {
            let inside = |(solid, place): &(Solid, Placement)| {
                (place.local_from_world(feet + UP).abs() - solid.size / 2.0).max() < 0.5
            };
            site.ground.is_solid(feet + UP) || solids.iter().any(inside)
        };

        // He wants footing level with the crew's, elbow room, and a flank of the stone, where he hides nobody.
        let spots = (0..16).map(|i| math::toward(TAU * i as f32 / 16.0)).map(|way| {
            let at = flat(place.at + way * (reach(way) + 1.2)) + UP * (crew.y + 1.0);
            let floor = site.ground.floor(at).map(|floor| flat(at) + UP * floor.height);
            let post = floor.unwrap_or(at - UP);
            let people = frame.people.iter().map(|person| person.feet);
            let others = people.chain(frame.stones.iter().map(|stone| stone.place.at));
            let room = others.map(|other| flat(other - post).norm()).fold(1.8, f32::min);
            let side = way.dot(&flat(crew - place.at).try_normalize(0.0).unwrap_or(Vec3::z()));
            (
                2.0 * room
                    - 3.0 * (side - 0.25).abs()
                    - (post.y - crew.y).abs() * 0.7
                    - if floor.is_some() { 0.0 } else { 20.0 }
                    - [0.0, WALK]
                        .map(|out| 15.0 / (1.0 + out) * f32::from(is_taken(post + way * out)))
                        .iter()
                        .sum::<f32>(),
                post,
                way,
            )
        });
        let (_, post, outward) = spots.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        let to_crew = math::heading(crew + flat(crew - place.at) * 3.0 - post);
        Self { won_at, stars: frame.stars(), post, outward, to_crew, summit: place.at + UP * (reach(UP) + 1.8) }
    }

    pub fn observe(&self, tick: &Moment, particles: &mut Particles) {
        let passes = |beat: f32| (0.0..DT).contains(&(tick.time - self.won_at - beat + DT / 2.0));
        if passes(ARRIVES) {
            particles.spray(self.post + self.outward * WALK + UP, Spray { count: 16, size: 0.6, ..POOF });
        }
        for star in (0..self.stars).filter(|&star| passes(VERDICT_SECONDS + STAR_INTERVAL * f32::from(star))) {
            particles.spray(self.summit, STARS);
            for colour in GROUP_COLOURS.into_iter().filter(|_| star > 0) {
                let confetti =
                    Spray { kind: Kind::Confetti, colour, count: 18, size: 0.3, seconds: 3.0, speed: [13.0, 13.0] };
                particles.spray(self.summit, confetti);
            }
        }
        if self.stars == 1 && passes(VERDICT_SECONDS + 0.9) {
            particles.spray(self.post, POOF);
        }
    }

    pub fn is_over(&self, now: &Moment) -> bool {
        now.time - self.won_at > JUDGING_SECONDS
    }

    pub fn mood(&self, now: &Moment) -> Mood {
        let since = now.time - self.won_at;
        let (attention, relief) =
            (smoothstep(0.3, 0.6, since - ARRIVES), smoothstep(0.3, 0.5, since - VERDICT_SECONDS));
        Mood { judge: self.post, attention, relief, stars: self.stars }
    }

    pub fn draw(&self, site: &Site, now: &Moment, view: &View, out: &mut Vec<Item>) {
        let since = now.time - self.won_at;
        if since <= ARRIVES {
            return;
        }
        let mut feet = self.post + self.outward * WALK * (1.0 - (since - ARRIVES) / (MEASURES - ARRIVES)).max(0.0);
        feet.y = site.floor_near(feet, 1.0).unwrap_or(feet.y);
        let to_stone = math::heading(-self.outward);
        let heading = to_stone + math::wrap(self.to_crew - to_stone) * smoothstep(0.0, 0.3, since - THINKS);
        let stance = placed(feet, heading, STATURE * pop(since - ARRIVES));
        let tint = crate::model::Colour::WHITE;
        let judge = Figure { model: kit::prefab("judge"), hat: 0, tint, finish: Finish::Figure, stance, brawn: 1.0 };
        judge.draw(&self.posture(since), out);
        // The stars go again, to leave the monument clear.
        let staying = smoothstep(JUDGING_SECONDS + 1.0, JUDGING_SECONDS + 0.5, since);
        if since > THINKS && staying > 0.0 {
            let board = billboard(view, self.summit).prepend_scaling(1.5 * pop(since - THINKS) * staying);
            let earned = |star: u8| {
                pop(since - VERDICT_SECONDS - STAR_INTERVAL * f32::from(star)) * f32::from(star < self.stars)
            };
            star_row(&board, earned, out);
        }
    }

    fn posture(&self, since: f32) -> Posture {
        let beat = |hertz: f32| (TAU * hertz * since).sin();
        let rest = Posture::of(Act::Idle, 0.0, 0.0);
        let strut = Posture { lean: -0.15, nod: -0.4, arms: [-0.6, 0.6], ..Posture::of(Act::Run, since * 0.7, 0.0) };
        let tap = [-0.7, 0.5 + 0.35 * beat(2.5).abs()];
        let measure = Posture { lean: 0.35, sway: 0.3 * beat(0.8), nod: -0.1, arms: tap, legs: [-0.6, 0.3], ..rest };
        let think =
            Posture { nod: -0.3, glance: 0.3, arms: [1.9 + 0.15 * beat(4.0), 0.4], spread: [-0.5, 0.2], ..rest };
        let after = (since - VERDICT_SECONDS).max(0.0);
        let verdict = match self.stars {
            // He forgets his dignity.
            3 => Posture {
                spin: TAU * smoothstep(0.2, 1.0, after),
                hat: 1.6 * (PI * (after / 1.3).min(1.0)).sin(),
                ..Posture::of(Act::Cheer, after, 0.0)
            },
            // It will do.
            2 => Posture {
                nod: 0.2 * beat(1.4),
                sway: 0.1 * beat(0.7),
                arms: [0.7, 0.5],
                spread: [1.3 + 0.25 * beat(1.4), 0.5],
                ..rest
            },
            // He teeters, faints, and twitches.
            _ => {
                let fall = ((after - 0.45) / 0.45).clamp(0.0, 1.0).powi(2);
                let legs = [fall * (0.8 + 0.15 * beat(3.0)), 0.0];
                Posture {
                    lean: -1.5 * fall - 0.05 * beat(5.0) * (1.0 - fall),
                    lift: 0.3 * fall,
                    arms: [2.6, 0.0],
                    spread: [0.3, 1.2],
                    legs,
                    ..rest
                }
            }
        };
        let steps = [(MEASURES, measure), (THINKS, think), (VERDICT_SECONDS, verdict)];
        steps.iter().fold(strut, |posture, (beat, next)| posture.blend(next, smoothstep(0.0, 0.2, since - beat)))
    }
}

/// A size that springs from 0 to 1, overshooting, in about a third of a second.
fn pop(seconds: f32) -> f32 {
    if seconds <= 0.0 { 0.0 } else { 1.0 - (-9.0 * seconds).exp() * (16.0 * seconds).cos() }
}
