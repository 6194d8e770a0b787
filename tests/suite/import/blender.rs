//! Scenes as levels. `causeway.glb` is Blender 3.4's export of `causeway.py`.

use std::process::Command;

use sarsen::camera::Obstacles;
use sarsen::edit::import::Format;
use sarsen::ground::Ground;
use sarsen::level::{Level, PropShape};
use sarsen::math::Vec3;

use super::{Folder, assert_won, cuboid, scene};

pub const CAUSEWAY: &[u8] = include_bytes!("fixtures/causeway.glb");

fn causeway() -> Level {
    Folder::default().import(Format::Gltf, CAUSEWAY).unwrap()
}

#[test]
fn names_and_properties_mark_the_stone_its_target_the_crew_and_a_zone() {
    let level = causeway();
    let ([stone], [zone]) = (&level.stones[..], &level.camera.zone[..]) else { panic!("{}", level.source.text) };
    assert_eq!(
        (stone.at, stone.size, &stone.model),
        (Vec3::new(0.0, 0.0, 15.0), Some(Vec3::new(3.0, 2.0, 2.0)), &None)
    );
    assert_eq!(stone.target.map(|target| (target.at, target.turn)), Some((Vec3::new(0.0, 0.0, -18.0), 30.0)));
    assert_eq!((level.crew.at, &level.crew.groups), (Vec3::new(0.0, 0.0, 19.0), &vec![2, 1]));
    assert_eq!((zone.from, zone.to, zone.distance), ([-6.0, -3.0, -8.0], [6.0, 7.0, 8.0], Some(20.0)));
    let prop = |name| &level.props[level.prop_named(name).unwrap()];
    assert_eq!(prop("lift").moves.as_ref().unwrap().path, [Vec3::new(7.5, 3.0, 12.5)]);
    assert!(prop("handle").lever.is_some() && prop("well").shape == PropShape::Hull);
}

#[test]
fn suffixes_say_what_is_solid_and_what_is_drawn_in_any_letter_case_and_on_copies() {
    let level = causeway();
    let ground = Ground::new(&level);
    let top = |x, z| {
        ground.sweep(Vec3::new(x, 10.0, z), Vec3::new(x, -10.0, z), 0.0).map(|hit| (10.0 - 20.0 * hit.share).round())
    };
    assert_eq!([7.0, 1.0, -5.0].map(|z| top(0.0, z)), [Some(0.0); 3], "the spans");
    assert_eq!([top(-10.2, -15.0), top(8.0, 21.0), top(40.0, 40.0)], [Some(3.0), Some(0.0), None]);
    let course = &level.models["course.import/course-rock.glb"];
    assert!(course.parts().iter().all(|part| part.mesh.bounds.size().y < 2.5), "the railing is not drawn");
    assert!(!level.props[level.prop_named("scenery").unwrap()].is_solid());
}

#[test]
fn the_autopilot_wins_an_imported_level() {
    assert_won(causeway());
}

#[test]
fn a_scene_with_no_marks_is_all_solid_and_gets_stand_ins() {
    let mut folder = Folder::default();
    assert_won(folder.import(Format::Gltf, &scene(&[cuboid("Cube", [20.0, 4.0, 0.0], [34.0, 5.0, 30.0])])).unwrap());
    assert!(folder.notes.contains("stand-in") && !folder.notes.contains("no fixed floor"), "{}", folder.notes);
}

#[test]
fn what_cannot_be_a_level_is_refused_with_its_name_and_a_remedy() {
    let floor = cuboid("Floor", [-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
    for (name, to, words) in [
        ("Target_b", [1.0; 3], "`Target_b` has no stone; name"),
        ("Sea", [300.0, 1.0, 1.0], "`Sea` is too large; cut"),
        ("Sheet-convcol", [1.0, 0.0, 1.0], "`Sheet`: this model is flat"),
        ("Stone", [1.0, 0.0, 1.0], "`Stone`: this model is flat"),
    ] {
        let parts = [floor.clone(), cuboid(name, [0.0; 3], to)];
        let message = Folder::default().import(Format::Gltf, &scene(&parts)).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn the_command_writes_a_level_that_checks_and_leaves_a_broken_one_alone() {
    let folder = tempfile::tempdir().unwrap();
    let sarsen = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sarsen"));
        command.args(arguments).current_dir(folder.path()).output().unwrap().status.code()
    };
    std::fs::write(folder.path().join("in.GLB"), CAUSEWAY).unwrap();
    assert_eq!(sarsen(&["import", "in.GLB", "-o", "new/my level.toml"]), Some(0));
    assert_eq!(sarsen(&["check", "new/my level.toml"]), Some(0));
    std::fs::write(folder.path().join("other.toml"), "precious").unwrap();
    assert_eq!(sarsen(&["import", "in.GLB", "-o", "other.toml"]), Some(2));
    assert_eq!(std::fs::read(folder.path().join("other.toml")).unwrap(), b"precious");
}
