//! Every action answers: which particles each event and each movement throws up.

use super::dice::Dice;
use super::land::Site;
use super::moment::Moment;
use super::particles::{Kind, Particles, Spray};
use super::theme::{CREAM, DANGER, GOLD, GROUP_COLOURS, IRON};
use crate::level::Material;
use crate::math::{self, UP, Vec3, flat};
use crate::model::Colour;
use crate::sim::{Act, Event, PERSON_HEIGHT};

const DUST: Spray = Spray { kind: Kind::Puff, colour: CREAM, count: 1, size: 0.2, seconds: 0.6, speed: [0.8, 0.8] };
pub(super) const POOF: Spray = Spray { count: 10, size: 0.4, speed: [4.0, 3.5], ..DUST };
pub(super) const STARS: Spray =
    Spray { kind: Kind::Star, colour: GOLD, count: 8, size: 0.4, seconds: 0.9, speed: [5.0, 7.0] };
const RING: Spray = Spray { kind: Kind::Ring, size: 1.2, seconds: 0.7, speed: [0.0; 2], ..DUST };
const CHIPS: Spray = Spray { kind: Kind::Chip, count: 6, size: 0.16, seconds: 0.7, speed: [3.0, 5.0], ..DUST };
const SPLASH: Spray =
    Spray { kind: Kind::Drop, colour: Colour::WHITE, count: 14, size: 0.22, seconds: 0.9, speed: [2.5, 9.0] };

#[derive(Default)]
pub(super) struct Effects {
    pub particles: Particles,
}

impl Effects {
    pub fn observe(&mut self, site: &Site, tick: &Moment) {
        for event in &tick.after.events {
            self.answer(site, tick, event);
        }
        self.people(site, tick);
        self.stones(site, tick);
        for &at in tick.after.shots.iter().filter(|_| tick.after.tick.is_multiple_of(3)) {
            self.particles.spray(at, Spray { speed: [0.2; 2], ..DUST });
        }
        self.particles.step();
    }

    /// `None` if the event names something that the frame lacks.
    fn answer(&mut self, site: &Site, tick: &Moment, event: &Event) -> Option<()> {
        let frame = tick.after;
        let feet = |person: u8| frame.people.get(usize::from(person)).map(|person| person.feet);
        let prop_at = |prop: u16| frame.props.get(usize::from(prop)).map(|prop| prop.place.at);
        let stone = |stone: u8| {
            let solid = site.level.stone_solid(site.level.stones.get(usize::from(stone))?);
            Some((frame.stones.get(usize::from(stone))?.place.at, solid.size))
        };
        let mut spray = |at: Vec3, spray: Spray| self.particles.spray(at, spray);
        match *event {
            Event::Jumped { person } => spray(feet(person)?, Spray { count: 4, speed: [2.0, 0.3], ..DUST }),
            Event::Landed { person, speed } => {
                spray(feet(person)?, Spray { count: 6, speed: [speed.min(10.0) * 0.5, 0.3], ..DUST })
            }
            Event::Knocked { person } => spray(feet(person)? + UP, Spray { count: 5, ..STARS }),
            Event::Returned { person } => spray(feet(person)? + UP * 0.6, POOF),
            Event::PropReturned { prop } => spray(prop_at(prop)?, POOF),
            Event::StoneReturned { stone: index } => {
                spray(stone(index)?.0, Spray { size: 0.8, speed: [10.0, 5.0], ..POOF })
            }
            Event::Thud { at, speed, .. } => {
                let count = (speed * 2.0).min(12.0) as usize;
                spray(at, Spray { count, speed: [3.0 + speed.min(8.0), 1.5], ..POOF });
                spray(at, Spray { count: count / 2, colour: site.palette.stone, ..CHIPS });
            }
            Event::Checkpoint { checkpoint, .. } => {
                let checkpoint = site.level.checkpoints.get(usize::from(checkpoint))?;
                spray(checkpoint.at + UP * 0.1, Spray { size: checkpoint.radius * 1.4, colour: GOLD, ..RING });
            }
            Event::Set { stone: index, stars } => {
                let (centre, size) = stone(index)?;
                let (foot, radius) = (centre - UP * (size.y / 2.0 - 0.1), size.xz().norm() / 2.0);
                spray(foot, Spray { size: radius * 3.0, colour: GOLD, seconds: 1.1, ..RING });
                spray(foot, Spray { count: 22, speed: [radius * 8.0, 1.0], seconds: 0.9, ..POOF });
                spray(
                    centre + UP * size.y / 2.0,
                    Spray { count: 6 * usize::from(stars), size: 0.6, seconds: 1.3, speed: [7.0, 10.0], ..STARS },
                );
            }
            Event::Refused => spray(stone(frame.active)?.0, Spray { size: 2.8, seconds: 0.35, colour: DANGER, ..RING }),
            Event::Switched { prop, on: true } => spray(prop_at(prop)?, RING),
            Event::Crumbled { prop } => {
                let (_, broken) = site.level.live_props().nth(usize::from(prop))?;
                let (colour, radius) = (site.palette.top(broken.material), site.level.prop_solid(broken).radius());
                spray(
                    prop_at(prop)?,
                    Spray { count: 14, size: 0.55, seconds: 1.2, speed: [radius * 1.5, 2.0], colour, ..CHIPS },
                );
            }
            Event::Launched { prop } => {
                spray(prop_at(prop)? + UP * 0.3, Spray { size: 2.5, ..RING });
                spray(prop_at(prop)?, Spray { speed: [3.0, 9.0], ..POOF });
            }
            Event::PickedUp { prop, group } => {
                spray(
                    prop_at(prop)?,
                    Spray { colour: GROUP_COLOURS[usize::from(group) % GROUP_COLOURS.len()], ..STARS },
                );
            }
            Event::Fired { prop } => {
                spray(prop_at(prop)? + UP * 0.5, Spray { count: 6, colour: IRON.scaled(2.2), ..POOF })
            }
            Event::Burst { at } => {
                spray(at + UP * 0.1, Spray { size: 2.8, seconds: 0.4, ..RING });
                spray(at, Spray { size: 0.55, colour: DANGER.mix(GOLD, 0.55), speed: [7.0, 6.0], ..POOF });
            }
            Event::Splash { at } => self.splash(at, 1.0),
            _ => {}
        }
        Some(())
    }

