//! Sticks and buttons on the screen, for thumbs. They show from a touch until a key or a pad is used.
//!
//! Each side has a group's stick, Jump and Grab. A thumb cannot work a stick and a button at once, so:
//! - while only one stick is held, the other side's buttons are lent to it;
//! - a thumb that slides off a button keeps it down, and steers its own side's group.

use std::collections::BTreeMap;

use egui::{Align2, Color32, Context, Event, Pos2, Rect, Role, Sense, StrokeKind, TouchPhase, Vec2, WidgetInfo, vec2};

use super::icons;
use super::input::{Control, Controls, Device, past_dead_zone};
use super::look::{self, CREAM, GOLD, INK};
use crate::math;

/// Sizes here are in units, of which a phone's shorter side has this many. A unit is about a sixth of a millimetre.
const SHORT_SIDE: f32 = 390.0;
/// On a larger screen a unit grows to this many of the system's points, and no further.
const LARGEST_UNIT: f32 = 1.25;
/// How far a thumb goes for full tilt.
const TRAVEL: f32 = 40.0;
/// A thumb that has gone this far from a button has slid off it.
const SLIDE: f32 = 18.0;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Stick(usize),
    /// The number in it is the side's.
    Button(Control),
}

struct Finger {
    part: Part,
    /// What it holds down.
    holds: Option<Control>,
    /// Where it would have no tilt, and where it is.
    from: Pos2,
    at: Pos2,
    /// The side whose group it steers.
    steers: Option<usize>,
}

#[derive(Default)]
pub struct Touch {
    /// The sticks show the groups that they steer.
    pub hats: crate::present::Hats,
    fingers: BTreeMap<u64, Finger>,
}

impl Touch {
    /// `playing` is whether the crew is being steered, as against a menu.
    pub fn show(&mut self, ctx: &Context, controls: &mut Controls, playing: bool) {
        let (unit, was_shown) = (unit(ctx), controls.is_by_touch());
        let parts = layout(ctx.content_rect(), unit, controls);
        for event in ctx.input(|input| input.events.clone()) {
            let Event::Touch { id, phase, pos, .. } = event else { continue };
            match phase {
                TouchPhase::Start => {
                    controls.last_device = Device::Touch;
                    let under = parts.iter().find(|(_, rect)| playing && was_shown && rect.contains(pos));
                    self.fingers.extend(under.map(|&(part, rect)| (id.0, self.press(part, rect, pos))));
                }
                TouchPhase::Move => self.fingers.get_mut(&id.0).into_iter().for_each(|finger| finger.slide(pos, unit)),
                TouchPhase::End | TouchPhase::Cancel => _ = self.fingers.remove(&id.0),
            }
            // After each, since a quick tap may be over before the next frame.
            self.tell(controls, unit);
        }
        if playing && controls.is_by_touch() {
            parts.into_iter().for_each(|(part, rect)| self.draw(ctx, controls, part, rect, unit));
        } else {
            self.fingers.clear();
            self.tell(controls, unit);
        }
    }

    fn press(&self, part: Part, rect: Rect, at: Pos2) -> Finger {
        match part {
            Part::Stick(side) => Finger { part, holds: None, from: rect.center(), at, steers: Some(side) },
            Part::Button(own) => Finger { part, holds: Some(self.meaning(own)), from: at, at, steers: None },
        }
    }

    /// What a button would do if it were pressed now.
    fn meaning(&self, button: Control) -> Control {
        let is_held = |side| self.fingers.values().any(|finger| finger.part == Part::Stick(side));
        let user = |side: usize| if is_held(1 - side) && !is_held(side) { 1 - side } else { side };
        match button {
            Control::Jump(side) => Control::Jump(user(side)),
            Control::Action(side) => Control::Action(user(side)),
            other => other,
        }
    }

    fn tell(&self, controls: &mut Controls, unit: f32) {
        let tilt = |side| {
            let own = self.fingers.values().filter(|finger| finger.steers == Some(side));
            let way = own.fold(Vec2::ZERO, |sum, finger| sum + (finger.at - finger.from)) / (TRAVEL * unit);
            past_dead_zone(math::Vec2::new(way.x, -way.y))
        };
        controls.touch([0, 1].map(tilt), self.fingers.values().filter_map(|finger| finger.holds).collect());
    }

