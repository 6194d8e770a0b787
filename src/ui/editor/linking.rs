//! The tools that join one place to another: wire, path, plan and ruler.

use super::marks::{PATH, PLAN, WIRE};
use super::viewport::Viewport;
use super::work::Work;
use crate::edit::{Id, Kind, Part, Refusal};
use crate::level::Verb;
use crate::math::Vec3;
use crate::ui::look::{CREAM, GOLD, INK};

#[derive(Default)]
pub struct Linker {
    /// The switch that a wire is being drawn from, or the stone or prop that orders are being given about.
    pub held: Option<Id>,
    pub ruler: Option<[Vec3; 2]>,
    measuring: bool,
}

/// The stone or prop at a point of the screen.
fn thing_at(view: &Viewport, work: &Work, at: egui::Pos2) -> Option<Part> {
    work.pick(&view.ray(at)).map(|(part, _)| part).filter(|part| matches!(part.id.kind, Kind::Stone | Kind::Prop))
}

fn centre(work: &Work, id: Id) -> Option<Vec3> {
    Part::from(id).bounds(work.level()).map(|bounds| bounds.centre())
}

impl Linker {
    /// Outlines what the pointer is over, and draws a line to it from what is held. Returns that and the place.
    fn aim(
        &self,
        view: &Viewport,
        work: &Work,
        from: Option<Vec3>,
        colour: egui::Color32,
    ) -> (Option<Part>, Option<Vec3>) {
        let Some(at) = view.pointer.filter(|&at| view.rect.contains(at)) else { return (None, None) };
        let (thing, spot) = (thing_at(view, work, at), work.spot(&view.ray(at), work.snap));
        thing.iter().filter_map(|part| part.body(work.level())).for_each(|body| view.outline(&body, (2.0, colour)));
        from.zip(spot).into_iter().for_each(|(from, to)| view.arrow(from, to, colour));
        spot.into_iter().for_each(|spot| view.dot(spot, 4.0, colour));
        (thing, spot)
    }

    /// By a drag from one to the other, or a click on each.
    pub fn wire(&mut self, view: &Viewport, work: &mut Work) {
        let (over, _) = self.aim(view, work, self.held.and_then(|id| centre(work, id)), WIRE);
        if let Some(at) = view.pressed {
            let pressed = thing_at(view, work, at).map(|part| part.id);
            self.held = pressed.map(|pressed| self.held.unwrap_or(pressed));
        }
        let is_let_go = view.response.clicked() || view.response.drag_stopped_by(egui::PointerButton::Primary);
        if let Some((from, to)) = self.held.zip(over).filter(|(from, to)| is_let_go && *from != to.id) {
            let key = if view.modifiers.shift { "unless" } else { "when" };
            if work.step(|document| document.wire(from, to.id, key)).is_some() {
                work.selection = vec![to.id.into()];
            }
            self.held = None;
        }
    }

    pub fn path(&mut self, view: &Viewport, work: &mut Work) {
        let owner = work.selection.last().map(|part| part.id);
        let owner = owner.filter(|id| matches!(id.kind, Kind::Stone | Kind::Prop | Kind::Zone | Kind::Shot));
        let points = owner.map(|id| crate::edit::points(work.level(), id)).unwrap_or_default();
        let end = points.into_iter().rfind(|(key, _)| key != Part::TARGET).map(|(_, point)| point);
        let (over, spot) = self.aim(view, work, end, PATH);
        match (view.pressed, over.filter(|over| Some(over.id) != owner), owner.zip(spot)) {
            (Some(_), Some(over), _) if owner.is_none() || over.id.kind == Kind::Stone => {
                work.selection = vec![over.id.into()]
            }
            (Some(_), _, Some((id, mut at))) => {
                // A platform travels level unless its points are lifted afterwards.
                if let Some(end) = end.filter(|_| id.kind == Kind::Prop && work.document.get(id, "launches").is_none())
                {
                    at.y = end.y;
                }
                let added = work.step(|document| document.extend_path(id, at, view.pose.eye));
                work.selection = vec![added.unwrap_or(id.into())];
            }
            (Some(_), ..) => _ = work.report::<()>(Err(Refusal("Click a stone or a prop first.".to_owned()))),
            _ => {}
        }
    }

    pub fn plan(&mut self, view: &Viewport, work: &mut Work) {
        let level = work.level().clone();
        let after = work.selection.last().filter(|part| part.id.kind == Kind::Order).map(|part| part.id.index);
        let index = after.map_or(level.plan.len(), |after| after + 1);
        let name = self.held.and_then(|id| id.name(&level));
        let about_held = |order: &&crate::level::Order| order.stone.as_deref().or(order.prop.as_deref()) == name;
        let reached = level.plan[..index].iter().rev().filter(about_held).find_map(|order| order.to);
        let from = self.held.and_then(|id| reached.filter(|_| name.is_some()).or(centre(work, id)));
        let (over, spot) = self.aim(view, work, from, PLAN);
        if view.pressed.is_none() {
            return;
        }
        let prop = over.as_ref().and_then(|part| level.props.get(part.id.index).filter(|_| part.id.kind == Kind::Prop));
        let is_used = prop.is_some_and(|prop| {
            prop.is_switch() || prop.grants.is_some() || prop.cart.is_some() || prop.launches.is_some()
        });
        let (verb, about, to) = match (over, self.held, view.modifiers.shift) {
            (Some(part), ..) if part.key == Part::TARGET => (Verb::Place, Some(part.id), None),
            (Some(part), ..) if prop.is_none_or(|prop| prop.loose.is_some()) => return self.held = Some(part.id),
            (Some(part), None, _) if is_used => (Verb::Use, Some(part.id), None),
            (_, Some(held), pulls) => (if pulls { Verb::Pull } else { Verb::Push }, Some(held), spot),
            (_, None, jumps) => (if jumps { Verb::Jump } else { Verb::Go }, None, spot),
        };
        self.held.take_if(|_| verb == Verb::Place);
        if let Some(order) = work.step(|document| document.order(index, verb, about, to)) {
            work.selection = vec![order.into()];
        }
    }

    pub fn measure(&mut self, view: &Viewport, work: &Work) {
        let spot = |at| work.spot(&view.ray(at), work.snap);
        if let Some(start) = view.pressed.and_then(spot) {
            (self.ruler, self.measuring) = (Some([start; 2]), true);
        }
        if let Some(([_, end], now)) = self.ruler.as_mut().filter(|_| self.measuring).zip(view.pointer.and_then(spot)) {
            *end = now;
        }
        self.measuring &= view.down;
        view.hover().and_then(spot).into_iter().for_each(|at| view.dot(at, 4.0, GOLD));
        let Some([start, end]) = self.ruler else { return };
        let (way, corner) = (end - start, Vec3::new(end.x, start.y, end.z));
        [start, end].into_iter().for_each(|from| view.line(from, corner, (1.5, CREAM)));
        view.arrow(start, end, GOLD);
        [start, end].into_iter().for_each(|at| view.dot(at, 5.0, GOLD));
        let rise = if way.y.abs() < 0.005 {
            String::new()
        } else {
            format!(": {:.2} across, {:.2} up", way.xz().norm(), way.y)
        };
        view.label((start + end) / 2.0, 22.0, &format!("{:.2} m{rise}", way.norm()), INK);
    }
}
