//! A trail of studs from each switch to what it works. While the switch is on, they light up and run along it.

use crate::math::{self, UP, Vec3};
use crate::model::Colour;
use crate::present::kit;
use crate::present::land::Site;
use crate::present::moment::Moment;
use crate::scene::{Finish, Item};

/// Switches take these in turn.
const COLOURS: [u32; 5] = [0x22c4d6, 0xff8a2b, 0xf25cb0, 0x9d7bff, 0xb8e02e];
/// Metres between studs.
const PITCH: f32 = 0.6;
const MOST_STUDS: f32 = 120.0;

struct Wire {
    /// The switch's place among the live props.
    switch: usize,
    colour: Colour,
    studs: Vec<Vec3>,
}

pub(super) struct Wires {
    /// Each switch's place in `Level::props`.
    switches: Vec<usize>,
    wires: Vec<Wire>,
}

impl Wires {
    pub fn new(site: &Site) -> Self {
        let (level, names) = (&site.level, site.level.names());
        let live: Vec<_> = level.live_props().map(|(index, _)| index).collect();
        let switches = live.iter().copied().filter(|&index| level.props[index].is_switch()).collect();
        let mut all = Self { switches, wires: Vec::new() };
        for (_, machine) in level.live_props() {
            for index in machine.when.iter().chain(&machine.unless).filter_map(|name| names.prop(name)) {
                let Ok(switch) = live.binary_search(&index) else { continue };
                let studs = trail(site, level.props[index].at, machine.at);
                all.wires.push(Wire { switch, colour: all.colour(index), studs });
            }
        }
        all
    }

    /// The colour of the switch at this place in `Level::props`.
    pub fn colour(&self, index: usize) -> Colour {
        Colour::hex(COLOURS[self.switches.partition_point(|&switch| switch < index) % COLOURS.len()])
    }

    pub fn draw(&self, now: &Moment, out: &mut Vec<Item>) {
        for wire in &self.wires {
            let on = now.after.props.get(wire.switch).is_some_and(|switch| switch.on);
            for (i, &at) in wire.studs.iter().enumerate() {
                let (radius, glow) =
                    if on { (0.15 + 0.05 * (now.time * 9.0 - i as f32).sin(), 1.0) } else { (0.1, 0.0) };
                let stud = Item::new(&kit::DISC, kit::placed(at, 0.0, radius), Finish::Solid);
                out.push(stud.tinted(wire.colour).glowing(glow).shadowless());
            }
        }
    }
}

/// Over the ground between two points, with gaps where there is none.
fn trail(site: &Site, from: Vec3, to: Vec3) -> Vec<Vec3> {
    let count = ((to - from).xz().norm() / PITCH).ceil().min(MOST_STUDS);
    let stud = |i: usize| {
        let at = math::lerp(from, to, i as f32 / count);
        let floor = site.ground.floor(Vec3::new(at.x, from.y.max(to.y) + 0.5, at.z))?;
        Some(math::flat(at) + UP * (floor.height + 0.03 + 0.1 * floor.normal.xz().norm()))
    };
    (1..count as usize).filter_map(stud).collect()
}
