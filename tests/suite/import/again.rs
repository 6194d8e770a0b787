//! Importing into a level that a designer has worked on.

use sarsen::edit::import::Format;

use super::{Folder, cuboid, scene};

const ADDED: &str = "
# Mine.
[[camera.zone]]
from = [20, 0, 0]
to = [25, 5, 5]
angle = 60

[[prop]]
name = 'switch'
at = [-5, 0, 0]
lever = {}

[[plan]]
do = 'place'
stone = 'Stone'
";

/// Everything is moved by `shift`.
fn yard(shift: f32, with_door: bool) -> Vec<u8> {
    let moved = |name, [x, y, z]: [f32; 3], [a, b, c]: [f32; 3]| cuboid(name, [x + shift, y, z], [a + shift, b, c]);
    let parts = [
        moved("Floor", [-9.0, -1.0, -19.0], [9.0, 0.0, 19.0]),
        moved("Stone", [-1.0, 0.0, 9.0], [1.0, 2.0, 11.0]),
        moved("Target", [-1.0, 0.0, -11.0], [1.0, 2.0, -9.0]),
        moved("Zone", [-9.0, -1.0, -5.0], [9.0, 5.0, 5.0]),
        moved("Prop door", [4.0, 0.0, 0.0], [6.0, 2.0, 1.0]),
    ];
    scene(&parts[..4 + usize::from(with_door)])
}

fn worked_on() -> Folder {
    let mut folder = Folder::default();
    folder.import(Format::Gltf, &yard(0.0, true)).unwrap();
    folder.edit(|text| {
        let text =
            text.replace("[[camera.zone]]\n", "[camera]\nDistance = 18 # roomy\n\n[[camera.zone]]\ndistance = 22\n");
        let text = text.replace("[[stone]]\n", "# The heavy one.\n[[stone]]\nhands = 4\n");
        let text = text.replace("name = \"Prop door\"\n", "name = \"Prop door\"\nwhen = 'switch'\n");
        format!("\u{feff}{text}{ADDED}").replace('\n', "\r\n")
    });
    folder
}

#[test]
fn the_same_scene_again_changes_no_byte() {
    let mut folder = worked_on();
    let before = (folder.text.clone(), folder.files.clone());
    folder.import(Format::Gltf, &yard(0.0, true)).unwrap();
    assert_eq!((folder.text, folder.files), before);
}

#[test]
fn geometry_is_updated_and_handles_zones_wires_plans_and_comments_stay() {
    let mut folder = worked_on();
    folder.edit(|text| text.replace("to = [9, 5, 5]", "to = [9, 6, 5]"));
    let before = folder.text.clone().unwrap();
    let level = folder.import(Format::Gltf, &yard(2.0, true)).unwrap();
    let (stone, door) = (&level.stones[0], &level.props[level.prop_named("prop door").unwrap()]);
    assert_eq!((stone.at.x, stone.target.unwrap().at.x, stone.hands, door.at.x), (2.0, 2.0, 4, 7.0));
    let zones: Vec<_> = level.camera.zone.iter().map(|zone| (zone.from[0], zone.distance, zone.angle)).collect();
    assert_eq!(zones, [(-7.0, Some(22.0), None), (20.0, None, Some(60.0))]);
    let after = &level.source.text;
    assert_eq!(before.lines().count(), after.lines().count());
    for (old, new) in before.split('\n').zip(after.split('\n')).filter(|(old, new)| old != new) {
        assert!(["at ", "from ", "to ", "target "].iter().any(|key| old.starts_with(key)), "{old} became {new}");
    }
}

#[test]
fn what_is_gone_from_the_scene_goes_unless_the_level_still_needs_it() {
    let mut folder = worked_on();
    let level = folder.import(Format::Gltf, &yard(0.0, false)).unwrap();
    assert!(level.prop_named("prop door").is_none() && level.prop_named("switch").is_some());

    let mut folder = worked_on();
    folder.edit(|text| text.replace("when = 'switch'", "plate = {}") + "[[plan]]\ndo = 'use'\nprop = 'Prop door'\n");
    let message = folder.import(Format::Gltf, &yard(0.0, false)).unwrap_err();
    assert!(message.contains("Order 2: no prop"), "{message}");
}

#[test]
fn without_its_record_an_import_still_doubles_nothing() {
    let mut folder = worked_on();
    folder.files.clear();
    let before = folder.text.clone();
    folder.import(Format::Gltf, &yard(0.0, true)).unwrap();
    assert_eq!(folder.text, before);
}
