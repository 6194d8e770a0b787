//! One line about each mechanic, the first time that the player comes near it.

use crate::level::{Level, Material, Power, Prop};
use crate::math::Vec3;
use crate::run::Run;
use crate::sim::{Act, Frame, HZ, StoneState};
use crate::ui::{Control, Controls, Shared};

/// How long the level's own hint shows, and a mechanic's.
const LEVEL_TICKS: u32 = 12 * HZ;
const HINT_TICKS: u32 = 7 * HZ;
/// Metres from someone within which a prop is explained.
const NEAR: f32 = 7.0;
/// How long too few hands strain at a stone before they are told.
const STRAIN_TICKS: u32 = 3 * HZ / 2;

/// Its name in the player's progress, and its words. A control in braces stands for its key or button.
type Hint = (&'static str, &'static str);

#[derive(Default)]
pub struct Hints {
    /// The words that show, and the tick at which they go.
    showing: Option<(&'static str, u32)>,
    strain_ticks: u32,
}

impl Hints {
    /// Call after each tick.
    pub fn follow(&mut self, run: &Run, shared: &mut Shared) {
        let (level, frame) = (&run.course().level, run.frame());
        let active = &frame.stones[usize::from(frame.active)];
        let straining = active.hands > 0 && active.state == StoneState::Resting;
        self.strain_ticks = if straining { self.strain_ticks + 1 } else { 0 };
        self.showing.take_if(|(_, until)| frame.tick >= *until);
        if self.showing.is_some() || frame.won || (level.hint.is_some() && frame.tick < LEVEL_TICKS / 2) {
            return;
        }
        let stuck = (self.strain_ticks > STRAIN_TICKS).then(|| {
            match active.hands < level.stones[usize::from(frame.active)].hands {
                true => ("hands", "This one needs more hands. Bring the other group."),
                false => ("pull", "Stuck? Hold {action} to pull it, or press {recall} to recall it."),
            }
        });
        let due =
            stuck.into_iter().chain(situations(level, frame)).find(|(name, _)| !shared.progress.hints.contains(*name));
        if let Some((name, words)) = due {
            self.showing = Some((words, frame.tick + HINT_TICKS));
            shared.achieve(|progress| _ = progress.hints.insert(name.to_owned()));
        }
    }

    pub fn line(&self, run: &Run, controls: &Controls) -> Option<String> {
        let own = run.course().level.hint.as_deref().filter(|_| run.frame().tick < LEVEL_TICKS);
        Some(with_keys(self.showing.map(|(words, _)| words).or(own)?, controls))
    }
}

/// Puts the player's own keys or buttons in place of `{jump}`, `{action}`, `{set}`, `{back}` and `{recall}`.
pub fn with_keys(words: &str, controls: &Controls) -> String {
    let either = |control: fn(usize) -> Control| {
        let mut names: Vec<_> = (0..controls.groups.min(2)).map(|group| controls.name(control(group))).collect();
        names.dedup();
        names.join(" or ")
    };
    let shared = [("{set}", Control::Set), ("{back}", Control::Back), ("{recall}", Control::Recall)];
    let names = shared.map(|(mark, control)| (mark, controls.name(control)));
    let names = names.into_iter().chain([("{jump}", either(Control::Jump)), ("{action}", either(Control::Action))]);
    names.fold(words.to_owned(), |words, (mark, name)| words.replace(mark, &name))
}

fn situations<'a>(level: &'a Level, frame: &'a Frame) -> impl Iterator<Item = Hint> + 'a {
    let powers =
        Power::ALL.into_iter().filter(|power| frame.people.iter().any(|person| person.powers & power.bit() != 0));
    let is_near = |at: Vec3| frame.people.iter().any(|person| (person.feet - at).norm() < NEAR);
    let props = level.live_props().zip(&frame.props).filter(move |(_, state)| is_near(state.place.at));
    let stones = frame.stones.iter().filter_map(|stone| match (stone.state, stone.on) {
        (StoneState::Lost, _) => {
            Some(("lost", "A lost stone comes back. {back} takes everything back to the checkpoint."))
        }
        (StoneState::Moving, Material::Ice) => Some(("ice", "Ice: let go early, or hold {action} to brake.")),
        (StoneState::Moving, Material::Mud) => Some(("mud", "Mud takes twice the hands.")),
        _ => None,
    });
    let fallen = frame.people.iter().any(|person| person.act == Act::Lost);
    let fall = fallen.then_some(("fall", "Whoever falls comes back beside the stone. {jump} jumps."));
    let next = (frame.marked(|stone| !level.stones[stone].spare) != usize::from(frame.active))
        .then_some(("next", "One is home. Follow the marker to the next stone."));
    powers.map(of_power).chain(next).chain(stones).chain(props.flat_map(|((_, prop), _)| of_prop(prop))).chain(fall)
}

fn of_power(power: Power) -> Hint {
    match power {
        Power::Strength => ("strength", "Strength: each of this group counts as two hands."),
        Power::Speed => ("speed", "Speed: this group runs faster, and jumps farther."),
        Power::Slide => ("slide", "Press {action} on the run to slide, and jump out of it to go far."),
        Power::DoubleJump => ("double_jump", "Press {jump} again in the air."),
        Power::Wings => ("wings", "Hold {jump} to glide."),
    }
}

fn of_prop(prop: &Prop) -> impl Iterator<Item = Hint> + use<> {
    let all = [
        (prop.lever.is_some(), "lever", "Press {action} beside a lever to work it."),
        (prop.cart.is_some(), "cart", "{action} boards or leaves the cart. Up drives it, and left and right turn it."),
        (prop.plate.is_some(), "plate", "A plate stays down while it has enough weight on it."),
        (prop.timer.is_some(), "timer", "The dial shows how long you have."),
        (prop.launches.is_some(), "launch", "A launch pad throws whatever is on it, stones too."),
        (prop.crumbles.is_some(), "crumble", "This will not hold for long. Keep moving."),
        (prop.sentry.is_some(), "sentry", "A sentry shoots at where you were. Be somewhere else."),
        (prop.knocks.is_some(), "knock", "That will send you flying. Pick your moment."),
        (prop.hangs.is_some(), "counterweight", "The heavier pan sinks, and lifts the other."),
        (prop.hinged.as_ref().is_some_and(|hinge| hinge.limit.is_some()), "see_saw", "It tips toward the weight."),
        (prop.conveys.is_some(), "conveyor", "A belt carries people and stones alike."),
        (prop.blows.is_some(), "wind", "Wind shoves people, and leans on stones."),
        (prop.water.is_some(), "water", "Wood floats. Stones and people do not."),
        (prop.spins.is_some(), "turntable", "A turntable turns a stone for you."),
        (
            prop.moves.is_some() && prop.when.is_empty(),
            "ferry",
            "Get the stone and the whole crew aboard before it leaves.",
        ),
        (
            prop.loose.is_some() && prop.knocks.is_none(),
            "crate",
            "Loose things can be pushed, or pulled with {action}.",
        ),
    ];
    all.into_iter().filter_map(|(has, name, words)| has.then_some((name, words)))
}
