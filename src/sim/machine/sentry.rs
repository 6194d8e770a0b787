//! Sentries, and the shots that they lob.

use rapier3d::prelude::{Collider, QueryFilter, Ray};

use super::hazards::KNOCK_LIFT;
use super::lob;
use crate::level::{Prop, limits};
use crate::math::{self, UP, Vec3};
use crate::sim::{DT, Event, GRAVITY, State, Tick, crew, ticks};

/// How high a shot goes. It is then 1.4 s in the air, which is time to get out from under it.
const ARC: f32 = 4.0;
/// It holds fire until it is aimed within this many radians.
const ON_AIM: f32 = 0.05;
/// Within this many metres of a burst people are knocked back: at this many m/s from its middle, half that at its rim.
const SPLASH: (f32, f32) = (2.5, 9.0);

#[derive(Clone, Default)]
pub struct Aim {
    /// From the way that the prop faces.
    angle: f32,
    loading_ticks: u32,
}

#[derive(Clone)]
pub struct Shot {
    pub at: Vec3,
    velocity: Vec3,
    sentry: usize,
}

pub fn run(state: &mut State, tick: &mut Tick, index: usize, prop: &Prop) {
    let Some(sentry) = &prop.sentry else { return };
    let machine = &mut state.machines[index];
    // Another behaviour that moves it has set its place afresh, with no aim in it.
    if !prop.is_driven() && !prop.is_dynamic() {
        machine.shown.place = machine.start;
    }
    let at = machine.shown.place.at;
    let people = state.people.iter().filter(|person| person.is_afoot()).map(|person| person.feet);
    let nearest = people.min_by(|a, b| (a - at).norm_squared().total_cmp(&(b - at).norm_squared()));
    let quarry = nearest.filter(|feet| machine.powered && (feet - at).norm() < sentry.range);
    let reload = ticks(sentry.reload);
    if let Some(feet) = quarry {
        let off = math::wrap(math::heading(feet - at) - math::heading(machine.forward()) - machine.aim.angle);
        let most = sentry.turn_rate.to_radians() * DT;
        let aim = &mut machine.aim;
        aim.angle = math::wrap(aim.angle + off.clamp(-most, most));
        aim.loading_ticks = (aim.loading_ticks + 1).min(reload);
        if aim.loading_ticks == reload && off.abs() < ON_AIM && state.shots.len() < limits::SHOTS {
            aim.loading_ticks = 0;
            let muzzle = at + UP * machine.half.y;
            state.shots.push(Shot { at: muzzle, velocity: lob(muzzle, feet, ARC), sentry: index });
            tick.events.push(Event::Fired { prop: index as u16 });
        }
    }
    machine.set_charge(machine.aim.loading_ticks as f32 / reload as f32);
    machine.shown.place.rotation = math::rotation(UP, machine.aim.angle) * machine.shown.place.rotation;
}

pub fn fly(state: &mut State, tick: &mut Tick) {
    let mut bursts = Vec::new();
    state.shots.retain_mut(|shot| {
        let step = (shot.velocity - UP * GRAVITY * DT / 2.0) * DT;
        let stops_it = |_, other: &Collider| tick.stage.tag(other).machine != Some(shot.sentry) && other.is_enabled();
        let ray = Ray::new(shot.at.into(), step.into());
        let hit = state.physics.cast_ray(&ray, 1.0, true, QueryFilter::new().predicate(&stops_it));
        shot.at += step * hit.map_or(1.0, |(_, share)| share);
        shot.velocity.y -= GRAVITY * DT;
        bursts.extend(hit.map(|_| (shot.at, shot.velocity)));
        hit.is_none() && shot.at.y > tick.stage.abyss
    });
    for (at, velocity) in bursts {
        tick.events.push(Event::Burst { at });
        for person in 0..state.people.len() {
            let away = state.people[person].feet + UP * 0.5 - at;
            if away.norm() < SPLASH.0 {
                let way = math::flat(away).try_normalize(0.4).or(math::flat_unit(velocity)).unwrap_or(Vec3::x());
                let speed = SPLASH.1 * (1.0 - 0.5 * away.norm() / SPLASH.0);
                crew::knock(state, tick, person, (way + UP * KNOCK_LIFT) * speed);
            }
        }
    }
}
