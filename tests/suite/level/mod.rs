//! Loading levels as people write them, and what they are told when that fails.

mod limits;

use sarsen::level::{Level, Material, Source, Theme};
use sarsen::model;

use crate::sim::yard;

const CLEAN: &str = r#"version = 1
name = "Little One"
theme = "desert"

[crew]
at = [0, 0, 5]

[[ground]]
from = [-5, -1, -9]
to = [5, 0, 9]
material = "sand"

[[stone]]
name = "First"
hands = 3
at = [0, 0, 2]
target = { at = [0, 0, -5] }

[[prop]]
name = "Switch"
at = [3, 0, 0]
lever = {}

[[prop]]
at = [-3, 0, 0]
spins = { speed = 20 }
when = "Switch"
"#;

fn problem(from: &str, to: &str) -> String {
    assert!(CLEAN.contains(from));
    Level::parse("one.toml", &CLEAN.replacen(from, to, 1)).unwrap_err().to_string()
}

fn meaning(text: &str) -> String {
    format!("{:?}", Level { source: Default::default(), ..Level::parse("one.toml", text).unwrap() })
}

#[test]
fn a_file_as_people_save_or_type_it_means_the_same() {
    let level = Level::parse("one.toml", CLEAN).unwrap();
    assert_eq!((level.theme, level.blocks[0].material, level.stones[0].hands), (Theme::Desert, Material::Sand, 3));
    for text in [
        CLEAN.replace('\n', "\r\n"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace("\"sand\"", "\"Sand\"").replace("[[stone]]", "[[Stone]]").replace("theme", "THEME"),
        CLEAN.replace("hands = 3", "hands = 3.0").replace("version = 1", "version = 1.0").replace("20", "2e1"),
        CLEAN.replace("when = \"Switch\"", "when = ['Switch']"),
    ] {
        assert_eq!(meaning(&text), meaning(CLEAN), "{text}");
    }
}

#[test]
fn each_mistake_gets_its_line_and_a_remedy() {
    for (from, to, message) in [
        ("hands", "hnads", "15: there is no key `hnads`; did you mean `hands`?"),
        ("\"sand\"", "\"jelly\"", "11: there is no choice `jelly` here; use one of: grass, path,"),
        ("hands = 3", "hands = \"3\"", "15: invalid type: string \"3\"; write a whole number"),
        ("hands = 3", "hands = 2.5", "15: invalid type: floating point `2.5`; write a whole number"),
        ("hands = 3", "hands = 0", "15: `hands` is 0; give 1 to 32"),
        ("hands = 3", "hands = 3\nHands = 4", "`hands` is given twice"),
        ("[0, 0, 2]", "[0, nan, 2]", "16: `at` is not a usable number; write one from -4000 to 4000"),
        ("[0, 0, 2]", "[0, 1e30, 2]", "16: `at` is not a usable number"),
        ("[0, 0, 2]", "[0, 2]", "16: invalid length 2; write three numbers, as in [x, y, z]"),
        ("[0, 0, 2]", "[0, 0, 2, 7]", "16: this has 4 numbers; write three numbers, as in [x, y, z]"),
        ("at = [0, 0, 2]\n", "", "13: `at` is missing; add it"),
        ("target = { at = [0, 0, -5] }", "", "13: this stone has no target; add `target"),
        ("when = \"Switch\"", "when = \"Swatch\"", "27: no plate, lever, timer or stone is named `Swatch`"),
        ("name = \"Switch\"", "name = \"first\"", "20: two things are named `first`; rename one"),
        ("[5, 0, 9]", "[5.5, 0, 9]", "10: ground lies on the metre grid"),
        ("[5, 0, 9]", "[5, -1, 9]", "10: this block is flat"),
        ("[5, 0, 9]", "[3000, 0, 3000]", "8: there are 9042045 square metres of blocks; use at most 4000000"),
        ("lever = {}", "lever = { seconds = 0 }", "22: `lever.seconds` is 0; make it 0.01 or more"),
        ("lever = {}", "lever = {}\nmodel = '../secret.glb'", "23: `../secret.glb` is outside the level's folder"),
        ("lever = {}", "lever = {}\nmodel = 'nothing.glb'", "23: there is no model `nothing.glb`"),
        ("at = [0, 0, 5]", "at = [0, 0, 5]\ngroups = [9, 9]", "7: a crew is 1 to 4 groups and at most 16 people"),
        ("version = 1", "version = 2\nnovelty = 1", "1: this level is version 2 and this game reads up to 1; upgrade"),
        ("version = 1", "", "1: the level has no version"),
        ("hands = 3", "hands =\u{a0}3", "15: this is not TOML: string values must be quoted"),
        ("hands = 3", "hands =\u{a0}3", "a space that is not a plain one"),
        ("\"sand\"", "“sand”", "curly quotes"),
        ("[-5, -1", "[−5, -1", "a dash in place of a minus sign"),
        ("[crew]", "[crew", "5: this is not TOML"),
        ("[crew]", "plan = [{ do = 'push', stone = 'first' }]\n[crew]", "5: `push` needs `to`"),
        ("[crew]", "camera = { distance = -1 }\n[crew]", "5: "),
    ] {
        let found = problem(from, to);
        assert!(found.starts_with("one.toml:") && found.contains(message), "{to}: {found}");
    }
}

#[test]
fn a_level_carries_its_models_and_loads_again_from_its_source_alone() {
    let bytes = model::built_in(model::built_in_names().next().unwrap()).unwrap();
    let text = CLEAN.replace("hands = 3", "model = 'art\\Own Stone.glb'\nsize = [2, 2, 2]");
    let level =
        Level::load("one.toml", &text, &mut |name| (name == "art/Own Stone.glb").then(|| bytes.to_vec())).unwrap();
    let again = Source::clone(&level.source).load().unwrap();
    assert_eq!(again.stone_solid(&again.stones[0]).triangles(), level.stone_solid(&level.stones[0]).triangles());
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_out_of_the_levels_folder() {
    let outer = tempfile::tempdir().unwrap();
    let (folder, bytes) = (outer.path().join("level"), model::built_in("rock").unwrap());
    std::fs::create_dir(&folder).unwrap();
    for (link, place, loads) in
        [("near.glb", folder.join("own.glb"), true), ("far.glb", outer.path().join("other.glb"), false)]
    {
        std::fs::write(&place, bytes).unwrap();
        std::os::unix::fs::symlink(place, folder.join(link)).unwrap();
        std::fs::write(folder.join("one.toml"), CLEAN.replace("hands = 3", &format!("model = '{link}'"))).unwrap();
        assert_eq!(sarsen::store::load_level(&folder.join("one.toml")).is_ok(), loads, "{link}");
    }
}

/// Whatever loads must also play.
#[test]
fn no_damage_to_a_built_in_level_panics() {
    const NUMBERS: [&str; 8] = ["0", "-1", "0.01", "0.5", "31", "-200", "199", "1e9"];
    let mut random = fastrand::Rng::with_seed(1);
    let mut played = 0;
    for text in yard::all_ids().into_iter().filter_map(sarsen::level::built_in) {
        let digits: Vec<_> = text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
        for _ in 0..12 {
            let at = digits[random.usize(..digits.len())];
            let damaged = format!("{}{}{}", &text[..at], NUMBERS[random.usize(..NUMBERS.len())], &text[at + 1..]);
            if let Ok(level) = Level::parse("damaged", &damaged) {
                let (mut world, mut monkey) = (yard::world(level, &Default::default()), sarsen::pilot::Monkey::new(2));
                (0..60)
                    .for_each(|_| assert!(world.step(&monkey.input()).people[0].feet.norm().is_finite(), "{damaged}"));
                played += 1;
            }
        }
    }
    assert!(played > 100, "{played}");
}

#[test]
fn every_example_in_the_level_reference_loads() {
    let reference = include_str!("../../../docs/levels.md");
    let mut examples = reference.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let whole = examples.next().unwrap();
    Level::parse("docs/levels.md", whole).unwrap();
    for example in examples {
        Level::parse("docs/levels.md", &format!("{whole}\n{example}"))
            .unwrap_or_else(|problems| panic!("{problems}\n{example}"));
    }
    for id in sarsen::level::playground_ids() {
        assert!(reference.contains(&format!("`{id}`")), "the reference does not mention the playground `{id}`");
    }
}
