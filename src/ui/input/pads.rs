//! Gamepads: who has which, their sticks in play, and working menus with them.

use egui::{Context, FocusDirection, Key};

use super::{Control, Device};
use crate::level::limits::GROUPS;
use crate::math::Vec2;
use crate::ui::Shared;

/// A stick counts from the first of these shares of its travel, and is at full tilt from the second.
const DEAD_ZONE: (f32, f32) = (0.2, 0.92);
/// A stick or the D-pad moves through a menu once it is tilted this far. Held, it repeats after these seconds.
const MENU_TILT: f32 = 0.55;
const REPEAT: (f32, f32) = (0.4, 0.11);

/// In a menu these work the menu, whatever they are bound to.
const MENU_BUTTONS: [&str; 6] = ["A", "B", "Up", "Down", "Left", "Right"];

/// What a pad did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pad {
    Lost,
    /// By its name on the usual layout: A is the lowest face button, and Up is on the D-pad.
    Button(&'static str, bool),
    /// The left stick is 0 and the right 1. x is to the right and y is up.
    Stick(usize, Vec2),
}

#[derive(Clone, Copy)]
struct Seat {
    id: usize,
    sticks: [Vec2; 2],
}

#[derive(Default)]
pub struct Pads {
    /// A pad takes the first free seat when it is first used, so one that is plugged in again gets its own back.
    seats: [Option<Seat>; GROUPS],
    cross: Option<Key>,
    /// The way that a menu is being moved through, and the seconds until it moves again.
    moving: Option<(Key, f32)>,
    /// For the next frame's menu.
    keys: Vec<Key>,
}

/// Which set of controls a side of a seat's pad works. Alone, each side has its own; in company a pad is one player.
fn slot(players: u8, seat: usize, side: usize) -> Option<usize> {
    if players == 1 { Some(side) } else { usize::from(players).checked_sub(seat + 1) }
}

pub fn past_dead_zone(stick: Vec2) -> Vec2 {
    let tilt = ((stick.norm() - DEAD_ZONE.0) / (DEAD_ZONE.1 - DEAD_ZONE.0)).min(1.0);
    if tilt > 0.0 { stick.normalize() * tilt } else { Vec2::zeros() }
}

fn arrow(way: Vec2) -> Option<Key> {
    let keys =
        if way.x.abs() > way.y.abs() { [Key::ArrowLeft, Key::ArrowRight] } else { [Key::ArrowDown, Key::ArrowUp] };
    (way.norm() > MENU_TILT).then_some(keys[usize::from(way[way.iamax()] > 0.0)])
}

impl Shared {
    /// `playing` is whether the crew is being steered, as against a menu. Returns whether a pad in use was lost.
    pub(in crate::ui) fn pad(&mut self, id: usize, event: Pad, playing: bool) -> bool {
        let seats = &mut self.pads.seats;
        let own = seats.iter().position(|seat| seat.is_some_and(|seat| seat.id == id));
        // A stick that only trembles does not make a pad on the shelf a player.
        let used =
            matches!(event, Pad::Button(_, true)) || matches!(event, Pad::Stick(_, way) if way.norm() > DEAD_ZONE.0);
        let Some(index) = own.or_else(|| seats.iter().position(Option::is_none).filter(|_| used)) else { return false };
        let seat = seats[index].get_or_insert(Seat { id, sticks: Default::default() });
        if used {
            self.controls.last_device = Device::Pad;
        }
        match event {
            Pad::Lost => (seats[index], self.pads.cross, self.controls.last_device) = (None, None, Device::Keyboard),
            Pad::Stick(side, way) => seat.sticks[side.min(1)] = past_dead_zone(way),
            Pad::Button(name, down) => self.button(index, name, down, playing),
        }
        self.share_sticks();
        event == Pad::Lost
    }

    /// Tells the controls which sets of them are on a pad, and how their sticks lean.
    pub(in crate::ui) fn share_sticks(&mut self) {
        self.controls.tilts = [None; GROUPS];
        for (index, seat) in self.pads.seats.iter().enumerate() {
            for (side, stick) in seat.iter().flat_map(|seat| seat.sticks).enumerate() {
                if let Some(slot) = slot(self.preferences.settings.players, index, side) {
                    *self.controls.tilts[slot].get_or_insert_default() += stick;
                }
            }
        }
    }

    fn button(&mut self, seat: usize, name: &str, down: bool, playing: bool) {
        if down && self.rebind(Device::Pad, name) {
            return;
        }
        let settings = &self.preferences.settings;
        let control = match settings.bindings.control(Device::Pad, name) {
            Some(Control::Jump(side)) => slot(settings.players, seat, side).map(Control::Jump),
            Some(Control::Action(side)) => slot(settings.players, seat, side).map(Control::Action),
            other => other,
        };
        if let Some(control) = control.filter(|&control| {
            playing || !down || (matches!(control, Control::Pause | Control::Restart) && !MENU_BUTTONS.contains(&name))
        }) {
            self.controls.set(control, down);
        }
        match (name, Key::from_name(name).filter(|_| name.len() > 1)) {
            ("A", _) if down && !playing => self.pads.keys.push(Key::Enter),
            ("B", _) if down && !playing => self.pads.keys.push(Key::Escape),
            (_, Some(way @ (Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight))) => {
                self.pads.cross = down.then_some(way);
                // At once, since a quick press may be over before the next frame.
                self.pads.keys.extend((down && !playing).then_some(way));
                self.pads.moving = down.then_some((way, REPEAT.0));
            }
            _ => {}
        }
    }

    /// Gives this frame's menu the keys that the pads stand for.
    pub(in crate::ui) fn work_menu(&mut self, ctx: &Context, dt: f32, playing: bool) {
        let pads = &mut self.pads;
        let way = pads.cross.or_else(|| pads.seats.iter().flatten().find_map(|seat| arrow(seat.sticks[0])));
        pads.moving = way.map(|way| match pads.moving {
            // A stick that was leaning when the menu came up must be let go first.
            _ if playing => (way, f32::INFINITY),
            Some((held, wait)) if held == way && wait > dt => (way, wait - dt),
            last => {
                pads.keys.push(way);
                (way, if last.is_some_and(|(held, _)| held == way) { REPEAT.1 } else { REPEAT.0 })
            }
        });
        let Some(key) = (!pads.keys.is_empty()).then(|| pads.keys.remove(0)) else { return };
        let focused = ctx.memory(|memory| memory.focused().is_some());
        let direction = match key {
            Key::Escape => {
                ctx.memory_mut(|memory| memory.stop_text_input());
                return [true, false].into_iter().for_each(|down| self.controls.set(Control::Pause, down));
            }
            Key::Enter => FocusDirection::None,
            _ if !focused => return ctx.memory_mut(|memory| memory.move_focus(FocusDirection::Next)),
            Key::ArrowUp => FocusDirection::Up,
            Key::ArrowDown => FocusDirection::Down,
            Key::ArrowLeft => FocusDirection::Left,
            _ => FocusDirection::Right,
        };
        ctx.memory_mut(|memory| memory.move_focus(direction));
        let press =
            egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Default::default() };
        ctx.input_mut(|input| input.events.push(press));
    }
}
