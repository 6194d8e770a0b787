//! A prop is a shape and any number of behaviours. Each behaviour is a key; `{}` takes its usual settings.

use serde::{Deserialize, Serialize};

use super::Material;
use crate::math::Vec3;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    pub name: Option<String>,
    /// What it collides as, and what is drawn when there is no `model`.
    #[serde(default)]
    pub shape: PropShape,
    /// A glTF file or a built-in model, stretched to `size`.
    pub model: Option<String>,
    /// Width, height and depth before it is turned: by default the model's own, or else a metre each way.
    pub size: Option<Vec3>,
    /// Multiplies `size`.
    #[serde(default = "Prop::unscaled")]
    pub scale: f32,
    pub at: Vec3,
    #[serde(default)]
    pub turn: f32,
    /// Degrees about its own x, through its centre.
    #[serde(default)]
    pub tilt: f32,
    #[serde(default = "Prop::usual_material")]
    pub material: Material,
    /// By default every prop is solid but wind, water, levers, plates, timers and pick-ups.
    pub solid: Option<bool>,
    /// It is part of the monument, and is drawn in the stones' own rock.
    #[serde(default)]
    pub masonry: bool,
    /// It is masonry that the player set in an earlier level: that level's id, a slash, and the stone's name.
    pub laid: Option<String>,
    /// Its machines run only while all of these are on: plates, levers, timers, or stones that have been set.
    #[serde(default)]
    pub when: Vec<String>,
    /// They stop while any of these is on.
    #[serde(default)]
    pub unless: Vec<String>,
    /// The editor's layer that it is on. Play takes no notice.
    pub layer: Option<String>,

    pub loose: Option<Loose>,
    pub moves: Option<Moves>,
    pub spins: Option<Spins>,
    pub swings: Option<Swings>,
    pub hinged: Option<Hinged>,
    pub hangs: Option<Hangs>,
    pub conveys: Option<Conveys>,
    pub blows: Option<Blows>,
    pub water: Option<Water>,
    pub crumbles: Option<Crumbles>,
    pub launches: Option<Launches>,
    pub knocks: Option<Knocks>,
    pub plate: Option<Plate>,
    pub lever: Option<Lever>,
    pub timer: Option<Timer>,
    pub sentry: Option<Sentry>,
    pub cart: Option<Cart>,
    pub grants: Option<Grants>,
}

impl Prop {
    fn unscaled() -> f32 {
        1.0
    }

    fn usual_material() -> Material {
        Material::Wood
    }

    pub fn is_masonry(&self) -> bool {
        self.masonry || self.laid.is_some()
    }

    /// The level and the stone that `laid` names.
    pub fn laid_in(&self) -> Option<(&str, &str)> {
        self.laid.as_ref()?.split_once('/')
    }

    /// Forces move it.
    pub fn is_dynamic(&self) -> bool {
        self.loose.is_some() || self.hinged.is_some() || self.hangs.is_some() || self.cart.is_some()
    }

    /// It follows a set motion whatever is in its way.
    pub fn is_driven(&self) -> bool {
        self.moves.is_some() || self.spins.is_some() || self.swings.is_some()
    }

    /// It gives a signal that `when` and `unless` can name.
    pub fn is_switch(&self) -> bool {
        self.plate.is_some() || self.lever.is_some() || self.timer.is_some()
    }

    fn is_airy(&self) -> bool {
        self.is_switch() || self.blows.is_some() || self.water.is_some() || self.grants.is_some()
    }

    pub fn is_solid(&self) -> bool {
        self.solid.unwrap_or(self.is_dynamic() || !self.is_airy())
    }

    /// It has a behaviour, so every frame has its state.
    pub fn is_live(&self) -> bool {
        let surface = self.conveys.is_some() || self.crumbles.is_some() || self.launches.is_some();
        let hazard = self.knocks.is_some() || self.sentry.is_some();
        self.is_dynamic() || self.is_driven() || self.is_airy() || surface || hazard
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PropShape {
    #[default]
    Box,
    /// Upright.
    Cylinder,
    /// A cylinder that lies along its own x.
    Log,
    Ball,
    /// A ramp that rises toward its own -z.
    Wedge,
    /// The convex hull of the model.
    Hull,
    /// The model's very triangles.
    Mesh,
}

/// Declares a behaviour's table, in which every key may be left out.
macro_rules! behaviour {
    ($(#[$doc:meta])* $name:ident { $($(#[$key_doc:meta])* $key:ident: $type:ty = $usual:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name { $($(#[$key_doc])* pub $key: $type,)* }

        #[allow(clippy::derivable_impls, reason = "one expansion serves every behaviour")]
        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $usual,)* }
            }
        }
    };
}

