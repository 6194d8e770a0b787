//! What is drawn over the level whatever the tool: the selection, wires, paths, the plan and the camera's boxes.

use egui::Color32;

use super::viewport::Viewport;
use super::work::Work;
use crate::edit::{self, Id, Kind, Part};
use crate::level::{Level, Names, Verb};
use crate::math::{UP, Vec3};
use crate::ui::look::{CREAM, DANGER, GOLD, INK};

pub const WIRE: Color32 = Color32::from_rgb(0x22, 0xc4, 0xd6);
pub const PATH: Color32 = Color32::from_rgb(0xff, 0x8a, 0x2b);
pub const PLAN: Color32 = Color32::from_rgb(0xf2, 0x5c, 0xb0);
pub const CAMERA: Color32 = Color32::from_rgb(0x9d, 0x7b, 0xff);
/// The most selected things that are outlined one by one, and the most problems that are flagged.
const MOST_OUTLINES: usize = 300;
const MOST_FLAGS: usize = 30;

fn camera_boxes(level: &Level) -> impl Iterator<Item = (Part, edit::Body)> {
    let parts = [Kind::Zone, Kind::Blocker, Kind::Shot].into_iter().flat_map(|kind| kind.ids(level)).map(Part::from);
    parts.filter_map(|part| part.body(level).map(|body| (part, body)))
}

/// Every dot that can be clicked. Each of the camera's boxes has one on its top.
pub fn dots(work: &Work) -> Vec<(Part, Vec3)> {
    let level = work.level();
    let tops = camera_boxes(level).map(|(part, body)| (part, body.place.at + UP * body.half.y));
    edit::dots(level).into_iter().chain(tops).filter(|(part, _)| work.layers.shows(level, part.id)).collect()
}

pub fn draw(view: &Viewport, work: &Work) {
    let level = work.level();
    for (part, body) in camera_boxes(level) {
        view.outline(&body, (1.5, if part.id.kind == Kind::Blocker { INK } else { CAMERA }));
        view.label(body.place.at + UP * body.half.y, 20.0, &part.id.to_string(), CREAM);
    }
    for shot in &level.camera.shot {
        shot.points.windows(2).for_each(|pair| view.arrow(pair[0].eye.into(), pair[1].eye.into(), CAMERA));
        shot.points.iter().for_each(|point| view.line(point.eye.into(), point.look_at.into(), (1.0, CAMERA)));
    }
    let names = level.names();
    machines(view, work, &names);
    plan(view, work, &names);
    for body in work.selection.iter().take(MOST_OUTLINES).filter_map(|part| part.body(level)) {
        view.outline(&body, (4.0, INK.gamma_multiply(0.35)));
        view.outline(&body, (2.0, GOLD));
    }
    for (part, at) in dots(work) {
        let colour = match part.id.kind {
            _ if work.selection.contains(&part) => GOLD,
            Kind::Order => PLAN,
            Kind::Stone | Kind::Prop => PATH,
            _ => CAMERA,
        };
        view.dot(at, 6.0, colour);
    }
    for bounds in work.troubles.iter().take(MOST_FLAGS).filter_map(|trouble| trouble.part.bounds(level)) {
        view.label(bounds.centre() + UP * bounds.size().y / 2.0, 14.0, "!", DANGER);
    }
}

fn chain(view: &Viewport, points: impl IntoIterator<Item = Vec3>, colour: Color32) {
    points.into_iter().reduce(|from, to| {
        view.arrow(from, to, colour);
        to
    });
}

fn machines(view: &Viewport, work: &Work, names: &Names) {
    let level = work.level();
    let centre = |id: Id| Part::from(id).bounds(level).map(|bounds| bounds.centre());
    for (index, prop) in level.live_props().filter(|(index, _)| work.layers.shows(level, Kind::Prop.at(*index))) {
        chain(view, [prop.at].into_iter().chain(prop.moves.iter().flat_map(|moves| moves.path.iter().copied())), PATH);
        chain(view, [prop.at].into_iter().chain(prop.launches.as_ref().and_then(|launches| launches.to)), PATH);
        let on = prop.when.iter().chain(prop.hangs.iter().flat_map(|hangs| &hangs.against)).map(|name| (name, WIRE));
        for (name, colour) in on.chain(prop.unless.iter().map(|name| (name, DANGER))) {
            chain(
                view,
                names.get(name).map(Id::from).into_iter().chain([Kind::Prop.at(index)]).filter_map(centre),
                colour,
            );
        }
    }
    for (id, stone) in Kind::Stone.ids(level).zip(&level.stones).filter(|(id, _)| work.layers.shows(level, *id)) {
        let (way, end) =
            ([stone.at].into_iter().chain(stone.route.iter().copied()), stone.target.map(|target| target.at));
        if !stone.route.is_empty() {
            chain(view, way.chain(end), PATH);
        } else if let Some(end) = end.filter(|_| work.selection.iter().any(|part| part.id == id)) {
            view.line(stone.at, end, (1.5, CREAM));
        }
    }
}

/// Each order is an arrow from where its stone, or else the crew, last was.
fn plan(view: &Viewport, work: &Work, names: &Names) {
    let level = work.level();
    let mut places = std::collections::BTreeMap::new();
    for (number, order) in (1..).zip(&level.plan) {
        let about = order.stone.as_ref().or(order.prop.as_ref()).and_then(|name| names.get(name)).map(Id::from);
        let start = |id: Id| edit::points(level, id).first().map(|(_, at)| *at);
        let mover = about.filter(|_| matches!(order.verb, Verb::Push | Verb::Pull | Verb::Place)).unwrap_or(Id::CREW);
        let to = match (order.verb, about) {
            (Verb::Place, Some(id)) => level.stones.get(id.index).and_then(|stone| Some(stone.target?.at)),
            (Verb::Use, Some(id)) => start(id),
            (Verb::Wait | Verb::Turn, _) => None,
            _ => order.to,
        };
        if let Some((from, to)) = places.get(&mover).copied().or_else(|| start(mover)).zip(to) {
            view.arrow(from, to, PLAN);
            view.label(to, 18.0, &format!("{number}"), CREAM);
            places.extend([(mover, to), (Id::CREW, to)]);
        }
    }
}