    fn draw(&self, ctx: &Context, controls: &Controls, part: Part, rect: Rect, unit: f32) {
        let finger = self.fingers.values().find(|finger| finger.part == part);
        let (label, name) = match part {
            Part::Stick(side) => ("", format!("{} stick", ["Left", "Right"][side])),
            Part::Button(own @ (Control::Jump(side) | Control::Action(side))) => {
                (own.touch_name(), format!("{} {}", ["Left", "Right"][side], own.touch_name()))
            }
            Part::Button(Control::Pause) => ("Menu", "Menu".to_owned()),
            Part::Button(own) => (own.touch_name(), own.touch_name().to_owned()),
        };
        // An area of its own keeps a touch here from being a click on the ground.
        let area = egui::Area::new(egui::Id::unique(&name)).fixed_pos(rect.min).constrain(false).fade_in(false);
        let painter = area.show(ctx, |ui| {
            let (_, response) = ui.allocate_exact_size(rect.size(), Sense::CLICK | Sense::DRAG);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
            ctx.layer_painter(ui.layer_id())
        });
        let (painter, ground) = (painter.inner, if finger.is_some() { GOLD } else { CREAM.gamma_multiply(0.85) });
        let colour = |side| look::group_colour(controls.group_of(side));
        let rim: Color32 = match part {
            Part::Stick(side) => {
                let tilt = controls.thumb(side);
                let knob = rect.center() + vec2(tilt.x, -tilt.y) * 30.0 * unit;
                painter.circle(rect.center(), 50.0 * unit, CREAM.gamma_multiply(0.3), (3.0 * unit, colour(side)));
                painter.circle(knob, 26.0 * unit, ground, (1.5 * unit, INK));
                return icons::hat(&painter, knob, 19.0 * unit, self.hats, controls.group_of(side));
            }
            Part::Button(own) => match finger.and_then(|finger| finger.holds).unwrap_or(self.meaning(own)) {
                Control::Jump(side) | Control::Action(side) => colour(side),
                Control::Set => GOLD,
                _ => Color32::TRANSPARENT,
            },
        };
        let face = rect.shrink(3.0 * unit);
        let corner = if rim == Color32::TRANSPARENT { 10.0 * unit } else { face.height() / 2.0 };
        painter.rect(face, corner, ground, (3.5 * unit, rim), StrokeKind::Inside);
        look::write(&painter, rect.center(), Align2::CENTER_CENTER, label, 14.0 * unit, INK);
    }
}

impl Finger {
    fn slide(&mut self, to: Pos2, unit: f32) {
        self.at = to;
        if let Part::Button(own @ (Control::Jump(side) | Control::Action(side))) = self.part
            && self.from.distance(to) > SLIDE * unit
        {
            (self.holds, self.steers) = (Some(own), Some(side));
        }
    }
}

/// In egui's points.
fn unit(ctx: &Context) -> f32 {
    (ctx.content_rect().size().min_elem() / SHORT_SIDE).min(LARGEST_UNIT / ctx.zoom_factor())
}

/// Each part, and where a touch counts for it.
fn layout(screen: Rect, unit: f32, controls: &Controls) -> Vec<(Part, Rect)> {
    // Upright, the cards at the foot of the screen are as wide as the gap between the sticks.
    let foot = if screen.aspect_ratio() < 1.3 { 90.0 } else { 0.0 };
    let square = |centre: Pos2, side: f32| Rect::from_center_size(centre, Vec2::splat(side * unit));
    let low = |side: usize, inward: f32, up: f32| {
        [screen.left_bottom(), screen.right_bottom()][side] + vec2([inward, -inward][side], -up - foot) * unit
    };
    let mut parts = vec![(Part::Button(Control::Set), square(low(1, 40.0, 236.0), 60.0))];
    for side in 0..2 {
        parts.push((Part::Stick(side), square(low(side, 72.0, 72.0), 128.0)));
        parts.push((Part::Button(Control::Jump(side)), square(low(side, 40.0, 168.0), 62.0)));
        parts.push((Part::Button(Control::Action(side)), square(low(side, 106.0, 168.0), 62.0)));
    }
    let swap = (0..controls.groups).any(|group| controls.is_benched(group)).then_some(Control::Swap);
    for (place, control) in [Control::Pause, Control::Back, Control::Recall].into_iter().chain(swap).enumerate() {
        let centre = vec2(-36.0 - 60.0 * (place % 2) as f32, 28.0 + 44.0 * (place / 2) as f32);
        let rect = Rect::from_center_size(screen.right_top() + centre * unit, vec2(60.0, 44.0) * unit);
        parts.push((Part::Button(control), rect));
    }
    parts
}
