//! Gamepads, from gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};

use crate::math::Vec2;
use crate::ui::{Game, Pad};

const NAMES: [(Button, &str); 16] = [
    (Button::South, "A"),
    (Button::East, "B"),
    (Button::West, "X"),
    (Button::North, "Y"),
    (Button::LeftTrigger, "LB"),
    (Button::LeftTrigger2, "LT"),
    (Button::RightTrigger, "RB"),
    (Button::RightTrigger2, "RT"),
    (Button::LeftThumb, "LS"),
    (Button::RightThumb, "RS"),
    (Button::Select, "Select"),
    (Button::Start, "Start"),
    (Button::DPadUp, "Up"),
    (Button::DPadDown, "Down"),
    (Button::DPadLeft, "Left"),
    (Button::DPadRight, "Right"),
];
const STICKS: [[Axis; 2]; 2] = [[Axis::LeftStickX, Axis::LeftStickY], [Axis::RightStickX, Axis::RightStickY]];

/// Passes on all that has happened since the last call. While another window has the focus, only a loss counts.
pub fn poll(pads: &mut Gilrs, game: &mut Game, focused: bool) {
    while let Some(gilrs::Event { id, event, .. }) = pads.next_event() {
        let button =
            |button, down| NAMES.iter().find(|(own, _)| *own == button).map(|(_, name)| Pad::Button(name, down));
        let event = match event {
            EventType::Disconnected => Some(Pad::Lost),
            EventType::ButtonReleased(released, _) => button(released, false),
            EventType::ButtonPressed(pressed, _) if focused => button(pressed, true),
            EventType::AxisChanged(axis, ..) => STICKS.iter().position(|stick| stick.contains(&axis)).map(|side| {
                Pad::Stick(side, Vec2::from(STICKS[side].map(|axis| pads.gamepad(id).value(axis))) * f32::from(focused))
            }),
            _ => None,
        };
        event.into_iter().for_each(|event| game.pad(id.into(), event));
    }
}
