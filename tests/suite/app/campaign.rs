//! Unlocking, skipping, hats, secrets, and the monument as it was left.

use std::fs;

use sarsen::level::{self, MONUMENTS};
use sarsen::math::Vec3;
use sarsen::ui::{Control, Go};

use super::Table;
use super::menus::win_by_pad;
use crate::sim::yard;

fn with_progress(progress: &str, go: Go) -> Table {
    Table::new(|folder| {
        fs::write(folder.join("progress.toml"), format!("version = 1\n{progress}")).unwrap();
        go
    })
}

fn name(monument: usize, number: usize) -> String {
    yard::built_in(MONUMENTS[monument].levels()[number]).name
}

/// Whether choosing a level on a monument's page starts it.
fn opens(progress: &str, monument: usize, number: usize) -> bool {
    let mut table = with_progress(progress, Go::Monument(monument));
    table.click(&name(monument, number));
    table.game().run().is_some()
}

#[test]
fn a_win_opens_the_next_level_and_six_stars_the_next_monument() {
    let ids = level::built_in_ids();
    let five = format!("levels.{}.stars = 3\nlevels.{}.stars = 2", ids[0], ids[1]);
    let six = five.replace("stars = 2", "stars = 3");
    assert_eq!([opens("", 0, 0), opens("", 0, 1), opens(&five, 0, 2), opens(&five, 0, 3)], [true, false, true, false]);
    assert_eq!(
        [opens(&five, 1, 0), opens(&six, 1, 0), opens(&six, 1, 1), opens(&six, 2, 0)],
        [false, true, false, false]
    );
}

#[test]
fn every_level_can_be_skipped_with_no_star_at_all() {
    let mut table = Table::new(|_| Go::Title);
    table.click("Play");
    for id in level::built_in_ids() {
        assert_eq!(table.run().course().level.id(), Some(id));
        table.tap(Control::Pause);
        table.click("Skip this level");
    }
    assert!(table.shows("Monument: Machu Picchu") && table.shows("0 of 15 stars"));
    table.click(&name(5, 4));
    assert!(table.game().run().is_some());
}

#[test]
fn hats_are_earned_and_no_two_groups_wear_the_same() {
    let secret = MONUMENTS[1].levels()[2];
    for (progress, after_crest) in [(String::new(), "Cone"), (format!("levels.{secret}.secret = true"), "Duck")] {
        let mut table = with_progress(&progress, Go::Title);
        ["Settings", "Hats", "Group 4: Crest"].into_iter().for_each(|label| table.click(label));
        assert!(table.shows(&format!("Group 4: {after_crest}")) && table.game().settings().hats.are_distinct());
    }
}

#[test]
fn a_win_keeps_the_time_the_secret_and_each_stones_place() {
    let has_secret = |id: &&str| yard::built_in(id).camera.blocker.iter().any(|blocker| blocker.secret);
    let id = level::built_in_ids().into_iter().find(has_secret).unwrap();
    let mut table = Table::new(|_| Go::play(id));
    win_by_pad(&mut table);
    table.pass(4.0);
    assert!(table.shows("par: ") || table.shows("Par: "));
    let progress: toml::Table = fs::read_to_string(table.path("progress.toml")).unwrap().parse().unwrap();
    let (standing, level) = (&progress["levels"][id], &table.run().course().level);
    assert_eq!(standing["secret"].as_bool(), Some(true));
    for (stone, now) in level.stones.iter().zip(&table.run().frame().stones).filter(|(stone, _)| !stone.spare) {
        let [x, y, z, _]: [i8; 4] = standing["stones"][stone.name.as_ref().unwrap()].clone().try_into().unwrap();
        let off = now.place.at - level.goal(stone).unwrap().at;
        assert!((off * 100.0 - Vec3::from([x, y, z].map(f32::from))).amax() <= 0.51, "{off:?}");
    }
}

#[test]
fn the_monument_shows_each_stone_as_crooked_as_it_was_left_and_play_has_it_true() {
    let ids = MONUMENTS[0].levels();
    let (first, last) = (yard::built_in(ids[0]), yard::built_in(ids[4]));
    let own = last.stones.iter().find(|stone| !stone.spare).unwrap();
    let stones = [(ids[0], &first, &first.stones[0], [40, 0, -30, 15]), (ids[4], &last, own, [5, 0, 0, 0])];
    let line = |(id, _, stone, off): (_, _, &level::Stone, _)| {
        format!("levels.{id} = {{ stars = 1, stones = {{ {} = {off:?} }} }}\n", stone.name.as_ref().unwrap())
    };
    let progress = stones.map(line).concat();
    let draws = |table: &Table, at: Vec3| {
        let scene = &table.harness.state().picture.scene;
        let mut items = scene.still.iter().flat_map(|cluster| &cluster.items).chain(&scene.moving);
        items.any(|item| (item.transform.column(3).xyz() - at).norm() < 0.02)
    };
    let (page, play) = (with_progress(&progress, Go::Monument(0)), with_progress(&progress, Go::play(ids[4])));
    for (_, level, stone, [x, y, z, _]) in stones {
        let goal = level.goal(stone).unwrap().at;
        assert!(draws(&page, goal + Vec3::new(x as f32, y as f32, z as f32) / 100.0) && !draws(&page, goal));
    }
    assert!(draws(&play, first.goal(&first.stones[0]).unwrap().at));
}
