//! The checks that a well-typed level must also pass. Each gives a dotted path and a message with the remedy.

use super::{Form, Level, Named, Names, Order, Prop, PropShape, Solid, Verb, limits};

/// The thinnest body that physics handles well, and the widest that anything needs.
const SIZES: std::ops::RangeInclusive<f32> = 0.02..=200.0;

struct Checker<'a> {
    level: &'a Level,
    /// The object being checked.
    object: String,
    found: Vec<(String, String)>,
    names: Names,
}

pub fn problems(level: &Level) -> Vec<(String, String)> {
    let mut check = Checker { level, object: String::new(), found: Vec::new(), names: level.names() };
    check.require(level.version > 0, "version", format_args!("there is no version 0; write {}", super::VERSION));
    check.found.extend(level.excess(level.bulk()));
    if check.found.is_empty() {
        level.par.into_iter().for_each(|par| check.positive("par", par));
        check.names();
        check.crew();
        check.blocks();
        check.stones();
        check.each("prop", &level.props, Checker::prop);
        check.each("checkpoint", &level.checkpoints, |check, point| check.positive("radius", point.radius));
        check.each("plan", &level.plan, Checker::order);
    }
    let camera = level.camera.problems().into_iter().map(|(path, message)| (format!("camera.{path}"), message));
    check.found.into_iter().chain(camera).collect()
}

