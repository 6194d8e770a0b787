//! Simulated gamepads, in play and in menus.

use sarsen::math::Vec2;
use sarsen::sim::{Act, StoneState};
use sarsen::ui::{Go, Pad};

use super::Table;
use crate::replay::YARD;

impl Table {
    pub(super) fn press(&mut self, pad: usize, buttons: &[&'static str]) {
        for button in buttons {
            [true, false].into_iter().for_each(|down| self.game().pad(pad, Pad::Button(button, down)));
            self.settle();
        }
    }

    fn tilt(&mut self, pad: usize, side: usize, x: f32, y: f32) {
        self.game().pad(pad, Pad::Stick(side, Vec2::new(x, y)));
    }

    /// The groups that have someone on the move.
    pub(super) fn moving(&mut self) -> Vec<u8> {
        self.pass(0.3);
        let people = self.run().frame().people.iter().filter(|person| person.act == Act::Run);
        let mut groups: Vec<_> = people.map(|person| person.group).collect();
        groups.dedup();
        groups
    }

    pub(super) fn with_settings(settings: &str, level: &str) -> Self {
        Self::new(|folder| {
            std::fs::write(folder.join("settings.toml"), format!("version = 1\n{settings}")).unwrap();
            std::fs::write(folder.join("level.toml"), level).unwrap();
            Go::play(folder.join("level.toml"))
        })
    }
}

#[test]
fn a_pad_alone_wins_a_level_retries_it_and_watches_the_run() {
    let mut table = Table::playing(YARD);
    (0..2).for_each(|side| table.tilt(7, side, 0.0, 1.0));
    table.settle();
    assert!(table.shows("L stick") && table.shows("R stick") && table.shows("RB") && !table.shows("Space"));
    while table.run().frame().stones[0].place.at.z > -1.2 {
        table.frame(sarsen::sim::DT);
    }
    (0..2).for_each(|side| table.tilt(7, side, 0.0, 0.0));
    table.pass(1.5);
    table.press(7, &["A"]);
    table.pass(6.5);
    assert_eq!(table.run().frame().stones[0].state, StoneState::Set);
    table.press(7, &["RS"]);
    table.pass(1.0);
    assert!(!table.run().frame().won);
    table.press(7, &["Start", "Down", "Down", "A"]);
    assert!(table.shows("Timeline"));
    table.press(7, &["Down", "Down", "B", "B"]);
    assert!(table.shows("Monuments"));
}

#[test]
fn a_pad_alone_reaches_every_page_and_changes_a_setting() {
    let mut table = Table::new(|_| Go::Title);
    for (downs, shown) in [(1, "Stonehenge"), (2, "Ferry"), (3, "Make a level"), (4, "Every run")] {
        table.press(0, &vec!["Down"; downs]);
        table.press(0, &["A"]);
        assert!(table.shows(shown), "{shown}");
        table.press(0, &["B"]);
    }
    table.press(0, &["Down", "Down", "Down", "Down", "Down", "A", "Down", "A", "Left", "Left"]);
    assert!(table.shows("Music: 60%"));
    table.tilt(0, 0, 0.0, -1.0);
    table.settle();
    table.tilt(0, 0, -1.0, 0.0);
    table.pass(3.0);
    assert!(table.shows("Effects: 0%"), "a held stick repeats");
    table.tilt(0, 0, 0.0, 0.0);
    table.press(0, &["B", "B", "A"]);
    assert!(table.game().run().is_some());
}

#[test]
fn a_pad_scrolls_down_a_long_list_at_any_interface_scale() {
    for scale in [75, 100, 130] {
        let mut table = Table::new(|folder| {
            std::fs::write(folder.join("settings.toml"), format!("version = 1\ninterface_scale = {scale}")).unwrap();
            Go::Title
        });
        table.press(0, &["Down", "Down", "A"]);
        table.press(0, &["Down"; 20]);
        table.settle();
        let ctx = &table.harness.ctx;
        let focused = ctx.read_response(ctx.memory(|memory| memory.focused()).unwrap()).unwrap();
        assert!(focused.interact_rect.height() > 0.9 * focused.rect.height(), "{scale}%: it is in sight");
        table.press(0, &["A"]);
        assert_eq!(table.run().course().level.source.file, sarsen::level::playground_ids()[20], "{scale}%");
    }
}

#[test]
fn a_stick_has_a_dead_zone_and_then_gives_every_speed() {
    let mut table = Table::playing(YARD);
    let mut speed = |tilt: f32| {
        table.tilt(0, 0, -tilt, 0.0);
        table.pass(0.3);
        let from = table.run().frame().people[0].feet;
        table.pass(0.1);
        (table.run().frame().people[0].feet - from).norm() * 10.0
    };
    let speeds = [0.15, 0.56, -0.1, 0.95].map(&mut speed);
    assert!(speeds[0] < 0.01 && (speeds[1] - 3.0).abs() < 0.3 && speeds[2] < 0.01 && speeds[3] > 5.5, "{speeds:?}");
}

#[test]
fn unplugging_in_mid_push_pauses_and_plugging_in_again_plays_on() {
    let mut table = Table::playing(YARD);
    table.game().pad(3, Pad::Lost);
    table.settle();
    assert!(!table.shows("Paused"), "nobody was using that one");
    table.tilt(0, 0, 0.0, 1.0);
    while table.run().frame().stones[0].hands == 0 {
        table.pass(0.1);
    }
    table.game().pad(0, Pad::Lost);
    let tick = table.run().frame().tick;
    table.pass(0.5);
    assert!(table.shows("Paused") && table.shows("A gamepad was disconnected") && table.run().frame().tick == tick);
    table.press(1, &["A"]);
    table.pass(0.2);
    assert_eq!((table.run().frame().tick > tick, table.run().frame().stones[0].hands), (true, 0));
    table.tilt(1, 0, -1.0, 0.0);
    assert_eq!(table.moving(), [0]);
}

#[test]
fn four_players_have_a_group_each() {
    let mut table = Table::with_settings("players = 4", YARD);
    for (pad, group) in [(10, 3), (11, 2), (12, 1)] {
        table.tilt(pad, 0, 0.0, -1.0);
        assert_eq!(table.moving(), [group]);
        table.tilt(pad, 0, 0.0, 0.0);
    }
    table.game().key("KeyA", Some("a"), true);
    assert_eq!(table.moving(), [0]);
    table.press(11, &["RB"]);
    table.pass(0.1);
    let jumping: Vec<_> = table.run().frame().people.iter().map(|person| person.act == Act::Jump).collect();
    assert_eq!(jumping, [false, false, true, false]);
    assert!(table.run().header().can_set_records());
}

#[test]
fn one_stick_moves_both_groups_or_swaps_between_them() {
    let mut both = Table::with_settings("sticks = 'both'", YARD);
    both.tilt(0, 0, 0.0, -0.6);
    assert_eq!(both.moving(), [0, 1]);
    let mut swap = Table::with_settings("sticks = 'swap'", YARD);
    swap.tilt(0, 0, 0.0, -0.6);
    assert_eq!(swap.moving(), [0]);
    swap.press(0, &["Y"]);
    assert_eq!(swap.moving(), [1]);
    assert!(swap.shows("Swap to these"));
}
