//! The smoothest path for an eye that is given its whole future.
//!
//! The path minimises the eye's squared acceleration plus its squared departure from home, within four flat limits a
//! tick. A limit that the path presses on acts as a stiff spring. With the springs chosen, the path is one banded linear
//! system; a fixed number of rounds chooses them and stiffens them, so the cost is linear in the ticks.

use nalgebra::{Matrix3, Vector3};

use crate::math::Vec3;

type Vector = Vector3<f64>;
type Block = Matrix3<f64>;

/// A metre from home costs as much as the square root of this many m/s².
const HOMING: f64 = 1.0;
/// The limits' springs, in the same unit: how they start, and how much stiffer each round makes them.
const FIRST_STIFFNESS: f64 = 2.0;
const STIFFENING: f64 = 1.8;
const ROUNDS: i32 = 22;
/// From this round on, a limit that has been pressed is never let go, so the choice cannot go round in circles.
const SETTLING_ROUND: i32 = 18;

/// What one tick asks of the eye: that `(eye - home)` along each of `sides` is at least its `least`.
pub(super) struct Station {
    pub home: Vec3,
    pub sides: [Vec3; 4],
    pub least: [f32; 4],
}

/// One row of the system, after the rows before it are eliminated: `x = value - next * x₊₁ - after * x₊₂`.
#[derive(Clone, Copy, Default)]
struct Row {
    value: Vector,
    next: Block,
    after: Block,
}

/// The eye for each station.
pub(super) fn smoothest(stations: &[Station], dt: f32) -> Vec<Vec3> {
    let mut rows = vec![Row::default(); stations.len()];
    let mut pressed = vec![[false; 4]; stations.len()];
    for round in 0..ROUNDS {
        for ((station, row), pressed) in stations.iter().zip(&rows).zip(&mut pressed) {
            let offset = row.value.cast::<f32>();
            let kept = pressed.map(|pressed| pressed && round >= SETTLING_ROUND);
            *pressed = std::array::from_fn(|k| kept[k] || station.sides[k].dot(&offset) < station.least[k]);
        }
        solve(stations, &pressed, FIRST_STIFFNESS * libm::pow(STIFFENING, round.into()), dt.into(), &mut rows);
    }
    stations.iter().zip(rows).map(|(station, row)| station.home + row.value.cast()).collect()
}

/// Leaves each tick's offset from home in its row's `value`.
fn solve(stations: &[Station], pressed: &[[bool; 4]], stiffness: f64, dt: f64, rows: &mut [Row]) {
    let count = stations.len();
    // The acceleration at tick `i` counts unless `i` is at either end, or beyond.
    let counts = |i: usize| if (1..count.saturating_sub(1)).contains(&i) { 1.0 / (dt * dt * dt * dt) } else { 0.0 };
    let home = |i: usize| stations.get(i).map_or(Vector::zeros(), |station| station.home.cast());
    let bend = |i: usize| (home(i.wrapping_sub(1)) - home(i) * 2.0 + home(i.wrapping_add(1))) * counts(i);
    let (mut older, mut old) = (Row::default(), Row::default());
    for (i, station) in stations.iter().enumerate() {
        let (before, here, after) = (counts(i.wrapping_sub(1)), counts(i), counts(i + 1));
        let mut diagonal = Block::from_diagonal_element(HOMING + before + 4.0 * here + after);
        let mut force = bend(i) * 2.0 - bend(i.wrapping_sub(1)) - bend(i + 1);
        for k in (0..4).filter(|k| pressed[i][*k]) {
            let side: Vector = station.sides[k].cast();
            diagonal += side * side.transpose() * stiffness;
            force += side * (f64::from(station.least[k]) * stiffness);
        }
        let on_old = Block::from_diagonal_element(-2.0 * (before + here)) - older.next * before;
        diagonal -= older.after * before + on_old * old.next;
        let inverse = diagonal.try_inverse().unwrap_or_default();
        rows[i] = Row {
            value: inverse * (force - older.value * before - on_old * old.value),
            next: inverse * (Block::from_diagonal_element(-2.0 * (here + after)) - on_old * old.after),
            after: inverse * after,
        };
        (older, old) = (old, rows[i]);
    }
    rows.iter_mut().rev().fold((Vector::zeros(), Vector::zeros()), |(next, after), row| {
        row.value -= row.next * next + row.after * after;
        (row.value, next)
    });
}
