use std::sync::LazyLock;

use sarsen::camera::{Design, ShotKind};
use sarsen::level::{self, Level, MONUMENTS, Monument};
use sarsen::replay::Clock;
use sarsen::run::{Course, Proof};
use sarsen::sim::HZ;

use crate::sim::yard;

static LEVELS: LazyLock<Vec<(&str, Level)>> =
    LazyLock::new(|| level::built_in_ids().into_iter().map(|id| (id, yard::built_in(id))).collect());
static PROOFS: LazyLock<Vec<Proof>> =
    LazyLock::new(|| LEVELS.iter().map(|(_, level)| Proof::of(&Course::new(level.clone()))).collect());

fn proved() -> impl Iterator<Item = (&'static str, &'static Level, &'static Proof)> {
    LEVELS.iter().zip(&*PROOFS).map(|((id, level), proof)| (*id, level, proof))
}

fn levels_of(monument: &Monument) -> Vec<&'static (&'static str, Level)> {
    LEVELS.iter().filter(|(id, _)| monument.levels().contains(id)).collect()
}

fn assert_none(faults: impl Iterator<Item = String>) {
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn six_monuments_have_five_levels_each_and_a_theme_of_their_own() {
    let mut themes = Vec::new();
    for levels in MONUMENTS.iter().map(levels_of) {
        let theme = levels[0].1.theme;
        assert!(levels.len() == 5 && levels.iter().all(|(_, level)| level.theme == theme) && !themes.contains(&theme));
        themes.push(theme);
    }
    let mut ids = yard::all_ids();
    ids.sort_unstable();
    assert!(ids.is_sorted_by(|a, b| a < b), "two built-in levels have one id");
}

#[test]
fn every_level_has_a_hint_and_a_tour_and_most_set_only_distance_and_angle() {
    let tours = |level: &Level| level.camera.shot.iter().any(|shot| shot.kind == ShotKind::Opening);
    assert_none(LEVELS.iter().filter(|(_, level)| level.hint.is_none() || !tours(level)).map(|(id, _)| id.to_string()));
    let is_plain = |own: &Design| {
        let (shot, blocker) = (own.shot.clone(), own.blocker.iter().filter(|it| it.secret).cloned().collect());
        *own == Design { distance: own.distance, angle: own.angle, shot, blocker, ..Design::default() }
    };
    assert!(LEVELS.iter().filter(|(_, level)| is_plain(&level.camera)).count() >= 24);
}

#[test]
fn later_levels_hold_every_earlier_stone_set_true() {
    for levels in MONUMENTS.iter().map(levels_of) {
        let mut due = Vec::new();
        for (id, level) in levels {
            let laid = level.props.iter().filter_map(|prop| {
                let solid = level.prop_solid(prop);
                assert!(prop.laid.is_none() || !prop.is_live(), "{id}: {prop:?}");
                Some((prop.laid.clone()?, (solid.start, solid.size, solid.form, prop.model.clone())))
            });
            let mut laid: Vec<_> = laid.collect();
            laid.sort_by_key(|(name, _)| name.clone());
            assert_eq!(laid, due, "{id}");
            due.extend(level.stones.iter().filter_map(|stone| {
                let (solid, goal) = (level.stone_solid(stone), level.goal(stone)?);
                let name = format!("{id}/{}", stone.name.as_ref().expect("progress keeps a stone by its name"));
                Some((name, (goal, solid.size, solid.form, stone.model.clone())))
            }));
            due.sort_by_key(|(name, _)| name.clone());
        }
    }
}

#[test]
fn every_level_is_won_well_won_clumsily_and_kept_in_view() {
    assert_none(proved().flat_map(|(id, _, proof)| proof.faults().into_iter().map(move |it| format!("{id}: {it}"))));
}

#[test]
fn pushing_straight_loses_at_least_half_of_the_levels() {
    assert!(proved().filter(|(.., proof)| proof.straight.is_none()).count() >= 15);
}

#[test]
fn every_level_takes_one_to_three_minutes_and_its_par_can_be_met() {
    assert_none(proved().filter_map(|(id, level, proof)| {
        let (exact, usual) = (proof.exact[0].outcome.time(), Clock(proof.usual_ticks().unwrap_or(0)));
        let par = Clock::par(level).unwrap_or(Clock(0));
        let fits = (60 * HZ..=180 * HZ).contains(&usual.0) && (exact.0..exact.0 * 3 / 2).contains(&par.0);
        (!fits).then(|| format!("{id}: the autopilot takes {exact} and the clumsy one {usual}; par is {par}"))
    }));
}

#[test]
fn no_direction_is_held_for_over_five_seconds() {
    let dull = proved().filter(|(.., proof)| proof.longest_hold.ticks > 5 * HZ);
    assert_none(dull.map(|(id, _, proof)| format!("{id}: {:?}", proof.longest_hold)));
}

#[test]
fn each_monument_has_a_secret_that_can_be_reached() {
    let found = proved().filter(|(.., proof)| proof.finds_secret).filter_map(|(id, ..)| Monument::of(id));
    assert_eq!(found.collect::<Vec<_>>(), [0, 1, 2, 3, 4, 5]);
}
