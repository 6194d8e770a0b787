//! Every key of the level format, with its type, its default and a line of help. The inspector is made from this.

use super::Kind;

#[derive(Clone, Copy, Debug)]
pub enum Type {
    /// The unit, and how much a point of dragging changes it.
    Number(&'static str, f32),
    Whole,
    Flag,
    Text,
    Choice(&'static [&'static str]),
    Point,
    Size,
    Model,
    /// Of a stone or a prop.
    Name,
    List(&'static Type),
    Table(&'static [Field]),
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub key: &'static str,
    pub kind: Type,
    pub absent: Absent,
    pub help: &'static str,
    /// What a prop with this behaviour is called.
    pub noun: &'static str,
}

/// What it means for a key to be left out. The values are TOML.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Absent {
    Never,
    Default(&'static str),
    /// It has no value, or one that depends on other keys. This is a value to start from.
    Unset(&'static str),
}

use Absent::{Default, Never, Unset};
use Type::{Choice, Flag, List, Model, Name, Point, Size, Table, Text, Whole};

const METRES: Type = Type::Number(" m", 0.05);
const SPEED: Type = Type::Number(" m/s", 0.05);
const SECONDS: Type = Type::Number(" s", 0.05);
const DEGREES: Type = Type::Number("°", 1.0);
const TURNING: Type = Type::Number("°/s", 1.0);
const AMOUNT: Type = Type::Number("", 0.02);
const HERE: Absent = Unset("[0, 0, 0]");
const NONE: Absent = Default("[]");
const MATERIALS: &[&str] = &["grass", "path", "sand", "rock", "wood", "ice", "mud", "air"];
const STYLES: Type = Choice(&["follow", "centred", "look_ahead", "smart"]);

const fn key(key: &'static str, kind: Type, absent: Absent, help: &'static str) -> Field {
    Field { key, kind, absent, help, noun: "" }
}

const fn behaviour(name: &'static str, noun: &'static str, help: &'static str, keys: &'static [Field]) -> Field {
    Field { noun, ..key(name, Table(keys), Unset("{}"), help) }
}

const NAME: Field = key("name", Text, Default("''"), "What wires and the plan call it");
const AT: Field = key("at", Point, Never, "The middle of its underside");
const TURN: Field = key("turn", DEGREES, Default("0"), "Anticlockwise from above");
const FROM: Field = key("from", Point, Never, "One corner");
const TO: Field = key("to", Point, Never, "The opposite corner");
const SIZE: Field = key("size", Size, Unset("[1, 1, 1]"), "Width, height and depth before it is turned");
const MODEL: Field = key("model", Model, Default("''"), "A built-in model, or a glTF file in the level's folder");
const LAYER: Field = key("layer", Text, Default("''"), "The editor's layer that it is on");
const WEIGHT: &str = "Its weight, as the people that it takes to push it";

#[rustfmt::skip]
const LEVEL: &[Field] = &[
    key("name", Text, Never, "Shown to the player"),
    key("theme", Choice(&["meadow", "desert", "tuscan", "island", "jungle", "highland"]), Default("'meadow'"), "Colours, light and scenery"),
    key("hint", Text, Default("''"), "One line, shown as the level opens"),
    key("par", SECONDS, Unset("90"), "The time that a good run takes"),
    key("version", Whole, Never, "The version of the level format"),
];

const CREW: &[Field] = &[AT, key("groups", List(&Whole), Default("[2, 2]"), "The size of each of 1 to 4 groups")];

#[rustfmt::skip]
const GROUND: &[Field] = &[
    FROM, TO,
    key("material", Choice(MATERIALS), Default("'grass'"), "Ice is slippery, mud drags, and air cuts a hole"),
    key("ramp", Choice(&["+x", "-x", "+z", "-z"]), Unset("'-z'"), "The side that it rises toward"),
    key("low", METRES, Unset("0"), "The height of a ramp's low end; by default the bottom of the box"),
    LAYER,
];

#[rustfmt::skip]
const STONE: &[Field] = &[
    NAME,
    key("shape", Choice(&["block", "slab", "lintel", "pillar", "drum", "ball"]), Default("'block'"), "Drums and balls roll"),
    MODEL, AT, TURN, SIZE,
    key("hands", Whole, Default("2"), "People needed to move it on level ground"),
    key("spare", Flag, Default("false"), "It needs no target: it is a weight or a bridge"),
    key("route", List(&Point), NONE, "Where the autopilot takes it, if the level has no plan"),
    LAYER,
    key("target", Table(&[AT, TURN]), Unset("{ at = [0, 0, 0] }"), "Where it belongs"),
];

#[rustfmt::skip]
const PROP: &[Field] = &[
    NAME,
    key("shape", Choice(&["box", "cylinder", "log", "ball", "wedge", "hull", "mesh"]), Default("'box'"), "What it collides as"),
    MODEL, AT, TURN,
    key("tilt", DEGREES, Default("0"), "About its own x"),
    SIZE,
    key("scale", AMOUNT, Default("1"), "Multiplies the size"),
    key("material", Choice(MATERIALS), Default("'wood'"), "Its colour and its friction"),
    key("solid", Flag, Unset("true"), "Whether things collide with it"),
    key("masonry", Flag, Default("false"), "It is drawn in the stones' own rock"),
    key("laid", Text, Default("''"), "The level and stone that it was, as in first-stones/lintel"),
    key("when", List(&Name), NONE, "It runs only while all of these switches or stones are on"),
    key("unless", List(&Name), NONE, "It stops while any of these is on"),
    LAYER,
];

#[rustfmt::skip]
pub const BEHAVIOURS: &[Field] = &[
    behaviour("plate", "plate", "On while it carries enough", &[
        key("weight", AMOUNT, Default("1"), "A person weighs 1, and a stone 4 for each hand"),
    ]),
    behaviour("lever", "lever", "The action button switches it", &[
        key("seconds", SECONDS, Unset("8"), "It springs back after this long"),
    ]),
    behaviour("timer", "timer", "On and off by turns", &[
        key("on", SECONDS, Default("3"), "How long it is on"),
        key("off", SECONDS, Default("3"), "How long it is off"),
    ]),
    behaviour("moves", "mover", "Travels through a path and back; when wired, it is a gate", &[
        key("path", List(&Point), NONE, "Where it goes from its start"),
        key("speed", SPEED, Default("2"), "How fast it travels"),
        key("pause", SECONDS, Default("2"), "At each end"),
        key("shuttle", Flag, Default("false"), "When wired, it goes to and fro while on"),
    ]),
    behaviour("spins", "spinner", "Turns about the vertical", &[key("speed", TURNING, Default("30"), "Anticlockwise")]),
    behaviour("swings", "swing", "Swings along its own x", &[
        key("rope", METRES, Default("5"), "From its centre up to the pivot"),
        key("angle", DEGREES, Default("55"), "To either side"),
        key("period", SECONDS, Default("3.5"), "There and back"),
        key("phase", SECONDS, Default("0"), "How far into the swing it starts"),
    ]),
    behaviour("loose", "loose prop", "Falls, slides and can be pushed", &[
        key("hands", AMOUNT, Default("0.6"), WEIGHT),
        key("every", SECONDS, Unset("8"), "It is put back at its start this often"),
    ]),
    behaviour("hinged", "hinge", "Turns freely about its own x", &[
        key("limit", DEGREES, Unset("8"), "To either side of level; with none it is a roller"),
        key("hands", AMOUNT, Default("1"), WEIGHT),
    ]),
    behaviour("hangs", "pan", "A pan on a rope", &[
        key("against", Name, Default("''"), "The pan that rises as this one sinks"),
        key("hands", AMOUNT, Default("1"), WEIGHT),
        key("down", METRES, Default("3"), "How far it can sink"),
        key("up", METRES, Default("3"), "How far it can rise"),
    ]),
    behaviour("conveys", "conveyor", "Carries what is on it toward its own -z", &[
        key("speed", SPEED, Default("2"), "Of the belt"),
    ]),
    behaviour("blows", "wind", "Wind fills its box, toward its own -z", &[
        key("speed", SPEED, Default("3"), "How fast it carries a person"),
    ]),
    behaviour("water", "water", "Loose props float in its box; people and stones sink", &[
        key("current", SPEED, Default("0"), "Toward its own -z"),
    ]),
    behaviour("crumbles", "crumbling floor", "Gives way after it is touched", &[
        key("after", SECONDS, Default("1.5"), "From the first touch"),
        key("returns", SECONDS, Default("5"), "Until it is whole again"),
    ]),
    behaviour("launches", "launch pad", "Throws what is on it", &[
        key("to", Point, HERE, "Where it lands"),
        key("height", METRES, Default("4"), "Of the arc, above its higher end"),
    ]),
    behaviour("sentry", "sentry", "Lobs shots at the nearest person", &[
        key("range", METRES, Default("14"), "How far it sees"),
        key("turn_rate", TURNING, Default("60"), "How fast it aims"),
        key("reload", SECONDS, Default("3"), "Between shots"),
    ]),
    behaviour("cart", "cart", "A group boards it and steers it like a tank", &[
        key("speed", SPEED, Default("6"), "Forward"),
        key("hands", AMOUNT, Default("6"), "It pushes like this many people"),
    ]),
    behaviour("grants", "pick-up", "Gives a power to the group that touches it", &[
        key("power", Choice(&["strength", "speed", "slide", "double_jump", "wings"]), Default("'strength'"), "What it gives"),
        key("seconds", SECONDS, Unset("20"), "By default the power lasts for the level"),
    ]),
    behaviour("knocks", "bumper", "Throws back the people that it touches", &[
        key("speed", SPEED, Default("9"), "At 7 m/s or more it dazes them"),
    ]),
];

const CHECKPOINT: &[Field] = &[AT, key("radius", METRES, Default("3"), "A stone in the circle returns here"), LAYER];

#[rustfmt::skip]
const ORDER: &[Field] = &[
    key("do", Choice(&["go", "jump", "push", "pull", "turn", "place", "use", "wait"]), Never, "What the autopilot does"),
    key("stone", Name, Default("''"), "The stone that it is about"),
    key("prop", Name, Default("''"), "The prop that it is about"),
    key("to", Point, HERE, "Where to go, or to take the stone or prop"),
    key("turn", DEGREES, Unset("0"), "How the stone or prop is to be turned"),
    key("seconds", SECONDS, Unset("1"), "How long to wait"),
    key("group", Whole, Unset("1"), "The one group that carries it out"),
];

const DISTANCE: Field = key("distance", METRES, Default("15"), "From the eye to the stone");
const ANGLE: Field = key("angle", DEGREES, Default("35"), "How far the view looks down");
const APPROACH: Field = key("approach_turn", DEGREES, Default("0"), "How far it goes round as the stone nears home");
const DOWN_SCREEN: Field = key("down_screen", METRES, Default("0"), "Extra room below the stone");
const STYLE: Field = key("style", STYLES, Default("'follow'"), "How it follows the stone");
const CAMERA: &[Field] = &[DISTANCE, ANGLE, APPROACH, DOWN_SCREEN, STYLE];

/// A zone leaves the level's handle in force unless it gives its own.
const fn own(field: Field) -> Field {
    let Default(value) = field.absent else { return field };
    Field { absent: Unset(value), ..field }
}

#[rustfmt::skip]
const ZONE: &[Field] = &[
    FROM, TO, own(DISTANCE), own(ANGLE), own(APPROACH), own(DOWN_SCREEN), own(STYLE),
    key("aim", Point, HERE, "What the camera looks toward, in place of the target"),
];

const BLOCKER: &[Field] = &[FROM, TO, key("secret", Flag, Default("false"), "It hides what is in it until entered")];

const SHOT_POINT: Type =
    Table(&[key("eye", Point, Never, "Where the camera is"), key("look_at", Point, Never, "What it looks at")]);

#[rustfmt::skip]
const SHOT: &[Field] = &[
    key("kind", Choice(&["opening", "finish", "set_piece"]), Never, "What starts it"),
    key("by", Choice(&["time", "progress"]), Default("'time'"), "What moves it along its path"),
    key("seconds", SECONDS, Default("4"), "How long the path takes, by time"),
    key("from", Point, HERE, "One corner of a set piece's box"),
    key("to", Point, HERE, "The opposite corner"),
    key("points", List(&SHOT_POINT), Never, "The camera's path"),
];

/// A kind's keys, but for a prop's [`BEHAVIOURS`].
pub fn fields(kind: Kind) -> &'static [Field] {
    match kind {
        Kind::Ground => GROUND,
        Kind::Stone => STONE,
        Kind::Prop => PROP,
        Kind::Checkpoint => CHECKPOINT,
        Kind::Order => ORDER,
        Kind::Zone => ZONE,
        Kind::Blocker => BLOCKER,
        Kind::Shot => SHOT,
        Kind::Level => LEVEL,
        Kind::Crew => CREW,
        Kind::Camera => CAMERA,
    }
}

impl Field {
    /// Its default, or a value to start from.
    pub fn usual(&self) -> Option<toml::Value> {
        let (Default(text) | Unset(text)) = self.absent else { return None };
        text.parse().ok()
    }
}
