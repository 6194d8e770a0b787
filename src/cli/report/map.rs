//! A level from above, with every run's paths and where things went wrong, as SVG. X is across and Z is down.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::entry::{Entry, Trail};
use crate::ground::{CHUNK, Ground};
use crate::level::{Level, Material, Solid};
use crate::math::{Bounds, Placement, Vec3};
use crate::model::Colour;
use crate::present::GROUP_COLOURS;
use crate::replay::Clock;
use crate::run::IncidentKind;

/// Metres round the ground.
const BORDER: f32 = 3.0;
/// Each kind that is marked, and its shape about the origin, in metres.
const MARKS: [(IncidentKind, &str); 4] = [
    (IncidentKind::KnockBack, "M-.4 0a.4 .4 0 1 0 .8 0a.4 .4 0 1 0-.8 0"),
    (IncidentKind::Fall, "M-.7-.5H.7L0 .7Z"),
    (IncidentKind::Stuck, "M-.6-.6H.6V.6H-.6Z"),
    (IncidentKind::StoneLost, "M0-1L1 0 0 1-1 0Z"),
];
/// Of each kind in each run.
const MOST_MARKS: usize = 200;

pub fn draw(level: &Level, runs: &[&Entry]) -> Markup {
    let ground = Ground::sketch(level);
    let things = level.props.iter().map(|prop| prop.at).chain(level.stones.iter().map(|stone| stone.at));
    let bounds = ground.bounds().union(&Bounds::around(things)).grown(BORDER);
    let opacity = (1.5 / (runs.len() as f32).sqrt()).clamp(0.12, 0.9);
    let trails = |of_stones: bool| {
        runs.iter().flat_map(|run| &run.trails).filter(move |trail| trail.group.is_none() == of_stones)
    };
    html! {
        svg.map viewBox=(format!("{} {} {} {}", bounds.min.x, bounds.min.z, bounds.size().x, bounds.size().z)) role="img" aria-label="Map" {
            @for (fill, shape) in floors(&ground) { path.floor fill=(fill) d=(shape) {} }
            @for prop in &level.props { @let solid = level.prop_solid(prop); path.prop d=(footprint(&solid, &solid.start)) {} }
            @for stone in &level.stones {
                @let solid = level.stone_solid(stone);
                path.stone d=(footprint(&solid, &solid.start)) {}
                @if let Some(goal) = level.goal(stone) { path.target d=(footprint(&solid, &goal)) {} }
            }
            g.people stroke-opacity=(opacity) {
                @for trail in trails(false) { path stroke=(css(GROUP_COLOURS[usize::from(trail.group.unwrap_or(0))])) d=(line(trail)) {} }
            }
            g.stones stroke-opacity=(opacity) { @for trail in trails(true) { path d=(line(trail)) {} } }
            @for (kind, shape) in MARKS {
                @for run in runs {
                    @for incident in run.incidents.iter().filter(|incident| incident.kind == kind).take(MOST_MARKS) {
                        path class=(format!("mark {kind:?}")) d=(shape) transform=(format!("translate({:.1} {:.1})", incident.at.x, incident.at.z)) {
                            title { (kind.name()) " at " (Clock(incident.tick).to_string()) " in run " (run.number) }
                        }
                    }
                }
            }
        }
        p.legend {
            @for (kind, shape) in MARKS { (key(&format!("mark {kind:?}"), shape, kind.name())) }
            (key("stone", "M-.9-.6H.9V.6H-.9Z", "Stone's start"))
            (key("target", "M-.9-.6H.9V.6H-.9Z", "Target"))
            (key("stones", "M-1 0H1", "Stone's path"))
            span { "Thin lines are the groups' paths. Higher ground is paler." }
        }
    }
}

fn key(class: &str, shape: &str, name: &str) -> Markup {
    html! { span { svg viewBox="-1.2 -1.2 2.4 2.4" { path class=(class) d=(shape) {} } (name) } }
}

/// The tops of the ground, as one path for each colour.
fn floors(ground: &Ground) -> BTreeMap<String, String> {
    let (bounds, mut paths) = (ground.bounds(), BTreeMap::<_, String>::new());
    let fill = |cell: [i32; 2]| {
        let span = ground.column(cell).last()?;
        let height = (span.top(cell[0] as f32 + 0.5, cell[1] as f32 + 0.5) - bounds.min.y) / bounds.size().y.max(8.0);
        Some(css(tint(span.material).scaled(0.8).mix(Colour::WHITE, (height * 16.0).round() / 24.0)))
    };
    for [left, top] in ground.chunks().map(|chunk| chunk.map(|index| index * CHUNK)) {
        for z in top..top + CHUNK {
            let row: Vec<_> = (left..left + CHUNK).map(|x| (x, fill([x, z]))).collect();
            for run in row.chunk_by(|a, b| a.1 == b.1) {
                if let (x, Some(colour)) = &run[0] {
                    *paths.entry(colour.clone()).or_default() += &format!("M{x} {z}h{0}v1h-{0}z", run.len());
                }
            }
        }
    }
    paths
}

fn tint(material: Material) -> Colour {
    Colour::hex(match material {
        Material::Path => 0xddb97f,
        Material::Sand => 0xecd7a0,
        Material::Rock => 0xa8a0a8,
        Material::Wood => 0xcf9558,
        Material::Ice => 0xb5e6f7,
        Material::Mud => 0x7a5238,
        _ => 0x86c058,
    })
}

fn css(Colour([r, g, b, _]): Colour) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

fn footprint(solid: &Solid, place: &Placement) -> String {
    let corner = |[x, z]: [f32; 2]| place.world_from_local(Vec3::new(x * solid.size.x, 0.0, z * solid.size.z));
    stretch(&[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(corner)) + "Z"
}

fn line(trail: &Trail) -> String {
    trail.stretches.iter().filter(|points| points.len() > 1).map(|points| stretch(points)).collect()
}

fn stretch(points: &[Vec3]) -> String {
    let points: Vec<_> = points.iter().map(|point| format!("{:.1} {:.1}", point.x, point.z)).collect();
    format!("M{}", points.join(" "))
}
