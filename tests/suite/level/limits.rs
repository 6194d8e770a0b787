//! Each thing that a level can make large is refused just past its limit.

use sarsen::edit::{Document, Kind, point};
use sarsen::level::{Level, limits};
use sarsen::math::Vec3;
use sarsen::model::{self, Builder, Colour, Part};

use super::{CLEAN, problem};

fn with(count: usize, table: &str) -> String {
    CLEAN.to_owned() + &table.repeat(count)
}

/// A model of many cubes, each a mesh of 12 triangles.
fn cubes(count: usize) -> Vec<u8> {
    let mesh = Builder::default().cuboid(Vec3::zeros(), Vec3::repeat(1.0), 0.0, Colour::WHITE).share();
    model::to_glb(&vec![Part { name: String::new(), pivot: Vec3::zeros(), mesh, unlit: false }; count]).unwrap()
}

#[test]
fn each_list_and_sum_loads_at_its_limit_and_no_further() {
    let model = cubes(1000);
    let load = |text: &str| Level::load("one.toml", text, &mut |_| Some(model.clone())).map(drop);
    let wired = format!("[[prop]]\nat = [0, 0, 0]\nspins = {{}}\nwhen = [{}]\n", "'Switch', ".repeat(100));
    for (room, table, words) in [
        (limits::BLOCKS - 1, "[[ground]]\nfrom = [0, 0, 0]\nto = [1, 1, 1]\n", "20001 blocks"),
        (limits::STONES - 1, "[[stone]]\nat = [0, 0, 0]\nspare = true\n", "33 stones"),
        (limits::PROPS - 2, "[[prop]]\nat = [0, 0, 0]\n", "20001 props"),
        (limits::LIVE_PROPS - 2, "[[prop]]\nat = [0, 0, 0]\nloose = {}\n", "1001 props with a behaviour"),
        (limits::LIST, "[[checkpoint]]\nat = [0, 0, 0]\n", "251 items in `checkpoint`"),
        (limits::ORDERS, "[[plan]]\ndo = 'wait'\nseconds = 1\n", "2001 orders"),
        ((limits::WIRES - 1) / 100, &wired, "2001 wires"),
        (limits::MESHES / 1000, "[[prop]]\nat = [0, 0, 0]\nmodel = 'm.glb'\n", "201000 meshes"),
        (
            limits::SOLID_TRIANGLES / 12_000,
            "[[prop]]\nat = [0, 0, 0]\nmodel = 'm.glb'\nshape = 'mesh'\n",
            "1008000 triangles",
        ),
    ] {
        assert_eq!(load(&with(room, table)), Ok(()), "{words}");
        let refusal = load(&with(room + 1, table)).unwrap_err().to_string();
        assert!(refusal.contains(words) && refusal.contains("use at most"), "{refusal}");
    }
}

#[test]
fn long_text_long_lists_and_deep_nesting_are_refused() {
    let long = "x".repeat(limits::CHARS + 1);
    for (from, to, words) in [
        ("Little One", long.clone(), "2: `name` is over 1000 characters"),
        ("hands", long, "15: this key is far longer"),
        ("hands = 3", format!("route = [{}]", "[0, 0, 0], ".repeat(limits::LIST + 1)), "15: there are 251 items"),
        ("hands = 3", format!("route = {}", "[".repeat(100_000)), "15: this is not TOML"),
        ("hands", "a.".repeat(100_000) + "a", "this is not TOML"),
        (
            "hands = 3",
            format!("x = [{}]", "{ a = 0 },".repeat(limits::VALUES / 3)),
            "of the signs = , . [ {; use at most",
        ),
        ("\n", "#".repeat(limits::TEXT_BYTES), "1: a level can be 8 MB long; split it"),
    ] {
        let found = problem(from, &to);
        assert!(found.contains(words), "{words}: {:.200}", found);
    }
}

#[test]
fn a_level_full_of_mistakes_lists_the_first_hundred() {
    let problems = Level::parse("one.toml", &with(500, "[[prop]]\nat = [0, 0, 0]\nscale = 0\n")).unwrap_err().list;
    assert_eq!((problems.len(), &*problems[100].message), (101, "there are 400 more problems from here on"));
}

#[test]
fn no_more_models_are_read_once_their_files_pass_the_limit() {
    let mut padded = model::built_in("rock").unwrap().to_vec();
    padded.resize(limits::MODEL_FILE_BYTES / 3 + 1, 0);
    let props = (0..9).map(|number| format!("[[prop]]\nat = [0, 0, 0]\nmodel = '{number}.glb'\n"));
    let mut reads = 0;
    let refusal = Level::load("one.toml", &with(1, &props.collect::<String>()), &mut |_| {
        reads += 1;
        Some(padded.clone())
    });
    assert!(refusal.unwrap_err().to_string().contains("128 MB as files") && reads == 3);
}

#[test]
fn the_editor_keeps_count_through_edits_and_undos() {
    let live = "[[prop]]\nat = [0, 0, 0]\nloose = {}\n";
    let mut document = Document::parse("one.toml", &with(limits::LIVE_PROPS - 2, live)).unwrap();
    let still = document.add(Kind::Prop, [("at".to_owned(), point([0.0; 3]))].into_iter().collect()).unwrap();
    let enliven = |document: &mut Document| document.set(still, "loose.hands", 1);
    assert!(enliven(&mut document).unwrap_err().0.contains("1001 props with a behaviour"));
    document.commit();
    document.unset(Kind::Prop.at(5), "loose").unwrap();
    assert!(enliven(&mut document.clone()).is_ok());
    document.undo();
    assert!(enliven(&mut document).is_err());
}