    fn splash(&mut self, at: Vec3, size: f32) {
        self.particles
            .spray(at, Spray { size: SPLASH.size * size, speed: SPLASH.speed.map(|v| v * size.sqrt()), ..SPLASH });
        self.particles.spray(at + UP * 0.05, Spray { size: 1.8 * size, seconds: 1.0, colour: Colour::WHITE, ..RING });
    }

    /// Splashes if something at `at`, moving at `velocity`, went into the sea during this tick.
    fn meet_sea(&mut self, site: &Site, at: Vec3, velocity: Vec3, size: f32) {
        if at.y <= site.sea && at.y - velocity.y * crate::sim::DT > site.sea {
            self.splash(flat(at) + UP * site.sea, size);
        }
    }

    fn people(&mut self, site: &Site, tick: &Moment) {
        for (beat, (person, velocity)) in (tick.after.tick..).step_by(7).zip(tick.people()) {
            self.meet_sea(site, person.feet, velocity, 1.0);
            let material = || site.ground.floor(person.feet + UP * 0.1).map_or(Material::Wood, |floor| floor.material);
            match person.act {
                Act::Run | Act::Slide if beat.is_multiple_of(9) => {
                    self.particles
                        .spray(person.feet, Spray { size: 0.15, seconds: 0.4, colour: dust(site, material()), ..DUST });
                }
                Act::Push | Act::Pull if beat.is_multiple_of(50) => {
                    let sweat = Spray {
                        count: 2,
                        size: 0.07,
                        seconds: 0.45,
                        speed: [2.0, 3.5],
                        colour: Colour::hex(0xbfeaff),
                        ..SPLASH
                    };
                    self.particles.spray(person.feet + UP * PERSON_HEIGHT * 0.85, sweat);
                }
                _ => {}
            }
        }
    }

    fn stones(&mut self, site: &Site, tick: &Moment) {
        for (own, (stone, velocity)) in site.level.stones.iter().zip(tick.stones()) {
            self.meet_sea(site, stone.place.at, velocity, 2.4);
            let speed = flat(velocity).norm();
            let mut dice = Dice::near(stone.place.at);
            if stone.on == Material::Air || speed < 0.2 || !dice.chance(0.1 + speed * 0.08) {
                continue;
            }
            // From the foot of either flank, where the crew does not hide it.
            let solid = site.level.stone_solid(own);
            let reach = |way: Vec3| way * solid.form.extent(solid.size / 2.0, stone.place.rotation.inverse() * way);
            let flank = math::toward(math::heading(velocity) + dice.pick(&[-1.0, 1.0]) * std::f32::consts::FRAC_PI_2);
            let at = stone.place.at + reach(-UP) + reach(flank) + reach(flat(velocity) / speed) * dice.spread(1.0);
            self.particles.spray(
                at,
                Spray { size: 0.2 + speed.min(4.0) * 0.04, seconds: 0.9, colour: dust(site, stone.on), ..DUST },
            );
        }
    }
}

fn dust(site: &Site, material: Material) -> Colour {
    site.palette.top(material).mix(CREAM, if material == Material::Mud { 0.1 } else { 0.75 })
}
