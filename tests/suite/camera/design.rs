//! A level's `[camera]` table.

use sarsen::camera::Design;

use super::real::load;
use super::studio::design;

const BOX: &str = "from = [0, 0, 0]\nto = [4, 4, 4]\n";
const POINTS: &str = "points = [{ eye = [0, 9, 9], look_at = [0, 0, 0] }]\n";

#[test]
fn a_level_needs_no_handles() {
    assert_eq!(design(""), Design::default());
    assert_eq!(Design::default().problems(), []);
}

#[test]
fn a_full_design_has_no_problems_and_survives_postcard() {
    let full = design(&format!(
        "style = \"smart\"\n[[zone]]\n{BOX}aim = [1, 2, 3]\n[[blocker]]\n{BOX}secret = true\n\
         [[shot]]\nkind = \"set_piece\"\nby = \"progress\"\n{BOX}{POINTS}"
    ));
    assert_eq!(full.problems(), []);
    assert_eq!(postcard::from_bytes::<Design>(&postcard::to_allocvec(&full).unwrap()).unwrap(), full);
}

#[test]
fn each_problem_names_its_key_and_a_remedy() {
    let opening = format!("[[shot]]\nkind = \"opening\"\n{POINTS}");
    for (table, path) in [
        ("distance = 0".to_owned(), "distance"),
        ("angle = 91".to_owned(), "angle"),
        (format!("[[zone]]\n{BOX}down_screen = -1"), "zone.0.down_screen"),
        ("[[blocker]]\nfrom = [0, 0, 0]\nto = [4, 0, 4]".to_owned(), "blocker.0.to"),
        (format!("[[zone]]\n{BOX}").repeat(65), "zone.64"),
        ("[[shot]]\nkind = \"finish\"\npoints = []".to_owned(), "shot.0.points"),
        (format!("[[shot]]\nkind = \"set_piece\"\n{POINTS}"), "shot.0.kind"),
        (format!("{opening}by = \"progress\""), "shot.0.by"),
        (opening.replace("9, 9", "0, 0"), "shot.0.points.0"),
        (opening.repeat(2), "shot.1.kind"),
    ] {
        let problems = design(&table).problems();
        assert!(matches!(&problems[..], [(at, message)] if at == path && message.contains("; ")), "{problems:?}");
    }
}

#[test]
fn the_example_in_the_manual_loads_as_part_of_a_level() {
    let example = include_str!("../../../docs/camera.md").split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let camera = load("example", &format!("{}{example}", include_str!("levels/tunnel.toml"))).level.camera.clone();
    assert_eq!((camera.zone.len(), camera.blocker.len(), camera.shot.len()), (1, 1, 2));
}
