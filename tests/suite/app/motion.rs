//! The picture between ticks, at any frame rate and window shape.

use sarsen::math::{Vec2, Vec3};
use sarsen::sim::DT;
use sarsen::ui::Control;

use super::Table;
use crate::replay::YARD;

/// A push that has reached its steady speed, with far to go.
fn in_mid_push() -> Table {
    let mut table = Table::playing(&YARD.replace("-2, -8]", "-2, -90]").replace("[0, 0, -2]", "[0, 0, -80]"));
    table.push(true);
    table.pass(7.0);
    table
}

/// Where the stone is drawn, in the world and on the screen.
fn drawn_stone(table: &Table) -> (Vec3, Vec2) {
    let (scene, near) = (&table.harness.state().picture.scene, table.run().frame().stones[0].place.at);
    let origins = scene.moving.iter().map(|item| item.transform.column(3).xyz());
    let at = origins.min_by(|a, b| (a - near).norm().total_cmp(&(b - near).norm())).unwrap();
    let clip = scene.view.clip_from_world(16.0 / 9.0) * at.push(1.0);
    (at, clip.xy() / clip.w / 2.0)
}

#[test]
fn the_stone_moves_evenly_and_stays_steady_on_screen_at_any_frame_rate() {
    let (mut table, mut random) = (in_mid_push(), fastrand::Rng::with_seed(1));
    let before = table.run().frame().stones[0].place.at;
    table.frame(6.0 * DT);
    let speed = (table.run().frame().stones[0].place.at - before).norm() / (6.0 * DT);
    let steady = [30.0, 50.0, 60.0, 75.0, 144.0, 240.0].into_iter().flat_map(|hz: f32| [1.0 / hz; 20]);
    for dt in steady.chain((0..60).map(|_| 0.003 + 0.05 * random.f32())) {
        let before = drawn_stone(&table);
        table.frame(dt);
        let after = drawn_stone(&table);
        assert!(((after.0 - before.0).norm() / dt / speed - 1.0).abs() < 0.05, "a frame of {dt} s");
        assert!((after.1 - before.1).norm() / dt < 0.02, "a frame of {dt} s");
    }
}

#[test]
fn a_resize_in_mid_push_reaches_the_camera_and_moves_nobody_off_course() {
    let mut table = in_mid_push();
    table.harness.set_size([480.0, 900.0].into());
    table.pass(1.5);
    let view = table.run().view();
    assert!(view.settings.aspect < 0.6 && view.margin >= 0.0, "{view:?}");
    assert!(table.run().frame().stones[0].place.at.x.abs() < 0.1);
}

#[test]
fn every_screen_survives_any_size_of_window() {
    let mut table = Table::playing(YARD);
    let resize = |table: &mut Table| {
        for size in [[3840.0, 2160.0], [1.0, 1.0], [3000.0, 40.0], [40.0, 3000.0], [1280.0, 720.0]] {
            let scale = table.harness.ctx.pixels_per_point();
            table.harness.set_size(size.map(|pixels| pixels / scale).into());
            table.pass(0.1);
        }
    };
    resize(&mut table);
    table.tap(Control::Pause);
    resize(&mut table);
    table.click("Stop and watch this run");
    resize(&mut table);
    table.click("‹ Title screen");
    resize(&mut table);
    assert!(table.shows("Playgrounds"));
}

#[test]
fn reduced_motion_reaches_the_camera_from_the_pause_menu() {
    let mut table = Table::playing(YARD);
    table.tap(Control::Pause);
    ["Settings", "Picture", "Reduced motion: Off", "Back", "Back"].into_iter().for_each(|label| table.click(label));
    table.tap(Control::Pause);
    table.pass(0.1);
    assert!(table.run().view().settings.reduced_motion);
}

#[test]
fn a_held_key_keeps_its_way_in_the_world_while_the_view_turns() {
    let level = YARD.replace("-2, -8]", "-2, -40]").replace("[0, 0, -2]", "[5, 0, -12]");
    let mut table = Table::playing(&level.replace("[-7,", "[-30,"));
    let yaw = table.run().view().pose.yaw;
    table.push(true);
    table.pass(1.0);
    table.game().controls().set(Control::Move(1, sarsen::ui::Way::Up), false);
    table.game().controls().set(Control::Move(1, sarsen::ui::Way::Left), true);
    table.pass(5.0);
    assert!((table.run().view().pose.yaw - yaw).abs() > 0.02, "the view should have turned");
    let mut reader = sarsen::replay::Reader::new(&table.recordings()[0]);
    assert_eq!(reader.input(300).groups[0].way, reader.input(1).groups[0].way);
}