impl<'a> Checker<'a> {
    fn each<T>(&mut self, kind: &str, items: &'a [T], mut check: impl FnMut(&mut Self, &'a T)) {
        for (index, item) in items.iter().enumerate() {
            self.object = format!("{kind}.{index}.");
            check(self, item);
        }
        self.object.clear();
    }

    fn require(&mut self, holds: bool, key: &str, message: impl ToString) {
        if !holds {
            self.found.push((format!("{}{key}", self.object), message.to_string()));
        }
    }

    fn positive(&mut self, key: &str, number: f32) {
        self.require(number >= 0.01, key, format_args!("`{key}` is {number}; make it 0.01 or more"));
    }

    fn names(&mut self) {
        for (name, own) in self.level.named() {
            let key = match own {
                _ if self.names.get(name) == Some(own) => continue,
                Named::Stone(index) => format!("stone.{index}.name"),
                Named::Prop(index) => format!("prop.{index}.name"),
            };
            self.found.push((key, format!("two things are named `{name}`; rename one")));
        }
    }

    fn prop_named(&self, name: &str) -> Option<&'a Prop> {
        Some(&self.level.props[self.names.prop(name)?])
    }

    fn crew(&mut self) {
        let groups = &self.level.crew.groups;
        let people: usize = groups.iter().map(|&size| usize::from(size)).sum();
        let fits = (1..=limits::GROUPS).contains(&groups.len()) && people <= limits::PEOPLE && !groups.contains(&0);
        let (most, people) = (limits::GROUPS, limits::PEOPLE);
        let message =
            format_args!("a crew is 1 to {most} groups and at most {people} people; list sizes, as in [2, 2]");
        self.require(fits, "crew.groups", message);
    }

    fn blocks(&mut self) {
        let blocks = &self.level.blocks;
        self.require(!blocks.is_empty(), "ground", "the level has no ground; add a [[ground]] with `from` and `to`");
        self.each("ground", blocks, |check, block| {
            for (key, corner) in [("from", block.from), ("to", block.to)] {
                let whole = corner.x.fract() == 0.0 && corner.z.fract() == 0.0;
                check.require(whole, key, "ground lies on the metre grid; make x and z whole, or use a [[prop]]");
            }
            let bounds = block.bounds();
            let thick = bounds.size().min() >= *SIZES.start();
            check.require(thick, "to", "this block is flat; make `from` and `to` differ in x, y and z");
            if let Some(low) = block.low {
                check.require(block.ramp.is_some(), "low", "`low` is for ramps; add `ramp = \"-z\"` or remove it");
                let (bottom, top) = (bounds.min.y, bounds.max.y);
                let message = format_args!("`low` is outside the block; give a height from {bottom} to {top}");
                check.require((bottom..=top).contains(&low), "low", message);
            }
        });
    }

    fn stones(&mut self) {
        let level = self.level;
        let any = level.stones.iter().any(|stone| !stone.spare);
        self.require(any, "stone", "there is no stone to place; add a [[stone]] with `at` and `target`");
        self.each("stone", &level.stones, |check, stone| {
            let message =
                "this stone has no target; add `target = { at = [x, y, z] }`, or `spare = true` if it needs none";
            check.require(stone.spare || stone.target.is_some(), "target", message);
            let message = "a spare stone has no target; remove `spare` or `target`";
            check.require(!stone.spare || stone.target.is_none(), "spare", message);
            let message = format_args!("`hands` is {}; give 1 to {}", stone.hands, limits::HANDS);
            check.require((1..=limits::HANDS).contains(&stone.hands), "hands", message);
            check.solid(&level.stone_solid(stone), true);
        });
    }

    fn solid(&mut self, solid: &Solid, collides: bool) {
        let Solid { form, size, model, .. } = *solid;
        let (least, most) = (SIZES.start(), SIZES.end());
        let bulky = collides && form != Form::Mesh;
        let flat = form == Form::Hull && model.is_some() && solid.is_flat();
        self.require(!(bulky && flat), "model", "this model is flat, so it has no hull; give it some thickness");
        let fits = size.iter().all(|side| SIZES.contains(side) || (!bulky && (0.0..*least).contains(side)));
        self.require(fits || flat, "size", format_args!("each side must be {least} to {most} m; change `size`"));
        let round = match form {
            Form::Cylinder => size.x == size.z,
            Form::Log => size.y == size.z,
            Form::Ball => size.x == size.y && size.y == size.z,
            _ => true,
        };
        self.require(
            round || model.is_some(),
            "size",
            "a round shape is as wide as it is deep; make those sides equal",
        );
    }

    fn prop(&mut self, prop: &'a Prop) {
        self.solid(&self.level.prop_unplaced(prop), prop.is_solid());
        let from_model = matches!(prop.shape, PropShape::Hull | PropShape::Mesh);
        self.require(!from_model || prop.model.is_some(), "shape", "this shape comes from a model; add `model`");
        let message = "forces cannot move a mesh; use `shape = \"hull\"`";
        self.require(prop.shape != PropShape::Mesh || !prop.is_dynamic(), "shape", message);
        let mounts = [prop.loose.is_some(), prop.hinged.is_some(), prop.hangs.is_some(), prop.cart.is_some()];
        let count = mounts.iter().filter(|&&has| has).count() + usize::from(prop.is_driven());
        let message = "these ways of moving conflict; keep one of loose, hinged, hangs, cart, or moves/spins/swings";
        self.require(count <= 1, "at", message);
        self.require(prop.is_solid() || !prop.is_dynamic(), "solid", "this prop would fall for ever; remove `solid`");
        self.numbers(prop);
        self.wires(prop);
        if let Some(moves) = &prop.moves {
            self.require(!moves.path.is_empty(), "moves", "it has nowhere to go; add `path = [[x, y, z]]`");
            self.require(moves.pause >= 0.0, "moves.pause", "`pause` is negative; make it 0 or more");
        }
        if let Some(launches) = &prop.launches {
            self.require(launches.to.is_some(), "launches", "it has nowhere to throw to; add `to = [x, y, z]`");
        }
    }

    fn numbers(&mut self, prop: &Prop) {
        let mut positive = |key: &str, number: Option<f32>| number.into_iter().for_each(|n| self.positive(key, n));
        macro_rules! positive {
            ($($behaviour:ident: $($key:ident)+,)*) => {$($(
                let key = concat!(stringify!($behaviour), ".", stringify!($key));
                positive(key, prop.$behaviour.as_ref().and_then(|own| own.$key.into()));
            )+)*};
        }
        positive! {
            loose: hands every, moves: speed, swings: rope period, hinged: limit hands, hangs: hands, crumbles: returns,
            launches: height, knocks: speed, plate: weight, lever: seconds, timer: on off,
            sentry: range turn_rate reload, cart: speed hands, grants: seconds,
        }
        if let Some(hangs) = &prop.hangs {
            self.require(hangs.up.min(hangs.down) >= 0.0, "hangs", "`up` and `down` are lengths; make them 0 or more");
        }
    }

    fn wires(&mut self, prop: &Prop) {
        for (key, names) in [("when", &prop.when), ("unless", &prop.unless)] {
            for (index, name) in names.iter().enumerate() {
                let wired = self.names.stone(name).is_some() || self.prop_named(name).is_some_and(Prop::is_switch);
                let message = format_args!("no plate, lever, timer or stone is named `{name}`; give one that `name`");
                self.require(wired, &format!("{key}.{index}"), message);
            }
        }
        if let Some(name) = prop.hangs.as_ref().and_then(|hangs| hangs.against.as_ref()) {
            let hangs = self.prop_named(name).is_some_and(|other| other.hangs.is_some() && other.name != prop.name);
            let message = format_args!("no other prop that hangs is named `{name}`; give one that `name`");
            self.require(hangs, "hangs.against", message);
        }
    }

    fn order(&mut self, order: &'a Order) {
        let level = self.level;
        let stone = order.stone.as_ref().map(|name| self.names.stone(name).map(|index| &level.stones[index]));
        let prop = order.prop.as_ref().map(|name| self.prop_named(name));
        self.require(
            stone.is_none_or(|stone| stone.is_some()),
            "stone",
            "no stone has this name; give one that `name`",
        );
        let live = prop.is_none_or(|prop| prop.is_some_and(Prop::is_live));
        self.require(live, "prop", "no prop with a behaviour has this name; give one that `name`");
        let load = stone.is_some() || prop.flatten().is_some_and(|prop| prop.loose.is_some());
        let (complete, needs) = match order.verb {
            Verb::Go | Verb::Jump => (order.to.is_some(), "`to`"),
            Verb::Push | Verb::Pull => (load && order.to.is_some(), "`to`, and a `stone` or a loose `prop`"),
            Verb::Turn => (stone.is_some() && order.turn.is_some(), "`stone` and `turn`"),
            Verb::Place => (stone.is_some_and(|s| s.is_none_or(|s| !s.spare)), "a `stone` that has a target"),
            Verb::Wait => {
                (order.seconds.is_some() || stone.is_some() || prop.is_some(), "`seconds`, `stone` or `prop`")
            }
            Verb::Use => (prop.is_some(), "`prop`"),
        };
        self.require(complete, "do", format_args!("`{}` needs {needs}; add what is missing", order.verb.word()));
        let groups = level.crew.groups.len();
        let exists = order.group.is_none_or(|group| (1..=groups).contains(&group.into()));
        self.require(exists, "group", format_args!("the crew has no such group; give 1 to {groups}"));
    }
}
