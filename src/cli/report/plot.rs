//! One measurement over a whole run, as SVG.

use std::ops::RangeInclusive;

use maud::{Markup, html};

use crate::replay::Clock;
use crate::run::{Sample, Series};

/// The plot's own units.
const WIDTH: usize = 200;
const HEIGHT: f32 = 100.0;

/// Each column shows the least and the most of its ticks, so that no spike is lost in a long run.
pub fn draw(series: Series, samples: &[Sample], ticks: RangeInclusive<u32>) -> Markup {
    let (low, high) = series.range(samples.iter().map(series.value));
    let y = |value: f32| (HEIGHT * (high - value) / (high - low)).round();
    let columns = samples.chunks(samples.len().div_ceil(WIDTH)).map(|ticks| {
        ticks
            .iter()
            .map(series.value)
            .fold((f32::MAX, f32::MIN), |(least, most), value| (least.min(value), most.max(value)))
    });
    let columns: Vec<_> = columns.enumerate().collect();
    let outline =
        columns.iter().map(|&(x, (_, most))| (x, most)).chain(columns.iter().rev().map(|&(x, (least, _))| (x, least)));
    let points: Vec<_> = outline.map(|(x, value)| format!("{x},{}", y(value))).collect();
    let width = columns.len().max(2) - 1;
    html! {
        figure.plot {
            figcaption { b { (series.name) } span { (format!("{low:.2} to {high:.2} {}", series.unit)) } }
            svg viewBox=(format!("0 -4 {width} {}", HEIGHT + 8.0)) preserveAspectRatio="none" role="img" aria-label=(series.name) {
                @if low < 0.0 { path.zero d=(format!("M0 {}H{width}", y(0.0))) {} }
                polygon points=(points.join(" ")) {}
            }
            figcaption { span { (Clock(*ticks.start()).to_string()) } span { (Clock(*ticks.end()).to_string()) } }
        }
    }
}
