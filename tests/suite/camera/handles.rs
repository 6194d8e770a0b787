//! The designer's handles, zones and styles.

use sarsen::math::{self, Vec3};

use super::studio::*;

const ZONE: &str = "[[zone]]\nfrom = [20, 9, -10]\nto = [-20, 0, -40]\n";
const STYLES: [&str; 4] = ["follow", "centred", "look_ahead", "smart"];

fn styled(style: &str) -> Studio {
    Studio::new(&format!("style = {style:?}"))
}

#[test]
fn the_approach_turn_comes_in_only_near_the_target() {
    let mut studio = Studio::new("approach_turn = 60");
    studio.input.target = v(0.0, 1.5, -30.0);
    assert_near(studio.push(8.0, v(0.0, 0.0, -2.0)).last().pose.yaw, 0.0, 0.01);
    let film = studio.push(7.0, v(0.0, 0.0, -2.0)).then(studio.wait(8.0));
    assert_near(film.last().pose.yaw.to_degrees(), 60.0, 1.0);
    assert_above(film.last().pose.eye.x, 5.0);
    assert_below(film.fastest_turn(), 45.0);
}

#[test]
fn down_screen_lifts_the_stone_up_the_screen() {
    let screen = Studio::new("down_screen = 2").wait(5.0).stone_on_screen();
    assert_near(screen.y, 0.5 - 2.0 / (2.0 * 15.0 * math::tan(25_f32.to_radians())), 0.005);
}

#[test]
fn a_zone_overrides_only_what_it_names_and_blends_in_and_out() {
    let mut studio = Studio::new(&format!("angle = 30\n{ZONE}distance = 24"));
    let inside = studio.push(8.0, v(0.0, 0.0, -2.0)).then(studio.wait(8.0));
    assert_near(inside.last().report.range, 24.0, 0.3);
    assert_near(inside.last().pose.pitch.to_degrees(), 30.0, 0.3);
    assert_below(inside.hardest_acceleration(), 6.0);
    assert_near(studio.push(14.0, v(0.0, 0.0, -2.0)).then(studio.wait(8.0)).last().report.range, 15.0, 0.3);
}

#[test]
fn the_later_of_two_zones_wins() {
    let mut studio = Studio::new(&format!("{ZONE}distance = 24\nangle = 50\n{ZONE}angle = 70"));
    carry(&mut studio.input, v(0.0, 0.0, -20.0));
    let still = studio.wait(0.1).last().clone();
    assert_near(still.report.range, 24.0, 0.1);
    assert_near(still.pose.pitch.to_degrees(), 70.0, 0.1);
}

#[test]
fn a_stone_rocking_across_a_border_leaves_the_view_still() {
    let mut studio = Studio::new(&format!("{ZONE}angle = 70\naim = [100, 0, -10]"));
    let mut rock =
        |seconds| studio.film(seconds, |t, input| input.stone.at.z = -10.0 + 0.4 * math::sin(t * std::f32::consts::PI));
    rock(12.0);
    assert_below(rock(8.0).fastest_turn(), 2.0);
}

#[test]
fn a_zone_can_aim_the_axis_at_another_point() {
    let mut studio = Studio::new(&format!("{ZONE}aim = [100, 0, -20]"));
    let film = studio.push(10.0, v(0.0, 0.0, -2.0)).then(studio.wait(6.0));
    assert_near(film.last().pose.yaw.to_degrees(), -90.0, 1.0);
    assert_below(film.fastest_turn(), 45.0);
}

#[test]
fn follow_tightens_as_the_stone_gets_away() {
    let lag = |speed: f32| {
        let mut studio = styled("follow");
        studio.input.target.z = -1e5;
        let still = studio.push(12.0, v(speed, 0.0, 0.0)).last().clone();
        still.input.stone.at.x - still.pose.eye.x
    };
    assert_above(lag(1.0), 0.3);
    assert_below(lag(4.0), 3.8 * lag(1.0));
}

#[test]
fn centred_keeps_the_stone_in_the_middle_until_the_levels_edge() {
    let mut studio = styled("centred");
    studio.course = Some(course(&[]));
    assert_near(studio.push(10.0, v(3.0, 0.0, 0.0)).stone_on_screen().x, 0.5, 0.015);
    let at_edge = studio.push(3.2, v(3.0, 0.0, 0.0)).then(studio.wait(3.0));
    assert_above(at_edge.stone_on_screen().x, 0.58);
}

#[test]
fn look_ahead_gives_60_percent_of_the_screen_to_the_direction_of_travel() {
    for (way, expected) in [(Vec3::x(), [0.4, 0.5]), (-Vec3::x(), [0.6, 0.5]), (-Vec3::z(), [0.5, 0.6])] {
        let screen = styled("look_ahead").push(8.0, way * 2.0).stone_on_screen();
        assert_near(screen.x, expected[0], 0.02);
        assert_near(screen.y, expected[1], 0.02);
    }
}

#[test]
fn smart_ignores_small_moves() {
    let film = styled("smart").film(6.0, |t, input| input.stone.at.x = 0.7 * math::sin(2.0 * t));
    assert_below(film.most(|still| still.pose.eye.x.abs()), 0.05);
}

#[test]
fn smart_looks_further_ahead_at_speed() {
    let ahead = |speed: f32| 0.5 - styled("smart").push(8.0, v(speed, 0.0, 0.0)).stone_on_screen().x;
    assert_above(ahead(4.0), ahead(2.0) + 0.04);
    assert_above(ahead(2.0), 0.02);
}

#[test]
fn smart_is_quick_after_a_fall_and_slow_after_a_rise() {
    let followed = |speed: f32| {
        let mut studio = styled("smart");
        let before = studio.wait(0.5).last().pose.eye.y;
        studio.push(0.5, v(0.0, speed, 0.0));
        (studio.wait(0.5).last().pose.eye.y - before) / (speed * 0.5)
    };
    assert_above(followed(-3.0), 0.75);
    assert_below(followed(3.0), 0.4);
}

#[test]
fn the_safe_region_holds_in_every_style() {
    for (style, aspect) in STYLES.into_iter().flat_map(|style| ASPECTS.map(|aspect| (style, aspect))) {
        let mut studio = Studio::new(&format!("style = {style:?}\ndown_screen = 2"));
        studio.settings.aspect = aspect;
        let film = studio.film(12.0, |t, input| {
            carry(input, v(2.0, 0.0, -2.0) * DT);
            input.people[0].at += math::toward(t * 0.6) * 5.0 * DT;
            input.people[1].at -= math::toward(t * 0.4) * 5.0 * DT;
        });
        assert!(film.margin() > 0.0, "{style} at {aspect}: {}", film.margin());
    }
}

#[test]
fn reduced_motion_never_turns_the_view_and_still_keeps_everyone() {
    let mut studio = Studio::new("approach_turn = 90");
    studio.settings.reduced_motion = true;
    studio.input.target = v(0.0, 1.5, -8.0);
    let film = studio.push(6.0, v(1.5, 0.0, -2.0)).then(studio.run(3.0, v(-5.0, 0.0, 3.0)));
    assert_below(film.fastest_turn(), 0.01);
    assert_above(film.margin(), 0.0);
}