behaviour! {
    /// Falls, slides and can be shoved: a crate, a barrier, a raft, a boulder, a log roller.
    Loose {
        /// Its weight, as the number of people that it takes to push it.
        hands: f32 = 0.6,
        /// Seconds after which it is put back at its start, for a boulder that keeps coming.
        every: Option<f32> = None,
    }
}
behaviour! {
    /// Travels from `at` through `path` and back. When wired it is a gate: it goes to the end while on, and back.
    Moves {
        path: Vec<Vec3> = Vec::new(),
        speed: f32 = 2.0,
        /// Seconds at each end.
        pause: f32 = 2.0,
        /// When wired, it goes to and fro while on and halts while off.
        shuttle: bool = false,
    }
}
behaviour! {
    /// Turns about the vertical.
    Spins {
        /// Degrees a second.
        speed: f32 = 30.0,
    }
}
behaviour! {
    /// Swings along its own x, on ropes from a point `rope` above its centre.
    Swings {
        rope: f32 = 5.0,
        /// Degrees to either side.
        angle: f32 = 55.0,
        period: f32 = 3.5,
        /// Seconds into the swing at the start.
        phase: f32 = 0.0,
    }
}
behaviour! {
    /// Turns freely about its own x: a see-saw, or with no `limit` a roller.
    Hinged {
        /// Degrees to either side of level.
        limit: Option<f32> = None,
        hands: f32 = 1.0,
    }
}
behaviour! {
    /// Hangs on a rope over a pulley, and can only rise and sink. As it sinks, the prop named by `against` rises.
    Hangs {
        against: Option<String> = None,
        hands: f32 = 1.0,
        /// Metres that it can sink, and that it can rise.
        down: f32 = 3.0,
        up: f32 = 3.0,
    }
}
behaviour! {
    /// Its top carries things toward its own -z.
    Conveys {
        speed: f32 = 2.0,
    }
}
behaviour! {
    /// Wind fills its box and blows toward its own -z.
    Blows {
        /// How fast it carries a person who stands still.
        speed: f32 = 3.0,
    }
}
behaviour! {
    /// Water fills its box. Loose props float in it; stones and people sink and are lost.
    Water {
        /// Metres a second toward its own -z.
        current: f32 = 0.0,
    }
}
behaviour! {
    /// Gives way `after` seconds from the first touch, and is whole again `returns` seconds later.
    Crumbles {
        after: f32 = 1.5,
        returns: f32 = 5.0,
    }
}
behaviour! {
    /// Throws whatever is on it so that it lands at `to`.
    Launches {
        to: Option<Vec3> = None,
        /// How far the top of the arc is above its higher end.
        height: f32 = 4.0,
    }
}
behaviour! {
    /// Throws back the people that it touches.
    Knocks {
        speed: f32 = 9.0,
    }
}
behaviour! {
    /// On while it carries enough. A person weighs one, and a stone or a loose prop four for each hand that it needs.
    Plate {
        weight: f32 = 1.0,
    }
}
behaviour! {
    /// The action button beside it switches it over.
    Lever {
        /// It springs back off after this long.
        seconds: Option<f32> = None,
    }
}
behaviour! {
    /// On and off by turns, for these many seconds.
    Timer {
        on: f32 = 3.0,
        off: f32 = 3.0,
    }
}
behaviour! {
    /// Turns toward the nearest person and lobs shots. Its muzzle faces its own -z.
    Sentry {
        range: f32 = 14.0,
        /// Degrees a second.
        turn_rate: f32 = 60.0,
        reload: f32 = 3.0,
    }
}
behaviour! {
    /// A group boards it with the action button and steers it like a tank. Its ram faces its own -z.
    Cart {
        speed: f32 = 6.0,
        /// It pushes like this many people.
        hands: f32 = 6.0,
    }
}
behaviour! {
    /// A pick-up. It gives its power to the whole group of whoever touches it.
    Grants {
        power: Power = Power::Strength,
        /// By default the power lasts for the level.
        seconds: Option<f32> = None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Power {
    Strength,
    Speed,
    Slide,
    DoubleJump,
    Wings,
}

impl Power {
    pub const ALL: [Self; 5] = [Self::Strength, Self::Speed, Self::Slide, Self::DoubleJump, Self::Wings];

    /// Its bit in a set of powers.
    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}
