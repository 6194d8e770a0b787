//! The operations that tools are made of.

use sarsen::edit::{self, Document, Fragment, Kind, Layers, Motion, Part, Ray, catalogue, terrain};
use sarsen::ground::Ground;
use sarsen::level::{self, Material};
use sarsen::math::{UP, Vec3};

use super::starter;

fn built_in(id: &str) -> Document {
    Document::parse(id, level::built_in(id).unwrap()).unwrap()
}

#[test]
fn everything_on_the_palette_can_be_put_down_with_no_problem() {
    for entry in catalogue::entries() {
        let mut document = starter();
        document.paste(&Fragment::parse(&entry.text).unwrap(), Vec3::new(3.0, 0.0, 1.0), 45.0, None).unwrap();
        assert_eq!(document.problems(), [], "{}", entry.name);
    }
}

#[test]
fn a_pasted_switch_and_gate_are_wired_to_each_other_and_a_rename_keeps_the_wire() {
    let mut document = starter();
    let pair = "prop = [{ name = 'mat', at = [0, 0, 0], plate = {} }, { at = [2, 0, 0], spins = {}, when = 'MAT' }]";
    (0..2).for_each(|_| _ = document.paste(&Fragment::parse(pair).unwrap(), Vec3::zeros(), 0.0, None).unwrap());
    document.rename(Kind::Prop.at(0), "door mat").unwrap();
    let wires: Vec<_> = document.level().props.iter().flat_map(|prop| prop.when.clone()).collect();
    assert_eq!(wires, ["door mat", "mat-2"]);
    assert_eq!(document.problems(), []);
}

#[test]
fn filling_a_surface_changes_its_material_and_not_its_shape() {
    let mut document = starter();
    let slope = terrain::ramp(&Ground::sketch(document.level()), [0, 0], [2, -5], 0.0, 1.5, Material::Grass);
    document.build(&slope).unwrap();
    let before = Ground::sketch(document.level());
    for block in terrain::merged(terrain::flood(&before, [-5, 5], 0.0, Material::Ice).unwrap(), Material::Ice) {
        document.build(&block).unwrap();
    }
    let after = Ground::sketch(document.level());
    for at in terrain::cells([-8, -12], [7, 13]).map(|cell| terrain::middle(cell, 9.0)) {
        let (was, now) = (before.floor(at).unwrap(), after.floor(at).unwrap());
        assert!((was.height - now.height).abs() < 2e-3 && now.material == Material::Ice, "{at:?}");
    }
    assert!(document.level().blocks.len() < 8);
    assert!(terrain::flood(&before, [30, 0], 0.0, Material::Ice).is_err());
}

#[test]
fn a_quarter_turn_keeps_a_ramp_on_the_grid_and_turns_its_slope() {
    let mut document = starter();
    let slope = terrain::ramp(&Ground::sketch(document.level()), [0, 0], [2, -5], 0.0, 1.5, Material::Grass);
    let id = document.build(&slope).unwrap().unwrap();
    document.transform(&[id.into()], &Motion::turn(slope.bounds().centre(), 90.0)).unwrap();
    let turned = &document.level().blocks[id.index];
    assert_eq!((turned.ramp, turned.bounds().size().xz()), (Some(level::Side::MinusX), slope.bounds().size().zx()));
    assert_eq!(document.problems(), []);
}

#[test]
fn a_ray_picks_the_nearest_thing_that_is_on_an_open_layer() {
    let mut document = starter();
    document.move_to_layer(&[Kind::Stone.at(0)], Some("Stones")).unwrap();
    let (level, ray) = (document.level(), Ray { from: Vec3::new(0.0, 20.0, 6.0), way: -UP });
    let pick =
        |layers: &Layers| ray.part(level, &Ground::sketch(level), |part| layers.allows(level, part.id)).unwrap().0;
    assert_eq!(pick(&Layers::default()), Part::from(Kind::Stone.at(0)));
    assert_eq!(
        pick(&Layers { locked: [Some("Stones".to_owned())].into(), ..Layers::default() }),
        Kind::Ground.at(0).into()
    );
    let (solid, ghosts) = Layers { focused: true, ..Layers::default() }.split(level);
    assert_eq!((solid.stones.len(), ghosts.unwrap().stones.len()), (0, 1));
}

#[test]
fn the_offered_fixes_mend_a_broken_level() {
    let mut document = built_in("plate");
    document.unset(Kind::Stone.at(0), "target").unwrap();
    document.set(Kind::Stone.at(0), "hands", 99).unwrap();
    document.set(Kind::Ground.at(0), "from.0", -9.5).unwrap();
    document.remove(Kind::Prop.at(document.level().props.iter().position(|prop| prop.is_switch()).unwrap())).unwrap();
    document.set(edit::Id::CAMERA, "angle", 200).unwrap();
    assert!(document.problems().len() >= 5);
    for _ in 0..20 {
        let Some(trouble) = document.troubles(None).pop() else { break };
        document.fix(trouble.part.id, &trouble.fix.expect(&trouble.message)).unwrap();
    }
    document.checked().unwrap();
}
